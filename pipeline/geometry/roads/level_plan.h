#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/roads/levelling.h"
#include "geometry/roads/standards.h"

namespace bakewell {

/// One problem, with the asset and the step that it is reported under.
struct LevelJob {
  AssetId asset;
  const char* step = "";
  LevelProblem problem;
};

/// How the levelling gets its work done. The build caches and runs in parallel; a test just calls.
struct LevelRunner {
  std::function<LevelSolution(const LevelJob&)> solve;
  ForEach for_each;
};

struct NetworkLevels {
  std::vector<Level> levels;            ///< For each station.
  std::map<int, RoadRefusal> refusals;  ///< If there are any, the rest must be levelled again without them.
};

/// Levels a network in pieces, so that an edit is felt only nearby.
///
/// Each knot of overlapping roads is solved in a window of its own, and then each road between its knots. Where that
/// breaks a limit, ever wider neighbourhoods are refitted; only then is the least important road there refused.
NetworkLevels level_network(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                            const LevelRunner& runner);

}  // namespace bakewell
