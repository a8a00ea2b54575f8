#include "geometry/meshes/normals.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numeric>
#include <utility>
#include "core/geometry.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// Comparing every face of a great fan with every other would take too long.
constexpr size_t most_faces_to_blend = 256;

/// For each corner, a list of corners whose faces may shade it.
struct Neighbours {
  std::vector<uint32_t> place_of;
  std::vector<std::vector<uint32_t>> corners_at;
};

Neighbours neighbours_of(const Floats& corners) {
  Neighbours neighbours{number_alike(corners.data(), corners.size() / 3, 3 * sizeof(float))};
  for (uint32_t corner = 0; corner < neighbours.place_of.size(); ++corner) {
    const uint32_t place = neighbours.place_of[corner];
    if (place >= neighbours.corners_at.size()) neighbours.corners_at.resize(place + 1);
    neighbours.corners_at[place].push_back(corner);
  }
  return neighbours;
}

Floats moved_by(const MorphTarget& morph, Floats positions) {
  for (size_t i = 0; i < positions.size(); ++i) positions[i] += morph.positions[i];
  return positions;
}

/// At the first vertex of each group that is shaded as one. Each face counts by its angle there, as in Blender.
std::vector<glm::dvec3> smooth_normals(const Floats& positions, const std::vector<uint32_t>& indices,
                                       const std::vector<uint32_t>& firsts) {
  std::vector<glm::dvec3> normals(firsts.size(), glm::dvec3(0));
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const auto place = [&](size_t step) {
      return vector_at(positions, indices[corner - corner % 3 + (corner + step) % 3]);
    };
    const glm::dvec3 next = place(1) - place(0);
    const glm::dvec3 last = place(2) - place(0);
    normals[firsts[indices[corner]]] += unit_or_zero(glm::cross(next, last)) * corner_angle_rad(next, last);
  }
  for (glm::dvec3& normal : normals) normal = unit_or_zero(normal);
  return normals;
}

Floats corner_normals(const Floats& corners, const Neighbours& neighbours, double crease_deg) {
  std::vector<glm::dvec3> areas;
  std::vector<glm::dvec3> faces;
  for (size_t first = 0; first < corners.size() / 3; first += 3) {
    const glm::dvec3 origin = vector_at(corners, first);
    areas.push_back(glm::cross(vector_at(corners, first + 1) - origin, vector_at(corners, first + 2) - origin));
    faces.push_back(unit_or_zero(areas.back()));
  }
  const double least_cosine = std::cos(radians(crease_deg));
  Floats normals;
  normals.reserve(corners.size());
  for (size_t corner = 0; corner < corners.size() / 3; ++corner) {
    const std::vector<uint32_t>& others = neighbours.corners_at[neighbours.place_of[corner]];
    glm::dvec3 normal = faces[corner / 3];
    if (crease_deg > 0 && others.size() <= most_faces_to_blend) {
      glm::dvec3 sum(0);
      for (const uint32_t other : others) {
        if (glm::dot(faces[other / 3], normal) >= least_cosine) sum += areas[other / 3];
      }
      normal = unit_or_zero(sum);
    }
    // Adding 0 turns -0 into 0, which welding would tell apart.
    for (int axis = 0; axis < 3; ++axis) normals.push_back(static_cast<float>(normal[axis]) + 0);
  }
  return normals;
}

}  // namespace

glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
  const double size = glm::length(vector);
  return size > 0 ? vector / size : vector;
}

double corner_angle_rad(const glm::dvec3& one_edge, const glm::dvec3& other_edge) {
  return std::atan2(glm::length(glm::cross(one_edge, other_edge)), glm::dot(one_edge, other_edge));
}

void generate_normals(Part& part, double crease_deg) {
  part.tangents.clear();
  part = with_vertices(part, std::exchange(part.indices, {}));
  part.indices = every_vertex(part.vertex_count());
  const Neighbours neighbours = neighbours_of(part.positions);
  part.normals = corner_normals(part.positions, neighbours, crease_deg);
  for (MorphTarget& morph : part.morphs) {
    morph.tangents.clear();
    if (morph.positions.empty()) continue;
    const Floats moved = moved_by(morph, part.positions);
    morph.normals = corner_normals(moved, neighbours, crease_deg);
    for (size_t i = 0; i < moved.size(); ++i) morph.normals[i] -= part.normals[i];
  }
}

void generate_morph_normals(Part& part) {
  const auto lacks_normals = [](const MorphTarget& morph) { return !morph.positions.empty() && morph.normals.empty(); };
  if (std::none_of(part.morphs.begin(), part.morphs.end(), lacks_normals)) return;
  // Vertices that differ only in such things as UVs are shaded as one.
  std::vector<std::array<float, 6>> shadings(part.vertex_count());
  for (size_t vertex = 0; vertex < shadings.size(); ++vertex) {
    std::copy_n(&part.positions[3 * vertex], 3, shadings[vertex].begin());
    std::copy_n(&part.normals[3 * vertex], 3, shadings[vertex].begin() + 3);
  }
  const std::vector<uint32_t> firsts = first_alike(shadings.data(), shadings.size(), sizeof shadings[0]);
  const std::vector<glm::dvec3> before = smooth_normals(part.positions, part.indices, firsts);
  for (MorphTarget& morph : part.morphs) {
    if (!lacks_normals(morph)) continue;
    const std::vector<glm::dvec3> after = smooth_normals(moved_by(morph, part.positions), part.indices, firsts);
    morph.normals.resize(part.normals.size());
    for (size_t vertex = 0; vertex < firsts.size(); ++vertex) {
      const glm::dvec3& from = before[firsts[vertex]];
      const glm::dvec3& to = after[firsts[vertex]];
      if (glm::length(from) == 0 || glm::length(to) == 0 || glm::distance(from, to) < 1e-6) continue;
      const glm::dvec3 normal = unit_or_zero(vector_at(part.normals, vertex));
      const glm::dvec3 change = glm::dquat(from, to) * normal - normal;
      for (int axis = 0; axis < 3; ++axis) morph.normals[3 * vertex + axis] = static_cast<float>(change[axis]) + 0;
    }
    const auto is_zero = [](float change) { return change == 0; };
    if (std::all_of(morph.normals.begin(), morph.normals.end(), is_zero)) morph.normals.clear();
  }
}

}  // namespace bakewell
