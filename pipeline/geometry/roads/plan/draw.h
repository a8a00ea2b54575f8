#pragma once

#include <optional>

#include "geometry/roads/plan/refusal.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Why these points make no road, or nothing if they do.
std::optional<Refusal> check_points(const RoadSpec& spec, const RoadLimits& limits);

/// Draws the spline or the rounded polyline, and sets frames along it. The points must have passed `check_points`.
RoadPlan draw_road(const RoadSpec& spec, const CrossSection& section, const RoadLimits& limits,
                   const EndChange& start = {}, const EndChange& end = {});

}  // namespace bakewell
