#pragma once

#include <optional>
#include "driver/session.h"
#include "engine/publication.h"

namespace bakewell {

/// Reports each `output-clash`, rejects the assets that have one, and plans to publish the rest. Nothing is written.
/// Gives nothing if the whole output folder is somebody else's.
std::optional<Publication> plan_publishing(Session& session, bool overwrites);

/// Returns how many files changed.
size_t publish_plan(Session& session, const Publication& plan);

}  // namespace bakewell
