#pragma once

#include <map>
#include <vector>

#include "geometry/roads/profile/level_jobs.h"

namespace bakewell {

struct NetworkLevels {
  std::vector<Elevation> elevations;  ///< For each station.
  Refusals refusals;                  ///< If there are any, the rest must be levelled again without them.
};

/// Levels a network in pieces, so that an edit is felt only nearby.
///
/// Each knot of overlapping roads is solved in a window of its own, and then each road between its knots. Where that
/// breaks a limit, ever wider neighbourhoods are refitted; only then is the least important road there refused.
///
/// `sore_spots` are where roads have been refused already, and are tried before any large knot is solved whole.
NetworkLevels level_network(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                            const LevelRunner& runner, const std::vector<Vec2>& sore_spots = {});

}  // namespace bakewell
