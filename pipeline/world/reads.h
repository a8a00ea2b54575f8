#pragma once

#include "core/ids.h"

// What a step can read of the world. Receipts hold these names, so they never change.

namespace bakewell {

/// A block of terrain before the carve, as in `source:town/x3_y4/5_2`.
inline constexpr ReadKind source_read("source");
/// The same, after the carve.
inline constexpr ReadKind carved_read("carved");
/// Which landscapes lie in a square, if any, as in `cover:3_-1`.
inline constexpr ReadKind cover_read("cover");
inline constexpr double cover_cell_m = 512;
/// The surfaces of all roads in a square of `road_cell_m`.
inline constexpr ReadKind roads_read("roads");

// Only a tile's receipt has these two. No step depends on them, so they have no provider.

/// The decoded heights of a file.
inline constexpr ReadKind heights_read("heights");
/// The pieces of road that are carved into a tile.
inline constexpr ReadKind beds_read("beds");

}  // namespace bakewell
