#pragma once

#include "driver/schedule.h"
#include "engine/shard.h"

namespace bakewell {

/// One shard's part of a build, and whatever that part stands on. It is computed for the sake of the shared cache.
Plan plan_share(const Build& build, const Declarations& declarations);

}  // namespace bakewell
