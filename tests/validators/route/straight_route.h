#pragma once

#include "kinds/route/facts.h"

namespace bakewell {

/// 100 m along the x axis, on a level road 6 m wide. It has a sample every metre, and every tenth is drawn.
inline SeatedRouteFacts straight_route() {
  SeatedRouteFacts facts;
  facts.figures[road_id("lane")] = {.width_m = 6, .gradient_limit_percent = 25};
  for (int sample = 0; sample <= 100; ++sample) {
    const double x = sample;
    facts.route.samples.push_back({.at = {x, 0}, .distance_m = x, .drawn = sample % 10 == 0});
    facts.route.seats.push_back({.z = 10, .owner = road_id("lane"), .paving = Paving::carriageway});
  }
  return facts;
}

}  // namespace bakewell
