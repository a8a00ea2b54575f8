#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// A one-way road whose traffic would meet another's head on.
struct WrongWay {
  int road = 0;
  AssetId other;
  Vec2 at;
};

/// Ends that join nose to nose or tail to tail, and slip roads that lie against the traffic that they merge with. The
/// lesser road is blamed.
std::vector<WrongWay> find_wrong_ways(const Network& network);

}  // namespace bakewell
