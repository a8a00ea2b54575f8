#pragma once

#include <functional>
#include <vector>

#include "assets/asset_kind.h"
#include "driver/declarations.h"

namespace bakewell {

/// What one run is to build.
struct Plan {
  std::vector<bool> wanted;  ///< For each declaration.
  bool needs_world = true;
  /// Picks the earthworks, once the world is settled. Without it, all are wanted.
  std::function<Wanted(Build&)> pick_earthworks;
};

/// Builds it all in one graph of tasks.
///
/// What does not read the world starts at once, beside the tasks that settle it. Only when those are done is it known
/// which tiles, roads and junctions there are, so the tasks that finish the world, and those that read it, are added
/// then.
void run_plan(Build& build, const Declarations& declarations, const Plan& plan);

}  // namespace bakewell
