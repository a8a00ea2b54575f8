#pragma once

#include <optional>
#include <vector>

#include "formats/network_source.h"

namespace bakewell {

/// One of a road's points.
struct WayNode {
  Vec2 at;
  int road = 0;
  int point = 0;

  friend auto operator<=>(const WayNode&, const WayNode&) = default;
};

/// Which roads have each of a map's nodes. Railways have none here.
class WayNodes {
 public:
  explicit WayNodes(const std::vector<NetworkRoads::Entry>& roads);

  std::vector<WayNode> at(Vec2 place) const;
  /// Whether three ways or more lead from it. A driveway is not counted.
  bool is_junction(Vec2 place) const;

  /// How traffic reaches a junction.
  struct Arrival {
    WayNode node;
    int flow = 0;
    double distance_m = 0;
  };
  /// The first from a node, along its road and any that just carry that on. Nothing if there is none within reach, or
  /// if traffic does not go that way.
  std::optional<Arrival> junction_after(WayNode from, int flow, double reach_m) const;

 private:
  const std::vector<NetworkRoads::Entry>& roads_;
  std::vector<WayNode> nodes_;  ///< Sorted.
};

}  // namespace bakewell
