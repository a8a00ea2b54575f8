#include "geometry/survey/surface_audit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace bakewell {
namespace {

// Two surfaces that are farther apart lie on different levels.
constexpr double one_level_m = 2;
constexpr double overlapping_m = 1;
constexpr double inside_face_m = 0.005;
constexpr double least_noted_m = 0.01;
constexpr double highest_kerb_m = 0.2;
constexpr double beside_wall_m = 0.03;
constexpr double inside_lane_m = 0.05;
constexpr double wall_probe_m = 0.5;
constexpr double wheel_step_m = 0.2;
// A face that is smaller is a seam's rounding, which nothing can rest on.
constexpr double least_face_m2 = 1e-5;

bool is_lane_face(const PieceFace& face) { return face.paving == Paving::carriageway; }

Vec3 top_of(const Piece& piece, int vertex, Paving paving, const RoadLimits& limits) {
  const PieceVertex& own = piece.vertices[vertex];
  return at_height(own.point.at.xy(), own.point.at.z + own.lift_m(paving, limits.kerb_height_m));
}

Vec2 corner_of(const Piece& piece, const PieceFace& face, size_t k) {
  return piece.vertices[face.corners[k % 3]].point.at.xy();
}

double area_of_m2(const Piece& piece, const PieceFace& face) {
  const Vec2 first = corner_of(piece, face, 0);
  return cross(corner_of(piece, face, 1) - first, corner_of(piece, face, 2) - first) / 2;
}

bool is_well_inside(const Piece& piece, const PieceFace& face, Vec2 point) {
  for (size_t k = 0; k < 3; ++k) {
    const Vec2 from = corner_of(piece, face, k);
    if (cross(unit(corner_of(piece, face, k + 1) - from), point - from) < inside_face_m) return false;
  }
  return true;
}

/// Leaves those whose key no other has.
template <class Item, class KeyOf>
void keep_lone(std::vector<Item>& items, const KeyOf& key_of) {
  std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return key_of(a) < key_of(b); });
  std::vector<Item> lone;
  for (size_t i = 0; i < items.size(); ++i) {
    const auto is_twin = [&](size_t other) { return other < items.size() && key_of(items[other]) == key_of(items[i]); };
    if (!is_twin(i - 1) && !is_twin(i + 1)) lone.push_back(items[i]);
  }
  items = std::move(lone);
}

struct FaceEdge {
  std::pair<int, int> ends;
  const PieceFace* face = nullptr;
};

