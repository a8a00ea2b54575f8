#include "geometry/survey/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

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

}  // namespace

PieceRays::PieceRays(Piece piece, double kerb_height_m) : piece_(std::move(piece)), kerb_height_m_(kerb_height_m) {
  for (const PieceFace& face : piece_.faces) index_.add(bounds_of(corners_of(piece_, face)));
}

void PieceRays::cast(Vec2 point, const AssetId& owner, SurfaceStack& stack) const {
  for (const int number : index_.overlapping(box_of(point))) {
    const PieceFace& face = piece_.faces[number];
    const std::array<Vec3, 3> corners = corners_of(piece_, face);
    Surface hit{.owner = owner, .paving = face.paving, .structure = piece_.structure};
    double total = 0;
    double drop_m = 0;
    bool inside = true;
    for (size_t k = 0; k < 3; ++k) {
      const Vec2 from = corners[(k + 1) % 3].xy();
      const Vec2 edge = corners[(k + 2) % 3].xy() - from;
      inside = inside && cross(edge, point - from) >= -edge_slack_m * length(edge);
      const double weight = std::max(0.0, cross(edge, point - from));
      total += weight;
      hit.z += weight * corners[k].z;
      drop_m += weight * piece_.vertices[face.corners[k]].kerb_drop_m;
      hit.slope = hit.slope + piece_.vertices[face.corners[k]].point.slope * weight;
    }
    if (!inside || total == 0) continue;
    hit.z = round_mm(hit.z / total + (is_raised(face.paving) ? kerb_height_m_ - drop_m / total : 0));
    hit.slope = hit.slope * (1 / total);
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
