#pragma once

#include <map>

#include "driver/session.h"

namespace bakewell {

/// The session's assets that cannot be judged in full without files that a partial clone lacks. Both lists are sorted.
std::map<AssetId, Unjudged> unjudged_without(const Session& session, const Names& unfetched, const Names& staged);

}  // namespace bakewell
