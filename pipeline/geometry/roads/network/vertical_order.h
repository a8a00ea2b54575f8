#pragma once

#include <map>
#include <utility>
#include <vector>

#include "geometry/roads/network/distances.h"

namespace bakewell {

/// Tells which of two stations that overlap in plan passes over the other. One of the two must be on the road that it
/// is made for. The network needs only its intersections.
class VerticalOrder {
 public:
  VerticalOrder(const Network& network, int road);

  bool is_above(int a, int b);

 private:
  void assign(int overpass, bool is_upper, const Distances& own, const Distances& other);
  bool is_near_portal(int station);

  const Network& network_;
  std::map<int, std::vector<std::pair<int, bool>>>
      sides_;  ///< By station: an overpass, and whether it is on the upper side.
  std::map<int, bool> is_near_portal_;
};

}  // namespace bakewell
