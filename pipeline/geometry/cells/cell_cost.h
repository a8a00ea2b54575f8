#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/geometry.h"

namespace bakewell {

struct LevelCost {
  double from_m = 0;
  int64_t triangles = 0;
  int64_t draws = 0;
};

/// What one cell costs an engine while it is loaded.
struct CellCost {
  Box bounds;
  /// The levels of each thing in it, by its name. All the props of one mesh are one thing.
  std::map<std::string, std::vector<LevelCost>> chains;
  int64_t own_bytes = 0;
  std::map<std::string, int64_t> shared_bytes;  ///< Of each mesh and texture, which cells load once between them.
};

/// What the cells within streaming range of some place cost together.
struct StreamingLoad {
  int cells = 0;
  int64_t triangles = 0;
  int64_t draws = 0;
  int64_t bytes = 0;
  // What each of those goes on, by name.
  std::map<std::string, int64_t> triangles_of;
  std::map<std::string, int64_t> draws_of;
  std::map<std::string, int64_t> bytes_of;
};

/// The most that it can be for a viewer anywhere in `place`, who looks every way at once.
inline StreamingLoad load_within_range(const Box& place, const std::vector<const CellCost*>& cells, double range_m) {
  StreamingLoad load;
  for (const CellCost* cell : cells) {
    const double gap_m = gap_between(place, cell->bounds);
    if (gap_m >= range_m) continue;
    ++load.cells;
    for (const auto& [name, chain] : cell->chains) {
      const auto level =
          std::find_if(chain.rbegin(), chain.rend(), [&](const LevelCost& own) { return own.from_m <= gap_m; });
      if (level == chain.rend()) continue;
      load.triangles_of[name] += level->triangles;
      load.draws_of[name] += level->draws;
    }
    load.bytes_of["the terrain and the roads"] += cell->own_bytes;
    load.bytes_of.insert(cell->shared_bytes.begin(), cell->shared_bytes.end());
  }
  for (const auto& entry : load.triangles_of) load.triangles += entry.second;
  for (const auto& entry : load.draws_of) load.draws += entry.second;
  for (const auto& entry : load.bytes_of) load.bytes += entry.second;
  return load;
}

}  // namespace bakewell
