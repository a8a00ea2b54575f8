#pragma once

#include <array>
#include <optional>

#include "core/ids.h"
#include "formats/road_palette.h"
#include "geometry/cells/viewing.h"

namespace bakewell {

inline constexpr IdKind cell_id("cell");
/// A group of cells, as in `proxy/town/4/x0_y0`, where 4 is how many lie along its side.
inline constexpr IdKind proxy_id("proxy");
inline constexpr IdKind world_id("world");

/// The asset that is `engine/world.json`.
inline AssetId world_file_id() { return world_id("cells"); }

/// From the output folder.
inline constexpr const char* world_folder = "engine/world/";

/// The keys under `conventions` that limit a cell.
inline constexpr std::array cell_budget_keys{"triangles", "draws", "memory"};

struct CellSpec {
  std::optional<double> size_m;
  Viewing viewing;
  RoadPalette palette;
};

}  // namespace bakewell
