#include "geometry/survey/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace bakewell {
namespace {

constexpr double edge_slack_m = 0.001;

std::array<Vec3, 3> corners_of(const Piece& piece, const PieceFace& face) {
  return {piece.vertices[face.corners[0]].point.at, piece.vertices[face.corners[1]].point.at,
          piece.vertices[face.corners[2]].point.at};
}

Box bounds_of(const std::array<Vec3, 3>& corners) {
  return box_of(corners[0].xy(), corners[1].xy(), corners[2].xy()).grown(edge_slack_m);
}

using Weights = std::array<double, 3>;

/// Of the nearest point of the outline. To clamp barycentric weights would go far astray on a sliver.
std::optional<Weights> weights_on_edge(const std::array<Vec3, 3>& corners, Vec2 point) {
  std::optional<Weights> nearest;
  double least_m = edge_slack_m;
  for (size_t k = 0; k < 3; ++k) {
    const Vec2 from = corners[k].xy();
    const Vec2 to = corners[(k + 1) % 3].xy();
    const double share = nearest_share(from, to, point);
    if (distance(mix(from, to, share), point) > least_m) continue;
    least_m = distance(mix(from, to, share), point);
    Weights& weights = nearest.emplace();
    weights[k] = 1 - share;
    weights[(k + 1) % 3] = share;
  }
  return nearest;
}

/// Barycentric. Nothing for a point that misses the triangle by more than the slack.
std::optional<Weights> weights_at(const std::array<Vec3, 3>& corners, Vec2 point) {
  Weights areas{};
  for (size_t k = 0; k < 3; ++k) {
    const Vec2 from = corners[(k + 1) % 3].xy();
    const Vec2 edge = corners[(k + 2) % 3].xy() - from;
    areas[k] = cross(edge, point - from);
    if (areas[k] < 0 && square(areas[k]) > square(edge_slack_m) * dot(edge, edge)) return std::nullopt;
  }
  const double total = areas[0] + areas[1] + areas[2];
  if (!(total > 0)) return std::nullopt;
  if (std::min({areas[0], areas[1], areas[2]}) < 0) return weights_on_edge(corners, point);
  return Weights{areas[0] / total, areas[1] / total, areas[2] / total};
}

}  // namespace

PieceRays::PieceRays(Piece piece, double kerb_height_m, const Box& within)
    : piece_(std::move(piece)),
      kerb_height_m_(kerb_height_m),
      bounds_(overlap_of(piece_.bounds().grown(edge_slack_m), within)) {
  if (piece_.faces.empty() || bounds_.empty()) return;
  first_cell_ = cell_at(bounds_.low, ray_cell_m);
  columns_ = cell_at(bounds_.high, ray_cell_m).x - first_cell_.x + 1;
  starts_.resize(number_of(cell_at(bounds_.high, ray_cell_m)) + 2);
  // A counting sort. Backwards, so that each cell's faces end up in their own order.
  std::vector<std::pair<size_t, int>> entries;
  entries.reserve(4 * piece_.faces.size());
  boxes_.resize(piece_.faces.size());
  for (int face = count_of(piece_.faces) - 1; face >= 0; --face) {
    boxes_[face] = bounds_of(corners_of(piece_, piece_.faces[face]));
    for_each_cell(overlap_of(boxes_[face], bounds_), ray_cell_m,
                  [&](Cell cell) { ++starts_[entries.emplace_back(number_of(cell), face).first]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  faces_.resize(entries.size());
  for (const auto& [cell, face] : entries) faces_[--starts_[cell]] = face;
}

size_t PieceRays::number_of(Cell cell) const {
  return static_cast<size_t>(cell.y - first_cell_.y) * columns_ + (cell.x - first_cell_.x);
}

std::optional<PieceRays::Hit> PieceRays::hit_on(const PieceFace& face, Vec2 point) const {
  const auto weights = weights_at(corners_of(piece_, face), point);
  if (!weights) return std::nullopt;
  Hit hit{&face};
  for (size_t k = 0; k < 3; ++k) {
    const PieceVertex& vertex = piece_.vertices[face.corners[k]];
    hit.z += (*weights)[k] * (vertex.point.at.z + vertex.lift_m(face.paving, kerb_height_m_));
    hit.slope = hit.slope + vertex.point.slope * (*weights)[k];
  }
  return hit;
}

void PieceRays::cast(Vec2 point, const AssetId& owner, SurfaceStack& stack) const {
  for_each_hit(point, [&](const Hit& found) {
    const Surface hit{round_mm(found.z), found.slope, owner, found.face->paving, piece_.structure};
    const auto same =
        std::find_if(stack.begin(), stack.end(), [&](const Surface& other) { return std::abs(other.z - hit.z) < 1; });
    if (same == stack.end()) {
      stack.push_back(hit);
    } else if (hit.z > same->z) {
      *same = hit;
    }
  });
}

std::vector<std::pair<Cell, Hash>> hash_road_cells(const std::vector<Piece>& pieces, double kerb_height_m) {
  std::map<Cell, std::string> contents;
  for (const Piece& piece : pieces) {
    for (const PieceFace& face : piece.faces) {
      const auto point = [&](size_t k) { return piece.vertices[face.corners[k]].point; };
      std::string bytes = to_bytes(point(0), point(1), point(2), face.paving, piece.structure, kerb_height_m);
      for (const int corner : face.corners) {
        if (face.paving != Paving::carriageway) bytes += to_bytes(piece.vertices[corner].lift_m(face.paving, 0));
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
