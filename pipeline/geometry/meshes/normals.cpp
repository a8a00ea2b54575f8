#include "geometry/meshes/normals.h"

#include <cmath>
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

glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
  const double size = glm::length(vector);
  return size > 0 ? vector / size : vector;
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

void generate_normals(Part& part, double crease_deg) {
  part.tangents.clear();
  part = with_vertices(part, std::exchange(part.indices, {}));
  part.indices = every_vertex(part.vertex_count());
  const Neighbours neighbours = neighbours_of(part.positions);
  part.normals = corner_normals(part.positions, neighbours, crease_deg);
  for (MorphTarget& morph : part.morphs) {
    morph.tangents.clear();
    if (morph.positions.empty()) continue;
    Floats moved = part.positions;
    for (size_t i = 0; i < moved.size(); ++i) moved[i] += morph.positions[i];
    morph.normals = corner_normals(moved, neighbours, crease_deg);
    for (size_t i = 0; i < moved.size(); ++i) morph.normals[i] -= part.normals[i];
  }
}

void generate_tangents(Part& part) {
  std::vector<glm::dvec3> along_u(part.vertex_count(), glm::dvec3(0));
  std::vector<glm::dvec3> up_v = along_u;
  for (size_t first = 0; first < part.indices.size() && !part.uv_sets.empty(); first += 3) {
    const uint32_t* corners = &part.indices[first];
    const auto edge = [&](int to) {
      return vector_at(part.positions, corners[to]) - vector_at(part.positions, corners[0]);
    };
    const auto step = [&](int to, size_t axis) {
      return double{part.uv_sets[0][2 * corners[to] + axis]} - part.uv_sets[0][2 * corners[0] + axis];
    };
    const double sense = step(1, 0) * step(2, 1) < step(2, 0) * step(1, 1) ? -1 : 1;
    for (int k = 0; k < 3; ++k) {
      along_u[corners[k]] += sense * unit_or_zero(edge(1) * step(2, 1) - edge(2) * step(1, 1));
      up_v[corners[k]] += sense * unit_or_zero(edge(1) * step(2, 0) - edge(2) * step(1, 0));
    }
  }
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const glm::dvec3 normal = unit_or_zero(vector_at(part.normals, vertex));
    const glm::dvec3 tangent = along_u[vertex] - normal * glm::dot(normal, along_u[vertex]);
    const double handedness = glm::dot(glm::cross(normal, tangent), up_v[vertex]) < 0 ? -1 : 1;
    for (const double value : {tangent.x, tangent.y, tangent.z, handedness})
      part.tangents.push_back(static_cast<float>(value));
  }
}

}  // namespace bakewell
