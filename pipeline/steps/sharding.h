#pragma once

#include "steps/world.h"

namespace bakewell {

/// Computes one shard's part of a build, and whatever that part stands on, for the sake of the shared cache.
void build_share(Build& build, World& world);

}  // namespace bakewell