std::vector<FaceEdge> unshared_edges(const Piece& piece) {
  // A counting sort by the lower end, as a vertex has only a few edges.
  const auto for_each_edge = [&](const auto& visit) {
    for (const PieceFace& face : piece.faces) {
      for (size_t k = 0; k < 3; ++k) visit(FaceEdge{std::minmax(face.corners[k], face.corners[(k + 1) % 3]), &face});
    }
  };
  std::vector<int> starts(piece.vertices.size() + 1);
  for_each_edge([&](const FaceEdge& edge) { ++starts[edge.ends.first]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<FaceEdge> edges(3 * piece.faces.size());
  for_each_edge([&](const FaceEdge& edge) { edges[--starts[edge.ends.first]] = edge; });

  std::vector<FaceEdge> lone;
  for (const FaceEdge& edge : edges) {
    const auto is_same = [&](const FaceEdge& other) { return other.ends.second == edge.ends.second; };
    if (std::count_if(edges.begin() + starts[edge.ends.first], edges.begin() + starts[edge.ends.first + 1], is_same) ==
        1)
      lone.push_back(edge);
  }
  return lone;
}

}  // namespace

void SurfaceAudit::add(const AssetId& owner, Piece piece) {
  index_.add(overlap_of(piece.bounds().grown(inside_face_m), area_.grown(reach_m)));
  pieces_.push_back({owner, PieceRays(std::move(piece), limits_.kerb_height_m, area_.grown(reach_m))});
}

template <class IsWanted, class Visit>
void SurfaceAudit::for_each_hit(Vec2 point, const IsWanted& is_wanted, const Visit& visit) const {
  index_.for_each_overlapping(box_of(point), [&](int number) {
    const OwnedPiece& piece = pieces_[number];
    piece.rays.for_each_hit(point, is_wanted, [&](const PieceRays::Hit& hit) { visit(piece, hit); });
  });
}

/// A point on the border of two areas belongs to one.
bool SurfaceAudit::holds(Vec2 point) const {
  return area_.contains(point) && point.x < area_.high.x && point.y < area_.high.y;
}

std::optional<SurfaceAudit::Lane> SurfaceAudit::lane_at(Vec3 point) const {
  std::optional<Lane> nearest;
  for_each_hit(point.xy(), is_lane_face, [&](const OwnedPiece& piece, const PieceRays::Hit& hit) {
    const double least_m = nearest ? std::abs(nearest->z - point.z) : one_level_m;
    if (std::abs(hit.z - point.z) < least_m) nearest = {hit.z, &piece};
  });
  return nearest;
}

bool SurfaceAudit::is_walled(Vec2 point) const {
  for (const int number : index_.overlapping(Box::around(point, beside_wall_m))) {
    const Piece& piece = pieces_[number].rays.piece();
    for (const PieceWall& wall : piece.walls) {
      const Vec2 from = piece.vertices[wall.from].point.at.xy();
      const Vec2 to = piece.vertices[wall.to].point.at.xy();
      if (wall.kind == PieceWall::Kind::skirt && distance_to_segment(from, to, point) <= beside_wall_m) return true;
    }
  }
  return false;
}

void SurfaceAudit::find_overlaps(const OwnedPiece& own) {
  const Piece& piece = own.rays.piece();
  for (const PieceFace& face : piece.faces) {
    const auto corner = [&](size_t k) { return top_of(piece, face.corners[k], face.paving, limits_); };
    const Vec3 centre = mix(mix(corner(0), corner(1), 0.5), corner(2), 1.0 / 3);
    if (!holds(centre.xy())) continue;
    const OwnedPiece* doubled = nullptr;
    const auto is_other = [&](const PieceFace& other) { return &other != &face; };
    for_each_hit(centre.xy(), is_other, [&](const OwnedPiece& other, const PieceRays::Hit& hit) {
      if (std::abs(hit.z - centre.z) < overlapping_m && is_well_inside(other.rays.piece(), *hit.face, centre.xy()))
        doubled = &other;
    });
    if (doubled != nullptr)
      defects_[own.owner].add(DefectKind::overlap, {std::abs(area_of_m2(piece, face)), centre.xy(), doubled->owner});
  }
}

std::vector<SurfaceAudit::OpenEdge> SurfaceAudit::open_edges() const {
  std::vector<OpenEdge> edges;
  for (const OwnedPiece& own : pieces_) {
    const Piece& piece = own.rays.piece();
    for (const auto& [ends, face] : unshared_edges(piece)) {
      const Vec3 middle =
          mix(top_of(piece, ends.first, face->paving, limits_), top_of(piece, ends.second, face->paving, limits_), 0.5);
      if (holds(middle.xy()) && area_of_m2(piece, *face) > least_face_m2) edges.push_back({middle, face->paving, &own});
    }
  }
  keep_lone(edges, [](const OpenEdge& edge) { return at_height(edge.middle.xy(), round_mm(edge.middle.z)); });
  return edges;
}

void SurfaceAudit::find_step(const OpenEdge& edge) {
  const Vec2 place = edge.middle.xy();
  for_each_hit(place, any_face, [&](const OwnedPiece& other, const PieceRays::Hit& hit) {
    const Paving below = hit.face->paving;
    const bool is_kerb =
        is_raised(edge.paving) != is_raised(below) || edge.paving == Paving::kerb || below == Paving::kerb;
    const double drop_m = edge.middle.z - hit.z;
    if (drop_m <= (is_kerb ? highest_kerb_m : least_noted_m) || drop_m >= one_level_m) return;
    if (area_of_m2(other.rays.piece(), *hit.face) > least_face_m2 && !is_walled(place))
      defects_[edge.piece->owner].add(DefectKind::step, {drop_m, place, other.owner});
  });
}

void SurfaceAudit::find_in_lanes(const AssetId& owner, const Upright& wall) {
  const double length_m = distance(wall.from.xy(), wall.to.xy());
  const Vec2 aside = right_of(unit(wall.to.xy() - wall.from.xy())) * inside_lane_m;
  const int steps = ceil_int(length_m / wall_probe_m);
  for (int step = 0; step < steps; ++step) {
    const Vec3 top = mix(wall.from, wall.to, (step + 0.5) / steps);
    if (!holds(top.xy())) continue;
    const auto lane_blocked_at = [&](Vec2 place) {
      const OwnedPiece* blocked = nullptr;
      for_each_hit(place, is_lane_face, [&](const OwnedPiece& other, const PieceRays::Hit& hit) {
        // A skirt stops at the roof of a tunnel.
        const bool stops = wall.height_m == infinity && other.rays.piece().structure == Structure::tunnel;
        const double clear_m = top.z - (stops ? 0 : wall.height_m) - hit.z;
        if (top.z - hit.z > highest_kerb_m && clear_m < limits_.least_headroom_m) blocked = &other;
      });
      return blocked;
    };
    // The inner two tell a wall in a lane from one in a slot between two lanes.
    const std::array shares{-0.2, 0.2, 1.0};
    const auto is_blocked = [&](double share) { return lane_blocked_at(top.xy() + aside * share) != nullptr; };
    const OwnedPiece* blocked = lane_blocked_at(top.xy() - aside);
    if (blocked != nullptr && std::all_of(shares.begin(), shares.end(), is_blocked))
      defects_[owner].add(DefectKind::wall_in_lane, {length_m / steps, top.xy(), blocked->owner});
  }
}

void SurfaceAudit::check_pieces() {
  for (const OpenEdge& edge : open_edges()) find_step(edge);
  for (const OwnedPiece& own : pieces_) {
    find_overlaps(own);
    const Piece& piece = own.rays.piece();
    // The room under a deck is for `road-headroom` to judge.
    const double height_m = piece.structure == Structure::none ? infinity : 0;
    for (const PieceWall& wall : piece.walls) {
      if (wall.kind == PieceWall::Kind::skirt)
        find_in_lanes(own.owner, {top_of(piece, wall.from, wall.top, limits_),
                                  top_of(piece, wall.to, wall.top, limits_), height_m});
    }
  }
}

void SurfaceAudit::check_structure(const AssetId& road, const StructureForm& form) {
  for (const Wall& wall : form.walls) {
    for (size_t i = 1; i < wall.sections.size(); ++i) {
      const WallSection& near = wall.sections[i - 1];
      const WallSection& far = wall.sections[i];
      const double height_m = std::min(near.high_z - near.low_z, far.high_z - far.low_z);
      find_in_lanes(road, {at_height(near.left, near.high_z), at_height(far.left, far.high_z), height_m});
      find_in_lanes(road, {at_height(near.right, near.high_z), at_height(far.right, far.high_z), height_m});
    }
  }
}

/// As the second difference of three heights in a straight line.
void SurfaceAudit::measure_kink(Vec3 point, Vec2 heading) {
  const auto lane = lane_at(point);
  const auto before = lane_at(at_height(point.xy() - heading * wheel_step_m, point.z));
  const auto after = lane_at(at_height(point.xy() + heading * wheel_step_m, point.z));
  if (!lane || !before || !after) return;
  const double kink_m = std::abs(before->z + after->z - 2 * lane->z);
  if (kink_m > least_noted_m) defects_[lane->piece->owner].add(DefectKind::kink, {kink_m, point.xy()});
}

void SurfaceAudit::drive_track(const AssetId& road, const WheelTracks& tracks, double offset_m) {
  const Box within = area_.grown(reach_m);
  // The last few places of the wheel, while it has had a carriageway under it.
  std::vector<Vec3> passed;
  for (size_t i = 1; i < tracks.points.size(); ++i) {
    const WheelTracks::Point& from = tracks.points[i - 1];
    const WheelTracks::Point& to = tracks.points[i];
    if (offset_m != 0 && (from.is_near_end || to.is_near_end)) continue;
    const auto wheel = [&](const WheelTracks::Point& point) {
      return at_height(point.at.xy() + right_of(point.heading) * offset_m, point.at.z);
    };
    const double length_m = distance(wheel(from).xy(), wheel(to).xy());
    const int steps = ceil_int(length_m / wheel_step_m);
    for (int step = 0; step < steps; ++step) {
      const Vec3 point = mix(wheel(from), wheel(to), (step + 0.5) / steps);
      const auto lane = within.contains(point.xy()) ? lane_at(point) : std::nullopt;
      if (!lane) {
        if (holds(point.xy())) defects_[road].add(DefectKind::pinch, {length_m / steps, point.xy()});
        passed.clear();
        continue;
      }
      if (passed.size() == 3) passed.erase(passed.begin());
      passed.push_back(at_height(point.xy(), lane->z));
      // These three are not quite in line, nor evenly spaced, so they only say where to measure.
      if (passed.size() == 3 && holds(passed[1].xy()) &&
          std::abs(passed[0].z + passed[2].z - 2 * passed[1].z) > least_noted_m)
        measure_kink(passed[1], unit(mix(from.heading, to.heading, static_cast<double>(step) / steps)));
    }
  }
}

void SurfaceAudit::drive(const AssetId& road, const WheelTracks& tracks) {
  for (const double offset_m : tracks.offsets_m) drive_track(road, tracks, offset_m);
}

}  // namespace bakewell
