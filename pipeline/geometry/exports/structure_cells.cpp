#include "geometry/exports/structure_cells.h"

#include <algorithm>
#include <map>

#include "geometry/structures/structure_mesh.h"

namespace bakewell {
namespace {

void split_wall(const Wall& wall, const CellGrid& grid, std::map<Cell, StructureForm>& cells) {
  std::optional<Cell> last;
  for (size_t i = 1; i < wall.sections.size(); ++i) {
    const Cell cell = cell_at(mix(wall.sections[i - 1].right, wall.sections[i].right, 0.5) - grid.origin, grid.cell_m);
    std::vector<Wall>& walls = cells[cell].walls;
    if (cell != last) walls.push_back({wall.member, {wall.sections[i - 1]}});
    walls.back().sections.push_back(wall.sections[i]);
    last = cell;
  }
}

std::map<Cell, StructureForm> split_form(const StructureForm& form, const CellGrid& grid) {
  std::map<Cell, StructureForm> cells;
  for (const Wall& wall : form.walls) split_wall(wall, grid, cells);
  for (auto& [cell, ceilings] : split_pieces(form.ceilings, grid)) cells[cell].ceilings = std::move(ceilings);
  for (const GroundQuad& quad : form.ground)
    cells[cell_at(mix(quad[0].xy(), quad[2].xy(), 0.5) - grid.origin, grid.cell_m)].ground.push_back(quad);
  for (auto& entry : cells) entry.second.roof_m = form.roof_m;
  return cells;
}

Wall thinned_wall(const Wall& wall, const Leeway& leeway) {
  const std::vector<WallSection>& sections = wall.sections;
  Wall thinned{wall.member, {sections.front()}};
  for (size_t kept = 0, next = 2; next < sections.size(); ++next) {
    const WallSection& from = sections[kept];
    const WallSection& to = sections[next];
    const auto strays = [&](const WallSection& section) {
      const double share = nearest_share(from.right, to.right, section.right);
      return distance(mix(from.right, to.right, share), section.right) > leeway.aside_m ||
             distance_to_segment(from.left, to.left, section.left) > leeway.aside_m ||
             std::abs(mix(from.low_z, to.low_z, share) - section.low_z) > leeway.up_m ||
             std::abs(mix(from.high_z, to.high_z, share) - section.high_z) > leeway.up_m;
    };
    if (std::none_of(&sections[kept + 1], &to, strays)) continue;
    kept = next - 1;
    thinned.sections.push_back(sections[kept]);
  }
  thinned.sections.push_back(sections.back());
  return thinned;
}

}  // namespace

std::vector<RoadCell> cut_structure(const StructureForm& form, const CellGrid& grid, const RoadThinning& thinning) {
  std::vector<RoadCell> cells;
  for (const auto& [tile, whole] : split_form(form, grid)) {
    const Vec3 corner = at_height(grid.origin + box_of_cell(tile, grid.cell_m).low, 0);
    std::vector<RoadMesh> meshes{mesh_structure(whole, corner)};
    std::vector<Thinner> thinners(whole.ceilings.begin(), whole.ceilings.end());
    for (const Leeway& leeway : thinning.leeways) {
      StructureForm thinned = whole;
      for (Wall& wall : thinned.walls) wall = thinned_wall(wall, leeway);
      for (size_t i = 0; i < thinners.size(); ++i) thinned.ceilings[i] = thinners[i].thin(leeway);
      meshes.push_back(mesh_structure(thinned, corner));
    }
    if (auto cell = cell_of_levels(tile, std::move(meshes), thinning.levels)) cells.push_back(std::move(*cell));
  }
  return cells;
}

}  // namespace bakewell
