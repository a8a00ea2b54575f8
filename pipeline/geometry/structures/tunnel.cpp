#include "geometry/structures/tunnel.h"

#include <algorithm>

#include "core/groups.h"
#include "geometry/structures/holes.h"

namespace bakewell {
namespace {

// A road that is less than this above the floor is beside the tunnel, and not over it.
constexpr double overpass_m = 1.5;
constexpr double under_road_m = 0.1;
// More than half the distance between frames, so that no roof shows through a road between two vertices.
constexpr double roof_search_m = 1.5;
constexpr double portal_proud_m = 0.15;
constexpr double portal_wall_m = 0.6;
constexpr double coping_m = 0.3;
constexpr double wing_step_m = 0.5;
constexpr double straight_mouth_m = 1.5;
constexpr double least_cut_m = 0.1;

class TunnelBuilder {
 public:
  TunnelBuilder(const StructurePlan& plan, const Site& site) : plan_(plan), site_(site) {}

  BuiltStructure build() && {
    add_lining();
    for (const bool is_loose : {false, true}) {
      for (const Outline& mouth : mouths_of(plan_.pieces, is_loose)) add_portal(mouth, is_loose);
    }
    add_holes(plan_, site_, built_);
    return std::move(built_);
  }

 private:
  /// How high anything may reach in an area, under the roads that pass over a floor.
  double underside_z(const Ring& area, Vec3 floor) const {
    double z = infinity;
    for (const SiteFace* face : site_.faces_in(area)) {
      if (face->lowest_z() < floor.z + overpass_m) continue;
      z = std::min(z, face->lowest_z() - (face->structure == Structure::none ? under_road_m : plan_.limits.skirt_m));
    }
    return z;
  }

  double ceiling_z(Vec3 floor) const {
    const double room_z = underside_z(rectangle_about(floor.xy(), {1, 0}, roof_search_m, roof_search_m), floor);
    return std::min(floor.z + plan_.limits.headroom_m, room_z - plan_.rules.lining_m);
  }

  void add_cover(Vec3 a, Vec3 b, Vec3 c) {
    if (signed_area_m2({a.xy(), b.xy(), c.xy()}) < 0) std::swap(b, c);
    const int first = count_of(built_.cover.vertices);
    for (const Vec3& corner : {a, b, c}) built_.cover.vertices.push_back({{corner}});
    built_.cover.faces.push_back({{first, first + 1, first + 2}, Paving::verge});
  }

  void add_lining() {
    const double lining_m = built_.form.roof_m = plan_.rules.lining_m;
    std::vector<OutlineEdge> sides;
    for (const Piece& piece : plan_.pieces) {
      append(sides, site_.sides_of(piece));
      for (PieceVertex& vertex : built_.form.ceilings.emplace_back(piece).vertices)
        vertex.point.at.z = ceiling_z(vertex.point.at);
      const Piece& ceiling = built_.form.ceilings.back();
      for (const PieceFace& face : ceiling.faces) {
        const auto top = [&](size_t k) {
          const Vec3 at = ceiling.vertices[face.corners[k]].point.at;
          return at_height(at.xy(), at.z + lining_m);
        };
        add_cover(top(0), top(1), top(2));
      }
    }
    for (const Outline& outline : site_.outlines_of(std::move(sides), lining_m)) {
      Wall& wall = built_.form.walls.emplace_back(Wall{Member::lining});
      for (const OutlinePoint& point : outline) {
        const Vec3 at = point.at;
        wall.sections.push_back(
            {at.xy() + point.outward, at.xy(), at.z - plan_.limits.skirt_m, ceiling_z(at) + lining_m});
      }
    }
  }

  /// The frame of one portal.
  struct Face {
    Vec2 along;
    bool is_loose = false;  ///< No cutting leads to it, so it holds no ground back.

    Vec2 inward() const { return right_of(along); }
  };

  /// Of the wall at a place on its face: just above the hill and `least_z`, but under any road behind.
  double coping_z(const Face& face, Vec3 floor, double least_z) const {
    const auto hill = face.is_loose ? std::nullopt : site_.source.at(floor.xy());
    const double depth_m = face.is_loose ? portal_wall_m : portal_depth_m(plan_.grid_spacing_m);
    const Ring behind = rectangle_about(floor.xy() + face.inward() * (depth_m / 2), face.along, 1, depth_m / 2 + 1);
    return std::min(std::max(hill ? hill->z : least_z, least_z) + coping_m, underside_z(behind, floor));
  }

  static WallSection section_at(const Face& face, Vec2 at, double low_z, double high_z) {
    const Vec2 front = at - face.inward() * portal_proud_m;
    return {front, front + face.inward() * portal_wall_m, low_z, high_z};
  }

