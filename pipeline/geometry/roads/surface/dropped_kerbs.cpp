#include "geometry/roads/surface/dropped_kerbs.h"

#include <algorithm>
#include <map>

#include "geometry/roads/surface/section_lines.h"

namespace bakewell {
namespace {

// A vertex this near a line serves as well as a new one.
constexpr double near_line_m = 0.03;
// On a bend, a footway's edges stray by about this from their offsets at the middle of the crossing.
constexpr double bend_slack_m = 0.35;

/// Cuts the faces of a piece along one line across a road.
class CrossCutter {
 public:
  CrossCutter(Piece& piece, const Frame& frame, double ahead_m) : piece_(piece), frame_(frame), ahead_m_(ahead_m) {}

  void cut() {
    for (size_t face = 0; face < piece_.faces.size(); ++face) {
      for (size_t k = 0; k < 3; ++k) {
        const PieceFace whole = piece_.faces[face];
        const auto middle = vertex_between(whole.corners[k], whole.corners[(k + 1) % 3]);
        if (!middle) continue;
        piece_.faces[face].corners[(k + 1) % 3] = *middle;
        piece_.faces.emplace_back(whole).corners[k] = *middle;
      }
    }
    cut_edges(piece_.walls);
    cut_edges(piece_.mouths);
  }

 private:
  template <class Edge>
  void cut_edges(std::vector<Edge>& edges) {
    for (size_t i = 0, count = edges.size(); i < count; ++i) {
      const Edge whole = edges[i];
      const auto middle = vertex_between(whole.from, whole.to);
      if (!middle) continue;
      edges[i].to = *middle;
      edges.emplace_back(whole).from = *middle;
    }
  }

  double beyond_line_m(int vertex) const {
    return dot(piece_.vertices[vertex].point.at.xy() - frame_.at, frame_.heading) - ahead_m_;
  }

  /// The same for both faces of an edge, in any piece.
  std::optional<int> vertex_between(int before, int after) {
    if (beyond_line_m(before) > beyond_line_m(after)) std::swap(before, after);
    if (beyond_line_m(before) > -near_line_m || beyond_line_m(after) < near_line_m) return std::nullopt;
    const double share = beyond_line_m(before) / (beyond_line_m(before) - beyond_line_m(after));
    const PieceVertex from = piece_.vertices[before];
    const PieceVertex to = piece_.vertices[after];
    const Vec3 at = mix(from.point.at, to.point.at, share);
    if (std::abs(cross(frame_.heading, at.xy() - frame_.at)) > frame_.outer_m() + edge_slope_m + bend_slack_m)
      return std::nullopt;
    const auto [entry, added] = added_.try_emplace({before, after}, count_of(piece_.vertices));
    if (added) {
      piece_.vertices.push_back({{at, mix(from.point.slope, to.point.slope, share)},
                                 mix(from.uv, to.uv, share),
                                 mix(from.kerb_drop_m, to.kerb_drop_m, share),
                                 mix(from.slope_lift_m, to.slope_lift_m, share)});
    }
    return entry->second;
  }

  Piece& piece_;
  const Frame& frame_;
  double ahead_m_;
  std::map<std::pair<int, int>, int> added_;
};

/// 1 up to `full_m`, and 0 from `none_m`.
double fading(double distance_m, double full_m, double none_m) {
  return std::clamp((none_m - distance_m) / std::max(none_m - full_m, near_line_m), 0.0, 1.0);
}

double drop_at_m(const Crossing& crossing, const CrossSection& section, Vec2 point) {
  const Frame& frame = crossing.frame;
  const Hand hand = frame.hand_towards(point);
  const Roadside& side = section.sides[hand];
  if (!side.has_footway()) return 0;
  const double front_m = std::abs(roadside_offset_m(frame, section, hand, side.footway_from_m));
  const double back_m = std::abs(roadside_offset_m(frame, section, hand, side.footway_to_m));
  const double along = fading(std::abs(dot(point - frame.at, frame.heading)), crossing.length_m / 2 + near_line_m,
                              crossing.length_m / 2 + crossing.taper_m - near_line_m);
  const double across =
      fading(std::abs(cross(frame.heading, point - frame.at)), front_m + bend_slack_m, back_m - bend_slack_m);
  return round_mm(crossing.kerb_drop_m * along * across);
}

}  // namespace

void drop_kerbs(Piece& piece, const CrossSection& section, const std::vector<Crossing>& crossings) {
  const auto& sides = section.sides;
  if (!sides[left_hand].has_footway() && !sides[right_hand].has_footway()) return;
  for (const Crossing& crossing : crossings) {
    if (!piece.bounds().overlaps(Box::around(crossing.frame.at, crossing.reach_m() + crossing.frame.outer_m())))
      continue;
    for (const double ahead_m :
         {-crossing.reach_m(), -crossing.length_m / 2, crossing.length_m / 2, crossing.reach_m()})
      CrossCutter(piece, crossing.frame, ahead_m).cut();
    for (PieceVertex& vertex : piece.vertices)
      vertex.kerb_drop_m = std::max(vertex.kerb_drop_m, drop_at_m(crossing, section, vertex.point.at.xy()));
  }
}

}  // namespace bakewell
