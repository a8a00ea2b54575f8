#pragma once

#include <functional>
#include "geometry/meshes/transforms.h"
#include "geometry/raster/materials.h"
#include "tools/sample/shapes.h"

// Models on which levels are easily spoilt.

namespace bakewell {

/// A ball, 2 m across, of loose square cards that face every way. Its one material is a cut-out with no image.
Model make_crown(int cards, unsigned seed = 1);
/// A look for that material: each card shows where `shows(u, v)`.
Materials cut_out_materials(const std::function<bool(double, double)>& shows);

/// A boulder whose every pair of triangles is a UV island of its own, in the middle half of one cell of a grid.
Model make_patchwork(int rings, int cells_a_side);

/// A boulder of material 0, but for small checks of materials 1 and 2 on one side.
Model make_chequered_boulder(int rings);

/// The colours of a palette of four texels in a row.
enum class Swatch { red, white, black, other_white };
Materials palette_materials();

/// A flat disc that faces +Z, 2 m across, of that many rings of 48 quadrilaterals. `swatch_at(x, y)` paints each.
Model make_disc(int rings, const std::function<Swatch(double, double)>& swatch_at);
Swatch quartered(double x, double y);

/// Adds a ball of that swatch to a model's first part, which it makes if there is none.
void add_ball(Model& model, int rings, const glm::dvec3& centre, const glm::dvec3& radii_m, Swatch swatch);

/// A white ball with two small black ones on its front, at `eye_places`.
Model make_head();
inline constexpr std::array<std::array<float, 3>, 2> eye_places{{{-0.3F, 0.2F, 0.96F}, {0.3F, 0.2F, 0.96F}}};

/// Two large balls, at 1.4 m either side of the origin on Y, and between them a thin one that is drawn out to a rod.
Model make_dumbbell();

/// That many small boulders, far apart. Each is a share of the outline, and none can go unnoticed.
Model make_pebbles(int count);

/// Adds a copy of level 0's first part as that level, after `edit` has had it.
void add_authored_level(Model& model, int level, const std::function<void(Part&)>& edit);

}  // namespace bakewell
