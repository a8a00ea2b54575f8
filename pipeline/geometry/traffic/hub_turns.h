#pragma once

#include <string>
#include <vector>

#include "geometry/traffic/link_law.h"

namespace bakewell {

/// From a lane of one link to a lane of another. Lanes are counted from the kerb.
struct HubTurn {
  /// In the order in which they go first.
  enum class Way { ahead, kerbward, offside };

  int from_link = 0;
  int from_lane = 0;
  int to_link = 0;
  int to_lane = 0;
  Way way = Way::ahead;
  Modes modes;
};

/// All that some kind of vehicle may make. The hub must be whole.
std::vector<HubTurn> turns_at(const LinkLaw& law, int hub);

/// A link that nothing may drive has none.
int lane_count_of(const LinkLaw& law, int link);

std::string lane_id(const LinkMap& map, int link, int lane);

}  // namespace bakewell
