#pragma once

#include <functional>
#include "geometry/levels/looks.h"
#include "geometry/meshes/transforms.h"

// Models on which levels are easily spoilt.

namespace bakewell {

/// A ball, 2 m across, of loose square cards that face every way. Its one material is a cut-out with no image.
Model make_crown(int cards, unsigned seed = 1);
/// A look for that material: each card shows where `shows(u, v)`.
Looks cut_out_looks(const std::function<bool(double, double)>& shows);

/// A boulder whose every pair of triangles is a UV island of its own, in the middle half of one cell of a grid.
Model make_patchwork(int rings, int cells_a_side);

/// A boulder of material 0, but for small checks of materials 1 and 2 on one side.
Model make_chequered_boulder(int rings);

/// That many small boulders, far apart. Each is a share of the outline, and none can go unnoticed.
Model make_pebbles(int count);

/// Adds a copy of level 0's first part as that level, after `edit` has had it.
void add_authored_level(Model& model, int level, const std::function<void(Part&)>& edit);

/// Moves each vertex along its normal.
void swell(Part& part, double distance_m);

}  // namespace bakewell
