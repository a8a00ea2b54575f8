#include "geometry/exports/road_cells.h"

#include <algorithm>
#include <map>

namespace bakewell {
namespace {

void split_piece(const Piece& piece, const CellGrid& grid, std::map<Cell, std::vector<Piece>>& cells) {
  std::map<Cell, Piece> parts;
  std::map<std::pair<int, int>, Cell> cell_of_edge;
  for (const PieceFace& face : piece.faces) {
    Vec2 middle;
    for (const int corner : face.corners) middle = middle + piece.vertices[corner].point.at.xy() * (1.0 / 3);
    const Cell cell = cell_at(middle - grid.origin, grid.cell_m);
    parts[cell].faces.push_back(face);
    for (size_t k = 0; k < 3; ++k) cell_of_edge[{face.corners[k], face.corners[(k + 1) % 3]}] = cell;
  }
  for (const PieceWall& wall : piece.walls) parts[cell_of_edge.at({wall.from, wall.to})].walls.push_back(wall);
  for (auto& [cell, part] : parts) {
    part.vertices = piece.vertices;
    part.structure = piece.structure;
    cells[cell].push_back(std::move(part));
  }
}

RoadMesh collision_of(const RoadMesh& mesh) {
  RoadMesh collision;
  for (const auto& [material, vertices] : mesh) {
    if (material == "marking") continue;
    // With one normal and no UVs, vertices at one place weld into one.
    for (const RoadVertex& vertex : vertices) collision[""].push_back({vertex.at, {0, 0, 1}});
  }
  return collision;
}

}  // namespace

std::map<Cell, std::vector<Piece>> split_pieces(const std::vector<Piece>& pieces, const CellGrid& grid) {
  std::map<Cell, std::vector<Piece>> by_cell;
  for (const Piece& piece : pieces) split_piece(piece, grid, by_cell);
  return by_cell;
}

std::optional<RoadCell> cell_of_levels(Cell tile, std::vector<RoadMesh> meshes, int levels) {
  RoadCell cell{.tile = tile, .collision = collision_of(meshes[1])};
  if (cell.collision.empty()) return std::nullopt;
  cell.levels = std::move(meshes);
  cell.levels.resize(static_cast<size_t>(levels));
  for (const auto& entry : cell.levels.front()) {
    for (const RoadVertex& vertex : entry.second) cell.bounds.add(vertex.at.xy());
  }
  cell.pivot = {round_to(cell.bounds.centre().x, 1), round_to(cell.bounds.centre().y, 1),
                round_to(cell.collision[""].front().at.z, 1)};
  return cell;
}

std::vector<RoadCell> cut_into_cells(const std::vector<Piece>& pieces, const CellGrid& grid,
                                     const RoadThinning& thinning,
                                     const std::function<RoadMesh(const std::vector<Piece>&)>& finish) {
  std::vector<RoadCell> cells;
  for (auto& [tile, parts] : split_pieces(pieces, grid)) {
    std::vector<RoadMesh> meshes{finish(parts)};
    std::vector<Thinner> thinners(parts.begin(), parts.end());
    for (const Leeway& leeway : thinning.leeways) {
      for (size_t i = 0; i < parts.size(); ++i) parts[i] = thinners[i].thin(leeway);
      meshes.push_back(finish(parts));
    }
    if (auto cell = cell_of_levels(tile, std::move(meshes), thinning.levels)) cells.push_back(std::move(*cell));
  }
  return cells;
}

}  // namespace bakewell
