#pragma once

#include <vector>

#include "geometry/terrain/ground.h"
#include "report/exhibit.h"

// Roads, routes and rows of props, as the page draws them.

namespace bakewell {

/// `[x, y, x, y, ...]`, with only as many of the points as a map needs.
Json map_line_json(const std::vector<Vec2>& points);

/// `[x, y, z, x, y, z, ...]`, to the centimetre.
Json points_json(const std::vector<Vec3>& points);

/// Gives the fields `length`, `steepest`, `limit` and `line`, from which the page draws a long section. `band_m` is how
/// far from the ground it may lie, or 0 where there is no such limit.
void exhibit_line(const std::vector<Vec3>& line, Ground& ground, double limit_percent, double band_m,
                  ExhibitWriter& writer);

}  // namespace bakewell
