#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Of a one-way road whose traffic would meet another's head on.
struct WrongWay {
  AssetId other;
  Vec2 at;
};

/// Ends that join nose to nose or tail to tail, and slip roads that lie against the traffic that they merge with. Only
/// the lesser of the two roads has each.
std::vector<WrongWay> find_wrong_ways(const Network& network, int road);

}  // namespace bakewell
