#pragma once

#include <map>
#include <utility>
#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Tells which of two stations that overlap in plan passes over the other. The network needs only its stations.
class VerticalOrder {
 public:
  explicit VerticalOrder(const Network& network);

  bool is_above(int a, int b) const;

 private:
  void assign(int overpass, bool upper, const std::map<int, double>& own, const std::map<int, double>& other);

  const Network& network_;
  std::vector<std::vector<std::pair<int, bool>>> storeys_;  ///< For each station: an overpass, and whether it is upper.
  std::map<int, double> near_portals_;
};

}  // namespace bakewell
