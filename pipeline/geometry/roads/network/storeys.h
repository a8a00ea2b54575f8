#pragma once

#include "geometry/roads/network/distances.h"

namespace bakewell {

/// Foresees from the plan alone which roads will lie at different heights, so that no sculpt lays them out again.
/// A road climbs towards a bridge and falls towards a tunnel, or towards the place where it passes under another.
class Storeys {
 public:
  /// It can answer for those stations.
  Storeys(const Network& network, const Stations& stations);

  /// How far apart the two will lie: 0 at one height, and about 1 where one could pass over the other.
  double between(int a, int b) const;

 private:
  double storey_of(int station) const;
  double between_pins(int a, int b) const;

  const Network& network_;
  Distances from_upper_;
  Distances from_lower_;
  Distances from_apart_;
};

}  // namespace bakewell
