#include "geometry/survey/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace bakewell {
namespace {

constexpr double edge_slack_m = 0.001;
constexpr double ray_cell_m = 3;

std::array<Vec3, 3> corners_of(const Piece& piece, const PieceFace& face) {
  return {piece.vertices[face.corners[0]].point.at, piece.vertices[face.corners[1]].point.at,
          piece.vertices[face.corners[2]].point.at};
}

Box bounds_of(const std::array<Vec3, 3>& corners) {
  return box_of(corners[0].xy(), corners[1].xy(), corners[2].xy()).grown(edge_slack_m);
}

}  // namespace

PieceRays::PieceRays(Piece piece, double kerb_height_m)
    : piece_(std::move(piece)), kerb_height_m_(kerb_height_m), bounds_(piece_.bounds().grown(edge_slack_m)) {
  if (piece_.faces.empty()) return;
  first_cell_ = cell_at(bounds_.low, ray_cell_m);
  columns_ = cell_at(bounds_.high, ray_cell_m).x - first_cell_.x + 1;
  starts_.resize(number_of(cell_at(bounds_.high, ray_cell_m)) + 2);
  // A counting sort. Backwards, so that each cell's faces end up in their own order.
  std::vector<std::pair<size_t, int>> entries;
  entries.reserve(4 * piece_.faces.size());
  boxes_.resize(piece_.faces.size());
  for (int face = count_of(piece_.faces) - 1; face >= 0; --face) {
    boxes_[face] = bounds_of(corners_of(piece_, piece_.faces[face]));
    for_each_cell(boxes_[face], ray_cell_m,
                  [&](Cell cell) { ++starts_[entries.emplace_back(number_of(cell), face).first]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  faces_.resize(entries.size());
  for (const auto& [cell, face] : entries) faces_[--starts_[cell]] = face;
}

size_t PieceRays::number_of(Cell cell) const {
  return static_cast<size_t>(cell.y - first_cell_.y) * columns_ + (cell.x - first_cell_.x);
}

void PieceRays::cast(Vec2 point, const AssetId& owner, SurfaceStack& stack) const {
  if (faces_.empty() || !bounds_.contains(point)) return;
  const size_t cell = number_of(cell_at(point, ray_cell_m));
  for (int entry = starts_[cell]; entry < starts_[cell + 1]; ++entry) {
    if (!boxes_[faces_[entry]].contains(point)) continue;
    const PieceFace& face = piece_.faces[faces_[entry]];
    const std::array<Vec3, 3> corners = corners_of(piece_, face);

    Surface hit{.paving = face.paving, .structure = piece_.structure};
    double total = 0;
    double drop_m = 0;
    bool inside = true;
    for (size_t k = 0; k < 3 && inside; ++k) {
      const Vec2 from = corners[(k + 1) % 3].xy();
      const Vec2 edge = corners[(k + 2) % 3].xy() - from;
      const double area = cross(edge, point - from);
      inside = area >= 0 || square(area) <= square(edge_slack_m) * dot(edge, edge);
      const double weight = std::max(0.0, area);
      total += weight;
      hit.z += weight * corners[k].z;
      drop_m += weight * piece_.vertices[face.corners[k]].kerb_drop_m;
      hit.slope = hit.slope + piece_.vertices[face.corners[k]].point.slope * weight;
    }
    if (!inside || total == 0) continue;
    hit.z = round_mm(hit.z / total + (is_raised(face.paving) ? kerb_height_m_ - drop_m / total : 0));
    hit.slope = hit.slope * (1 / total);
    hit.owner = owner;
    const auto same =
        std::find_if(stack.begin(), stack.end(), [&](const Surface& other) { return std::abs(other.z - hit.z) < 1; });
    if (same == stack.end()) {
      stack.push_back(hit);
    } else if (hit.z > same->z) {
      *same = hit;
    }
  }
}

std::vector<std::pair<Cell, Hash>> hash_road_cells(const std::vector<Piece>& pieces, double kerb_height_m) {
  std::map<Cell, std::string> contents;
  for (const Piece& piece : pieces) {
    for (const PieceFace& face : piece.faces) {
      const auto point = [&](size_t k) { return piece.vertices[face.corners[k]].point; };
      std::string bytes = to_bytes(point(0), point(1), point(2), face.paving, piece.structure, kerb_height_m);
      for (const int corner : face.corners) {
        if (const double drop_m = piece.vertices[corner].kerb_drop_m; drop_m > 0) bytes += to_bytes(drop_m);
      }
      for_each_cell(bounds_of(corners_of(piece, face)), road_cell_m, [&](Cell cell) { contents[cell] += bytes; });
    }
  }
  std::vector<std::pair<Cell, Hash>> hashes;
  hashes.reserve(contents.size());
  for (const auto& [cell, bytes] : contents) hashes.emplace_back(cell, hash_bytes(bytes));
  return hashes;
}

}  // namespace bakewell
