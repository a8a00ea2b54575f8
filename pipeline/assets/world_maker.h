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

/// The role of a kind whose assets come out of its sources, and so cannot each be declared. It has units of its own,
/// which run before the tasks of the declared assets. Each function is called for every such kind, in their order,
/// before the next.
class WorldMaker {
 public:
  WorldMaker() = default;
  WorldMaker(const WorldMaker&) = delete;
  WorldMaker& operator=(const WorldMaker&) = delete;
  virtual ~WorldMaker() = default;

  /// Files that the manifests name and no declaration lists, such as a landscape's. No command will touch them.
  virtual std::vector<Inputs> undeclared_sources(const Project& /*project*/) const { return {}; }
  /// Before any unit runs.
  virtual void follow_indexes(Graph& graph) const = 0;
  /// Runs its stale units, as far as they do not depend on which earthworks are wanted.
  virtual void settle(Build& /*build*/) const {}
  virtual std::vector<Earthwork> earthworks(Build& /*build*/) const { return {}; }
  /// Runs the stale units that finish the wanted earthworks.
  virtual void finish(Build& /*build*/, const Wanted& /*wanted*/) const {}
  /// Runs the stale units that depend on what is published, before the assets that list it.
  virtual void prepare_lists(Build& /*build*/, const Wanted& /*is_declared*/) const {}
};

}  // namespace bakewell
