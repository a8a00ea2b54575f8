#pragma once

#include <cmath>
#include "kinds/road/facts.h"

namespace bakewell {

/// 60 m of a circle, at a steady gradient, with a frame and a station every metre.
inline RoadFacts curved_road(double radius_m, double gradient_percent) {
  RoadFacts road;
  for (int frame = 0; frame <= 60; ++frame) {
    const double chainage_m = frame;
    const double angle = chainage_m / radius_m;
    road.plan.frames.push_back({turned({0, -radius_m}, angle), turned({1, 0}, angle), chainage_m});
    road.plan.station_frames.push_back(frame);
    road.centre_z.push_back(chainage_m * gradient_percent / 100);
  }
  return road;
}

}  // namespace bakewell
