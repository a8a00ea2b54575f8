#pragma once

#include <functional>

#include "core/text.h"
#include "geometry/meshes/model.h"
#include "geometry/terrain/layout.h"

// Generated content, for the sample town, the tests and the benchmark.

namespace bakewell {

using HeightFunction = std::function<double(double x, double y)>;

/// One tile of a landscape whose height in metres is given everywhere.
HeightImage sample_tile(const Layout& layout, Cell tile, const HeightFunction& height_m);

/// A skinned figure of tubes, 1.75 m tall. Its bones are hips, spine, head, and for each of `_l` and `_r`:
/// upperarm, forearm, finger and leg. The shirt covers its trunk and arms, fingers included.
enum class Figure { body, shirt };
Model make_figure(Figure figure);

/// A clip of one second, in which those bones turn about Z by that angle and back.
Animation make_bend(const Model& model, const Names& bones, double angle_deg);

/// Moves each vertex along its normal.
void swell(Part& part, double distance_m);

Model make_boulder(int rings);
/// Its arm reaches out to its front.
Model make_lamp();
Model make_tree();

/// The sample town's layout and hills.
Layout town_layout();
double town_height_m(double x, double y);

}  // namespace bakewell
