#pragma once

#include <cmath>
#include "kinds/road/facts.h"

namespace bakewell {

/// 60 m of a circle, at a steady gradient, with a rib and a station every metre.
inline RoadFacts curved_road(double radius_m, double gradient_percent) {
  RoadFacts road;
  for (int rib = 0; rib <= 60; ++rib) {
    const double chainage_m = rib;
    const double angle = chainage_m / radius_m;
    road.plan.ribs.push_back({turned({0, -radius_m}, angle), turned({1, 0}, angle), chainage_m});
    road.plan.station_ribs.push_back(rib);
    road.centre_z.push_back(chainage_m * gradient_percent / 100);
  }
  return road;
}

}  // namespace bakewell
