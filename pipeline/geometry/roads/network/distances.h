#pragma once

#include <functional>
#include <map>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Metres, by station.
using Distances = std::map<int, double>;

/// How a path may pass from one road to another.
enum class Across {
  intersections,  ///< At grade, as traffic does.
  overlaps,       ///< Wherever two stations share a surface, or one passes over the other.
};

/// Dijkstra's search: each station within `limit_m` of the seeds, along roads. Each seed starts at its own distance.
/// A path may reach a barrier, but goes no farther.
Distances distances_within(const Network& network, const Distances& seeds, double limit_m, Across across,
                           const std::function<bool(int)>& is_barrier = {});

/// For seeds that all start at 0.
Distances distances_from(const Network& network, const Stations& seeds, double limit_m, Across across);

}  // namespace bakewell
