#pragma once

#include <vector>

#include "assets/asset_kind.h"

namespace bakewell {

/// A tile, road or junction that is still to be finished, once the world is settled.
struct Earthwork {
  AssetId asset;
  double cost_us = 0;
  Vec2 at;
  std::vector<Box> areas;
  bool is_ground = false;  ///< The others lie on it, and cannot be finished before it.
};

/// The role of a kind whose assets come out of its sources, and so cannot each be declared. Its tasks are the world
/// unit.
class WorldMaker {
 public:
  WorldMaker() = default;
  WorldMaker(const WorldMaker&) = delete;
  WorldMaker& operator=(const WorldMaker&) = delete;
  virtual ~WorldMaker() = default;

  /// Files that the manifests name and no declaration lists, such as a landscape's. No command will touch them.
  virtual std::vector<Inputs> undeclared_sources(const Project& /*project*/) const { return {}; }
  /// Adds the tasks that settle its part of the world, and returns those that later kinds must follow.
  virtual TaskGraph::Tasks add_settling_tasks(Build& build, const TaskGraph::Tasks& earlier) const = 0;
  virtual std::vector<Earthwork> earthworks(const Build& /*build*/) const { return {}; }
  /// Adds and returns the tasks that finish the wanted earthworks.
  virtual TaskGraph::Tasks add_finishing_tasks(Build& build, const Wanted& wanted) const = 0;
};

}  // namespace bakewell
