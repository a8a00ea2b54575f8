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

void follow_declarations(Graph& graph);

/// For the unit that declares the assets. Each that is wanted has a task from then on, which is stale whenever its
/// declaration changes.
void put_declarations(Build& build, const Declarations& declarations, const Plan& plan);

/// Runs the stale tasks as one batch, with those whose facts they read, and the world if it is stale or they read it.
///
/// What does not read the world starts at once, beside the tasks that settle it. Only when those are done is it known
/// which tiles, roads and junctions there are, so the tasks that finish the world, and those that read it, are added
/// then.
void run_tasks(Build& build, const Plan& plan);

/// The world alone, for a later unit or a command that turns out to need it in memory.
void run_world(Build& build);

/// Runs the stale tasks of the assets that list what is published.
void run_lists(Build& build);

}  // namespace bakewell
