#include "geometry/structures/structure_mesh.h"

#include <algorithm>

namespace bakewell {
namespace {

struct Corner {
  Vec3 at;
  Vec2 uv;
};

constexpr Vec3 upward{0, 0, 1};
constexpr Vec3 downward{0, 0, -1};

/// Flat shaded, and wound to face the side that `outward` points to.
void add_triangle(std::vector<RoadVertex>& list, std::array<Corner, 3> corners, Vec3 outward) {
  constexpr double least_doubled_area_m2 = 1e-6;
  for (Corner& corner : corners) corner.at = at_height(round_mm(corner.at.xy()), round_mm(corner.at.z));
  const auto edge = [&](size_t k) {
    return at_height(corners[k].at.xy() - corners[0].at.xy(), corners[k].at.z - corners[0].at.z);
  };
  const Vec3 a = edge(1);
  const Vec3 b = edge(2);
  // The map's axes are left-handed.
  const Vec3 normal{a.z * b.y - a.y * b.z, a.x * b.z - a.z * b.x, a.y * b.x - a.x * b.y};
  const double size = std::hypot(normal.x, normal.y, normal.z);
  if (size < least_doubled_area_m2) return;
  const bool is_reversed = dot(normal.xy(), outward.xy()) + normal.z * outward.z < 0;
  if (is_reversed) std::swap(corners[1], corners[2]);
  const double scale = (is_reversed ? -1 : 1) / size;
  for (const Corner& corner : corners)
    list.push_back({corner.at, at_height(normal.xy() * scale, normal.z * scale), round_mm(corner.uv)});
}

void add_quad_face(std::vector<RoadVertex>& list, const std::array<Corner, 4>& corners, Vec3 outward) {
  add_triangle(list, {corners[0], corners[1], corners[2]}, outward);
  add_triangle(list, {corners[0], corners[2], corners[3]}, outward);
}

/// Over its top from the foot of its left side.
std::array<Vec3, 4> corners_of(const WallSection& section) {
  return {at_height(section.left, section.low_z), at_height(section.left, section.high_z),
          at_height(section.right, section.high_z), at_height(section.right, section.low_z)};
}

void add_cap(std::vector<RoadVertex>& list, const WallSection& section, double way, double pivot_z) {
  const auto corner = [&](size_t k) {
    const Vec3 at = corners_of(section)[k];
    return Corner{at, {distance(at.xy(), section.left), pivot_z - at.z}};
  };
  add_quad_face(list, {corner(0), corner(1), corner(2), corner(3)},
                at_height(right_of(section.left - section.right) * way, 0));
}

void add_wall(std::vector<RoadVertex>& list, const Wall& wall, double pivot_z) {
  double near_m = 0;
  for (size_t i = 1; i < wall.sections.size(); ++i) {
    const WallSection& near = wall.sections[i - 1];
    const WallSection& far = wall.sections[i];
    const double far_m = near_m + distance(near.right, far.right);
    const Vec2 leftward = near.left - near.right + far.left - far.right;
    const std::array<Vec3, 4> outwards{at_height(leftward, 0), upward, at_height(leftward * -1, 0), downward};
    for (size_t side = 0; side < 4; ++side) {
      const auto corner = [&](const WallSection& section, double along_m, size_t k) {
        const Vec3 at = corners_of(section)[k % 4];
        return Corner{at, {along_m, side % 2 == 0 ? pivot_z - at.z : distance(at.xy(), section.left)}};
      };
      add_quad_face(list,
                    {corner(near, near_m, side), corner(far, far_m, side), corner(far, far_m, side + 1),
                     corner(near, near_m, side + 1)},
                    outwards[side]);
    }
    near_m = far_m;
  }
  add_cap(list, wall.sections.front(), -1, pivot_z);
  add_cap(list, wall.sections.back(), 1, pivot_z);
}

}  // namespace

RoadMesh mesh_structure(const StructureForm& form, Vec3 pivot) {
  RoadMesh mesh;
  const auto from_above = [&](Vec3 at, double lift_m) {
    return Corner{at_height(at.xy(), at.z + lift_m), at.xy() - pivot.xy()};
  };
  for (const Wall& wall : form.walls) add_wall(mesh[member_name(wall.member)], wall, pivot.z);
  for (const Piece& ceiling : form.ceilings) {
    std::vector<RoadVertex>& list = mesh[member_name(Member::lining)];
    for (const PieceFace& face : ceiling.faces) {
      for (const double lift_m : {0.0, form.roof_m}) {
        const auto corner = [&](size_t k) { return from_above(ceiling.vertices[face.corners[k]].point.at, lift_m); };
        add_triangle(list, {corner(0), corner(1), corner(2)}, lift_m > 0 ? upward : downward);
      }
    }
  }
  for (const GroundQuad& quad : form.ground) {
    const auto corner = [&](size_t k) { return from_above(quad[k], 0); };
    add_quad_face(mesh[member_name(Member::portal_ground)], {corner(0), corner(1), corner(2), corner(3)}, upward);
  }
  return mesh;
}

std::vector<std::pair<std::string, double>> tops_at(const RoadMesh& mesh, Vec2 point) {
  std::vector<std::pair<std::string, double>> tops;
  for (const auto& entry : mesh) {
    const auto& corners = entry.second;
    double top_z = -infinity;
    for (size_t first = 0; first < corners.size(); first += 3) {
      const auto plan = [&](size_t k) { return corners[first + k % 3].at.xy(); };
      const auto weight = [&](size_t k) { return cross(point - plan(k + 1), plan(k + 2) - plan(k + 1)); };
      const double total = weight(0) + weight(1) + weight(2);
      if (corners[first].normal.z <= 0 || total <= 0 || std::min({weight(0), weight(1), weight(2)}) < 0) continue;
      double z = 0;
      for (size_t k = 0; k < 3; ++k) z += corners[first + k].at.z * weight(k) / total;
      top_z = std::max(top_z, z);
    }
    if (top_z > -infinity) tops.emplace_back(entry.first, round_mm(top_z));
  }
  return tops;
}

}  // namespace bakewell