  /// Where a tunnel shares its side with an open road, its roof only gets an edge.
  void add_fascia(const Outline& mouth) {
    Wall& fascia = built_.form.walls.emplace_back(Wall{Member::portal});
    for (const OutlinePoint& point : mouth) {
      const Vec2 at = point.at.xy();
      const double low_z = ceiling_z(point.at);
      fascia.sections.push_back({at + point.outward * portal_proud_m, at, low_z, low_z + plan_.rules.lining_m});
    }
  }

  void add_portal(const Outline& mouth, bool is_loose) {
    const Vec2 first = mouth.front().at.xy();
    const Vec2 last = mouth.back().at.xy();
    const auto strays = [&](const OutlinePoint& point) {
      return distance_to_segment(first, last, point.at.xy()) > straight_mouth_m;
    };
    if (first == last || std::any_of(mouth.begin(), mouth.end(), strays)) return add_fascia(mouth);
    const Face face{unit(last - first), is_loose};
    Wall lintel{Member::portal};
    for (const OutlinePoint& point : mouth) {
      const double low_z = ceiling_z(point.at);
      const double roof_z = low_z + plan_.rules.lining_m;
      lintel.sections.push_back(
          section_at(face, point.at.xy(), low_z, std::max(roof_z, coping_z(face, point.at, roof_z))));
    }
    Wall first_wing = wing_from(face, mouth.front().at, -1, lintel.sections.front().high_z);
    std::reverse(first_wing.sections.begin(), first_wing.sections.end());
    for (const Wall& wall : {first_wing, lintel, wing_from(face, mouth.back().at, 1, lintel.sections.back().high_z)}) {
      if (wall.sections.size() < 2) continue;
      if (!is_loose) add_backfill(face, wall);
      built_.form.walls.push_back(wall);
    }
  }

  /// A jamb, and then a wall across the end of the cutting, until that ends or another road is in the way.
  Wall wing_from(const Face& face, Vec3 corner, double way, double lintel_z) const {
    Wall wing{Member::portal};
    if (site_.face_at(at_height(corner.xy() + face.along * (way * wing_step_m), corner.z)) != nullptr) return wing;
    for (int step = 0; step * wing_step_m <= longest_wing_m; ++step) {
      const Vec2 at = corner.xy() + face.along * (way * step * wing_step_m);
      const Ring foot = rectangle_about(at, face.along, wing_step_m / 2, portal_wall_m);
      const auto ground_z = site_.lowest_ground_z(foot);
      const bool is_jamb = step < 2;
      if (!is_jamb && (!ground_z || face.is_loose || has_road_beside(foot, corner.z))) break;
      const double high_z = is_jamb ? lintel_z : coping_z(face, at_height(at, corner.z), *ground_z);
      const double low_z = std::min({ground_z.value_or(infinity), high_z, is_jamb ? corner.z : infinity}) - buried_m;
      wing.sections.push_back(section_at(face, at, low_z, high_z));
      if (!is_jamb && !is_cut_at(at - face.inward() * portal_wall_m)) break;
    }
    return wing;
  }

  bool has_road_beside(const Ring& area, double floor_z) const {
    const std::vector<const SiteFace*> faces = site_.faces_in(area);
    return std::any_of(faces.begin(), faces.end(), [&](const SiteFace* face) {
      return face->structure != Structure::bridge || face->lowest_z() < floor_z + plan_.limits.headroom_m;
    });
  }

  bool is_cut_at(Vec2 point) const {
    const auto before = site_.source.at(point);
    const auto after = site_.carved.at(point);
    return before && after && before->z - after->z > least_cut_m;
  }

  /// Covers the ragged step in the terrain behind a wall.
  void add_backfill(const Face& face, const Wall& wall) {
    std::optional<std::pair<Vec3, Vec3>> last;
    for (const WallSection& section : wall.sections) {
      const Vec2 back = section.right + face.inward() * portal_depth_m(plan_.grid_spacing_m);
      const auto hill = site_.carved.at(back);
      if (!hill) return;
      const std::pair frame(at_height(section.right, section.high_z - coping_m / 2),
                            at_height(back, hill->low_z - under_road_m));
      if (last) {
        add_ground(plan_, site_, {last->first, frame.first, frame.second, last->second}, built_.form);
        add_cover(last->first, frame.first, frame.second);
        add_cover(last->first, frame.second, last->second);
      }
      last = frame;
    }
  }

  const StructurePlan& plan_;
  const Site& site_;
  BuiltStructure built_;
};

}  // namespace

double portal_depth_m(double grid_spacing_m) { return 2 * std::numbers::sqrt2 * grid_spacing_m; }

BuiltStructure build_tunnel(const StructurePlan& plan, const Site& site) { return TunnelBuilder(plan, site).build(); }

}  // namespace bakewell
