#include "geometry/roads/surface/road_mesh.h"

#include <algorithm>
#include <cmath>

#include "core/box_index.h"

namespace bakewell {
namespace {

constexpr double skirt_probe_m = 0.2;
constexpr double skirt_buried_m = 0.1;
constexpr double least_paint_m2 = 2e-5;

RoadVertex top_vertex(const PieceVertex& vertex, double lift_m) {
  return {at_height(vertex.point.at.xy(), vertex.point.at.z + lift_m), normal_of_slope(vertex.point.slope), vertex.uv};
}

void add_faces(const Piece& piece, const RoadLimits& limits, RoadMesh& mesh) {
  std::map<std::pair<Paving, std::string_view>, std::vector<RoadVertex>*> lists;
  for (const PieceFace& face : piece.faces) {
    const auto [list, added] = lists.try_emplace({face.paving, face.surface});
    if (added) list->second = &mesh[material_of_face(face, piece.structure)];
    std::vector<RoadVertex>& top = *list->second;
    for (const int k : {0, 2, 1}) {
      const PieceVertex& vertex = piece.vertices[face.corners[k]];
      top.push_back(top_vertex(vertex, vertex.lift_m(face.paving, limits.kerb_height_m)));
    }
    if (piece.structure != Structure::bridge) continue;
    for (const int corner : face.corners) {
      RoadVertex soffit = top_vertex(piece.vertices[corner], -limits.skirt_m);
      soffit.normal = {-soffit.normal.x, -soffit.normal.y, -soffit.normal.z};
      mesh["skirt"].push_back(soffit);
    }
  }
}

/// How far below the surface each vertex's skirt must reach, so that no daylight shows under any wall that it ends.
std::map<Vec2, double> skirt_depths(const std::vector<Piece>& pieces, const RoadLimits& limits, Ground& carved) {
  std::map<Vec2, double> depths_m;
  for (const Piece& piece : pieces) {
    for (const PieceWall& wall : piece.walls) {
      if (wall.kind == PieceWall::Kind::kerb_face) continue;
      const Vec3 from = piece.vertices[wall.from].point.at;
      const Vec3 to = piece.vertices[wall.to].point.at;
      const auto lift_m = [&](int vertex) { return piece.vertices[vertex].lift_m(wall.top, 0); };
      double depth_m = limits.skirt_m - std::min({0.0, lift_m(wall.from), lift_m(wall.to)});
      const int steps = ceil_int(distance(from.xy(), to.xy()) / skirt_probe_m);
      for (int step = 0; step <= steps && piece.structure == Structure::none; ++step) {
        const Vec3 point = mix(from, to, static_cast<double>(step) / steps);
        // On a steep bank the ground may dip between two probes.
        const auto ground = carved.at(point.xy());
        if (ground)
          depth_m = std::max(depth_m, point.z - ground->low_z + skirt_buried_m + length(ground->slope) * skirt_probe_m);
      }
      for (const Vec3& end : {from, to}) depths_m[end.xy()] = std::max(depths_m[end.xy()], round_mm(depth_m));
    }
  }
  return depths_m;
}

bool comes_into(Vec2 from, Vec2 to, const Ring& triangle) {
  for (size_t k = 0; k < 3; ++k) {
    if (cross_segments(from, to, triangle[k], triangle[(k + 1) % 3]).found) return true;
  }
  return is_inside({triangle}, from);
}

/// Just behind a portal the carved ground is still down at the tunnel's floor. A wall may stand in a tunnel's verge.
void stop_at_roofs(const std::vector<Piece>& pieces, const std::vector<Piece>& tunnels, const RoadLimits& limits,
                   std::map<Vec2, double>& depths_m) {
  BoxIndex index(8);
  std::vector<Ring> floors;
  std::vector<double> ceilings_z;
  for (const Piece& tunnel : tunnels) {
    for (const PieceFace& face : tunnel.faces) {
      if (is_verge(face.paving)) continue;
      const auto corner = [&](int k) { return tunnel.vertices[face.corners[k]].point.at; };
      index.add(box_round(floors.emplace_back(Ring{corner(0).xy(), corner(1).xy(), corner(2).xy()})));
      ceilings_z.push_back(std::max({corner(0).z, corner(1).z, corner(2).z}) + limits.headroom_m);
    }
  }
  for (const Piece& piece : pieces) {
    for (const PieceWall& wall : piece.walls) {
      if (wall.kind == PieceWall::Kind::kerb_face) continue;
      const Vec3 from = piece.vertices[wall.from].point.at;
      const Vec3 to = piece.vertices[wall.to].point.at;
      for (const int face : index.overlapping(box_of(from.xy(), to.xy()))) {
        if (!comes_into(from.xy(), to.xy(), floors[face])) continue;
        const bool is_above = from.z > ceilings_z[face] - limits.headroom_m + limits.least_headroom_m;
        for (const Vec3& end : {from, to}) {
          double& depth_m = depths_m.at(end.xy());
          if (is_above) depth_m = std::min(depth_m, std::max(limits.skirt_m, round_mm(end.z - ceilings_z[face])));
        }
      }
    }
  }
}

/// Whether a place is over a tunnel, or just behind a portal, whose walls close the ground there.
bool is_enclosed(Vec2 place, const std::vector<Piece>& tunnels) {
  constexpr double portal_reach_m = 6;
  for (const Piece& tunnel : tunnels) {
    for (const PieceFace& face : tunnel.faces) {
      const auto corner = [&](int k) { return tunnel.vertices[face.corners[k]].point.at.xy(); };
      if (is_inside({{corner(0), corner(1), corner(2)}}, place)) return true;
    }
    for (const auto& mouth : EdgeChains(tunnel.mouth_edges(false)).runs()) {
      const Vec2 first = mouth.front().from.xy();
      const Vec2 last = mouth.back().to.xy();
      if (cross(last - first, place - first) > 0 && distance_to_segment(first, last, place) < portal_reach_m)
        return true;
    }
  }
  return false;
}

void add_walls(const Piece& piece, const std::map<Vec2, double>& depths_m, const RoadLimits& limits, RoadMesh& mesh) {
  for (const PieceWall& wall : piece.walls) {
    const PieceVertex& from = piece.vertices[wall.from];
    const PieceVertex& to = piece.vertices[wall.to];
    const bool kerb = wall.kind == PieceWall::Kind::kerb_face;
    const Vec2 outward = right_of(unit(from.point.at.xy() - to.point.at.xy()));
    // Textures run along whichever of the top's axes the wall follows, and down it in metres.
    const bool along_v = std::abs(to.uv.y - from.uv.y) >= std::abs(to.uv.x - from.uv.x);
    const auto corner = [&](const PieceVertex& vertex, bool top) {
      const Vec2 place = vertex.point.at.xy();
      const double top_m = vertex.lift_m(wall.top, limits.kerb_height_m);
      const double lift_m = top ? top_m : kerb ? 0 : -depths_m.at(place);
      return RoadVertex{at_height(place, vertex.point.at.z + lift_m),
                        at_height(outward, 0),
                        {top_m - lift_m, along_v ? vertex.uv.y : vertex.uv.x}};
    };
    std::vector<RoadVertex>& list = mesh[kerb ? "kerb" : "skirt"];
    list.insert(list.end(), {corner(from, true), corner(to, true), corner(to, false), corner(from, true),
                             corner(to, false), corner(from, false)});
  }
}

/// Cuts the paint to each face under it, so that it lies exactly parallel to the carriageway and never beyond it.
void add_paint(const Piece& piece, const Marks& marks, const BoxIndex& index, double lift_m, RoadMesh& mesh) {
  for (const PieceFace& face : piece.faces) {
    if (face.paving != Paving::carriageway) continue;
    const auto corner = [&](int k) { return piece.vertices[face.corners[k % 3]]; };
    const auto plan = [&](int k) { return corner(k).point.at.xy(); };
    const auto on_face = [&](Vec2 point) {
      PieceVertex vertex{{at_height(point, 0)}};
      for (int k = 0; k < 3; ++k) {
        const double share =
            cross(plan(k + 2) - plan(k + 1), point - plan(k + 1)) / cross(plan(1) - plan(0), plan(2) - plan(0));
        vertex.point.at.z += share * corner(k).point.at.z;
        vertex.point.slope = vertex.point.slope + corner(k).point.slope * share;
        vertex.uv = vertex.uv + corner(k).uv * share;
      }
      return top_vertex(vertex, lift_m);
    };
    for (const int mark : index.overlapping(box_of(plan(0), plan(1), plan(2)))) {
      Ring ring = marks[mark];
      for (int k = 0; k < 3; ++k) ring = clip_to_right(ring, plan(k), plan(k + 1));
      for (size_t i = 2; i < ring.size(); ++i) {
        if (signed_area_m2({ring[0], ring[i - 1], ring[i]}) < least_paint_m2) continue;
        for (const Vec2 point : {ring[0], ring[i], ring[i - 1]}) mesh["marking"].push_back(on_face(point));
      }
    }
  }
}

}  // namespace

std::string material_of_face(const PieceFace& face, Structure structure) {
  // No grass grows on a deck or in a tunnel.
  if (face.paving == Paving::verge && structure != Structure::none) return paved_verge_material;
  return paving_name(face.paving) + (face.surface.empty() ? "" : "_" + face.surface);
}

RoadMesh finish_road_mesh(const std::vector<Piece>& pieces, const Marks& marks, double paint_lift_m,
                          const RoadLimits& limits, Ground& carved, const std::vector<Piece>& tunnels) {
  BoxIndex index(8);
  for (const Ring& mark : marks) index.add(box_round(mark));
  std::map<Vec2, double> depths_m = skirt_depths(pieces, limits, carved);
  if (!tunnels.empty()) stop_at_roofs(pieces, tunnels, limits, depths_m);
  RoadMesh mesh;
  for (const Piece& piece : pieces) {
    add_faces(piece, limits, mesh);
    add_walls(piece, depths_m, limits, mesh);
    add_paint(piece, marks, index, paint_lift_m, mesh);
  }
  return mesh;
}

Defects measure_daylight(const std::vector<Piece>& pieces, const RoadLimits& limits, Ground& carved,
                         const std::vector<Piece>& tunnels) {
  Defects defects;
  // Nothing else stops a skirt short of the ground.
  if (tunnels.empty()) return defects;
  std::map<Vec2, double> depths_m = skirt_depths(pieces, limits, carved);
  stop_at_roofs(pieces, tunnels, limits, depths_m);
  for (const Piece& piece : pieces) {
    for (const PieceWall& wall : piece.walls) {
      if (wall.kind == PieceWall::Kind::kerb_face || piece.structure != Structure::none) continue;
      const auto hem = [&](int vertex) {
        const Vec3 top = piece.vertices[vertex].point.at;
        return at_height(top.xy(), top.z - depths_m.at(top.xy()));
      };
      const int steps = ceil_int(distance(hem(wall.from).xy(), hem(wall.to).xy()) / skirt_probe_m);
      for (int step = 0; step < steps; ++step) {
        const Vec3 point = mix(hem(wall.from), hem(wall.to), (step + 0.5) / steps);
        const auto ground = carved.at(point.xy());
        if (ground && point.z > ground->low_z && !is_enclosed(point.xy(), tunnels))
          defects.add(DefectKind::daylight, {point.z - ground->low_z, point.xy()});
      }
    }
  }
  return defects;
}

Clearance measure_clearance(const std::vector<Piece>& pieces, const RoadLimits& limits, Ground& carved) {
  Clearance clearance;
  for (const Piece& piece : pieces) {
    if (piece.structure == Structure::tunnel) continue;
    const auto measure = [&](Vec3 point, double lift_m) {
      const auto ground = carved.at(point.xy());
      if (ground && point.z + lift_m - ground->high_z < clearance.least_m)
        clearance = {point.z + lift_m - ground->high_z, point.xy(), piece.structure == Structure::bridge};
    };
    std::vector<double> measured_lift_m(piece.vertices.size(), infinity);
    for (const PieceFace& face : piece.faces) {
      if (is_verge(face.paving)) continue;
      const auto corner = [&](int k) { return piece.vertices[face.corners[k % 3]].point.at; };
      for (int k = 0; k < 3; ++k) {
        const double lift_m = piece.vertices[face.corners[k]].lift_m(face.paving, limits.kerb_height_m);
        if (double& least_m = measured_lift_m[face.corners[k]]; lift_m < least_m) measure(corner(k), least_m = lift_m);
        measure(mix(corner(k), corner(k + 1), 0.5), lift_m);
      }
    }
  }
  return clearance;
}

}  // namespace bakewell
