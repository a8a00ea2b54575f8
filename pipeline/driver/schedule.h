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

/// Runs the stale units of the terrain and the roads.
void update_world(Build& build, const Plan& plan);

/// Runs the stale tasks as one batch, with those whose facts they read. The world must be up to date.
void run_tasks(Build& build);

/// Runs the stale tasks of the assets that list what is published.
void run_lists(Build& build);

}  // namespace bakewell
