#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/geometry.h"
#include "core/ids.h"

namespace bakewell {

class Engine;

/// A height that was read, and the tile under it.
struct Reading {
  Vec2 at;
  double z = 0;
  AssetId tile;
};

/// Facts of a route or a placement: the heights that it took from bare terrain, in order.
struct TerrainReadings {
  std::vector<Reading> readings;
  /// The height of the finished ground anywhere. It is empty for heights that came with the asset's source.
  std::function<std::optional<double>(Vec2)> ground_z;
};

/// For heights that were read from the finished world.
TerrainReadings readings_of_terrain(Engine& engine, std::vector<Reading> readings);

}  // namespace bakewell
