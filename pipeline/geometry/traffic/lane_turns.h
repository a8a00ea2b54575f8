#pragma once

#include <functional>
#include <vector>

#include "geometry/roads/plan/traffic_law.h"

namespace bakewell {

/// The lanes of one road that come into a hub, or leave it.
struct HubWay {
  int link = 0;
  int road = 0;
  int lane_count = 1;
  int rank = 0;
  bool one_way = false;
  Vec2 heading;                ///< Of its traffic, near the hub.
  std::vector<Arrows> arrows;  ///< For each lane from the kerb, or none.
  std::string street;
};

/// Ways are named by their places in the two lists, and lanes are counted from the kerb.
struct LaneTurn {
  int from = 0;
  int to = 0;
  int from_lane = 0;
  int to_lane = 0;
  friend auto operator<=>(const LaneTurn&, const LaneTurn&) = default;
};

/// Whether traffic may leave one link for another.
using IsLawful = std::function<bool(int from_link, int to_link)>;

/// Lanes run straight on lane for lane, and turns leave from and arrive in the lanes of their own side, unless arrows
/// say otherwise. Every lane in has a way out, and every lane out a way in, wherever the hub has any.
std::vector<LaneTurn> plan_turns(const std::vector<HubWay>& ins, const std::vector<HubWay>& outs, bool drive_on_right,
                                 const IsLawful& is_lawful = {});

}  // namespace bakewell
