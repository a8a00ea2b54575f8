#pragma once

#include <array>
#include <string>
#include <vector>

#include "geometry/roads/profile/ride.h"
#include "geometry/traffic/links.h"

namespace bakewell {

/// The lanes of one road that come into a signalled junction. They all show the same colour.
struct SignalGroup {
  std::string junction;
  std::string road;
  std::array<Vec3, 2> stop_line;  ///< From the kerb inwards.
  std::vector<Vec3> heads;
  Vec2 heading;  ///< Of its traffic.
  Names turns;   ///< The ids of the graph's edges that start at its stop line.
};

struct SignalPhase {
  std::vector<int> groups;
  double green_s = 0;
  double amber_s = 0;
  double all_red_s = 0;
  bool is_for_walking = false;
};

struct SignalPlan {
  std::vector<SignalGroup> groups;
  std::vector<SignalPhase> phases;

  double cycle_s() const;
};

/// A fixed-time plan in which no two greens cross or merge. It is one for all the `junctions`.
/// `roads` hold theirs, and all that come near.
SignalPlan plan_signals(const RoadSet& roads, const CentreHeights& centre_z, const Names& junctions,
                        const SignalRules& rules);

}  // namespace bakewell
