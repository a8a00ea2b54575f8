#include "geometry/structures/holes.h"

#include <algorithm>
#include <set>

namespace bakewell {
namespace {

// Engines differ on whether a mask's sample cuts the cells round it, so the mesh goes a cell farther, just out of
// sight.
constexpr double under_terrain_m = 0.03;
constexpr double above_floor_m = 0.02;
// Of the lining's thickness, which then hides the ragged edge.
constexpr double finest_quad_share = 0.6;

bool passes_through_tunnel(const StructurePlan& plan, const Site& site, const GroundQuad& quad) {
  for (const SiteFace* face : site.faces_in({quad[0].xy(), quad[1].xy(), quad[2].xy(), quad[3].xy()})) {
    if (face->structure != Structure::tunnel) continue;
    double lowest_m = infinity;
    double highest_m = -infinity;
    for (const Vec3& corner : quad) {
      lowest_m = std::min(lowest_m, corner.z - face->z_at(corner.xy()));
      highest_m = std::max(highest_m, corner.z - face->z_at(corner.xy()));
    }
    if (highest_m > -above_floor_m && lowest_m < plan.limits.headroom_m + above_floor_m) return true;
  }
  return false;
}

Box box_of_grid_cell(const StructurePlan& plan, Cell cell) {
  const Box box = box_of_cell(cell, plan.grid_spacing_m);
  return {box.low + plan.grid_origin, box.high + plan.grid_origin};
}

std::optional<GroundQuad> terrain_quad(const StructurePlan& plan, const Site& site, Cell cell) {
  const Box box = box_of_grid_cell(plan, cell);
  const std::array<Vec2, 4> corners{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
  GroundQuad quad;
  for (size_t k = 0; k < 4; ++k) {
    const auto ground = site.carved.at(corners[k]);
    if (!ground) return std::nullopt;
    quad[k] = at_height(corners[k], ground->z);
  }
  return quad;
}

std::set<Cell> cells_over(const StructurePlan& plan) {
  std::set<Cell> cells;
  for (const Piece& piece : plan.pieces) {
    for (const PieceFace& face : piece.faces) {
      const auto corner = [&](size_t k) { return piece.vertices[face.corners[k]].point.at.xy() - plan.grid_origin; };
      for_each_cell(box_of(corner(0), corner(1), corner(2)), plan.grid_spacing_m,
                    [&](Cell cell) { cells.insert(cell); });
    }
  }
  return cells;
}

}  // namespace

void add_ground(const StructurePlan& plan, const Site& site, const GroundQuad& quad, StructureForm& form) {
  if (!passes_through_tunnel(plan, site, quad)) return form.ground.push_back(quad);
  const auto size_m = [](Vec3 a, Vec3 b) { return std::hypot(distance(a.xy(), b.xy()), a.z - b.z); };
  const double first_way_m = std::max(size_m(quad[0], quad[1]), size_m(quad[3], quad[2]));
  const double second_way_m = std::max(size_m(quad[1], quad[2]), size_m(quad[0], quad[3]));
  if (std::max(first_way_m, second_way_m) < plan.rules.lining_m * finest_quad_share) return;
  const size_t k = first_way_m >= second_way_m ? 0 : 1;
  const Vec3 near = mix(quad[k], quad[k + 1], 0.5);
  const Vec3 far = mix(quad[k + 2], quad[(k + 3) % 4], 0.5);
  add_ground(plan, site, {quad[k], near, far, quad[(k + 3) % 4]}, form);
  add_ground(plan, site, {near, quad[k + 1], quad[k + 2], far}, form);
}

void add_holes(const StructurePlan& plan, const Site& site, BuiltStructure& built) {
  std::set<Cell> covered;
  for (const Cell cell : cells_over(plan)) {
    const auto quad = terrain_quad(plan, site, cell);
    if (!quad || !passes_through_tunnel(plan, site, *quad)) continue;
    built.facts.holes.push_back(box_of_grid_cell(plan, cell));
    for (int k = 0; k < 9; ++k) covered.insert({cell.x + k % 3 - 1, cell.y + k / 3 - 1});
  }
  for (const Cell cell : covered) {
    auto quad = terrain_quad(plan, site, cell);
    if (!quad) continue;
    if (!passes_through_tunnel(plan, site, *quad)) {
      for (Vec3& corner : *quad) corner.z -= under_terrain_m;
    }
    add_ground(plan, site, *quad, built.form);
  }
}

}  // namespace bakewell
