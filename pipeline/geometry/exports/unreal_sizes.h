#pragma once

#include <optional>

#include "core/box_index.h"
#include "core/geometry.h"

namespace bakewell {

/// An Unreal landscape is a grid of square components, with one more sample than quads each way. The editor pads a
/// heightmap of any other size, which can move the ground from under its roads.
struct UnrealGrid {
  int section_quads = 0;
  int sections_a_side = 1;
  Cell components;

  Cell samples() const {
    const int quads = section_quads * sections_a_side;
    return {components.x * quads + 1, components.y * quads + 1};
  }
};

/// Nothing if no landscape has just that many samples.
std::optional<UnrealGrid> unreal_grid_of(Cell samples);

/// The smallest that holds that many.
UnrealGrid unreal_grid_around(Cell samples);

struct SquareTiling {
  int tile_size = 0;
  int tiles_a_side = 0;
};

/// Tiles with no shared edges that together make the smallest square landscape of at least that side.
SquareTiling unreal_tiling_around(int side, int preferred_tile_size);

}  // namespace bakewell
