#pragma once

#include "core/json.h"
#include "geometry/traffic/signal_plan.h"
#include "world/world.h"

namespace bakewell {

/// It has no phase unless the junction is signalled.
SignalPlan signals_of(const World& world, const Junction& junction);

/// The keys that it adds to the file of one of its junctions.
Json signals_json(const SignalPlan& plan, const std::string& junction);

}  // namespace bakewell
