#include "geometry/meshes/tangents.h"

#include <array>
#include <utility>

#include "core/geometry.h"
#include "geometry/meshes/normals.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

struct FaceTangent {
  glm::dvec3 along_u{0};  ///< 0 where its UVs have no area.
  bool is_mirrored = false;
};

FaceTangent tangent_of_face(const Part& part, const Floats& uvs, const uint32_t* corners) {
  const auto edge = [&](int to) {
    return vector_at(part.positions, corners[to]) - vector_at(part.positions, corners[0]);
  };
  // With V upward.
  const auto step = [&](int to) {
    const size_t from_at = size_t{2} * corners[0];
    const size_t to_at = size_t{2} * corners[to];
    return Vec2{double{uvs[to_at]} - uvs[from_at], double{uvs[from_at + 1]} - uvs[to_at + 1]};
  };
  const double area = cross(step(1), step(2));
  if (area == 0) return {};
  return {unit_or_zero((edge(1) * step(2).y - edge(2) * step(1).y) / area), area < 0};
}

}  // namespace

void generate_tangents(Part& part, int uv_set) {
  const bool has_uvs = uv_set >= 0 && uv_set < count_of(part.uv_sets);
  const Floats uvs = has_uvs ? part.uv_sets[uv_set] : Floats(2 * part.vertex_count());
  // Vertices that differ only in other things share a tangent.
  std::vector<std::array<float, 8>> keys(part.vertex_count());
  for (size_t vertex = 0; vertex < keys.size(); ++vertex) {
    std::copy_n(&part.positions[3 * vertex], 3, keys[vertex].begin());
    std::copy_n(&part.normals[3 * vertex], 3, keys[vertex].begin() + 3);
    std::copy_n(&uvs[2 * vertex], 2, keys[vertex].begin() + 6);
  }
  const std::vector<uint32_t> firsts = first_alike(keys.data(), keys.size(), sizeof keys[0]);

  // For the faces that are not mirrored, and for those that are.
  std::vector<std::array<glm::dvec3, 2>> sums(keys.size(), {glm::dvec3(0), glm::dvec3(0)});
  std::vector<FaceTangent> faces;
  for (size_t first = 0; first < part.indices.size(); first += 3) {
    const uint32_t* corners = &part.indices[first];
    const FaceTangent& face = faces.emplace_back(tangent_of_face(part, uvs, corners));
    for (size_t k = 0; k < 3; ++k) {
      const glm::dvec3 normal = unit_or_zero(vector_at(part.normals, corners[k]));
      const auto flattened = [&](const glm::dvec3& vector) { return vector - normal * glm::dot(normal, vector); };
      const auto edge = [&](size_t step) {
        return flattened(vector_at(part.positions, corners[(k + step) % 3]) - vector_at(part.positions, corners[k]));
      };
      sums[firsts[corners[k]]][size_t{face.is_mirrored}] +=
          unit_or_zero(flattened(face.along_u)) * corner_angle_rad(edge(1), edge(2));
    }
  }

  const std::vector<uint32_t> corners = std::exchange(part.indices, {});
  part = with_vertices(part, corners);
  part.indices = every_vertex(corners.size());
  for (size_t corner = 0; corner < corners.size(); ++corner) {
    const auto& [plain, mirrored] = sums[firsts[corners[corner]]];
    const FaceTangent& face = faces[corner / 3];
    // A face with no tangent of its own joins its neighbours.
    const bool is_mirrored =
        glm::length(face.along_u) > 0 ? face.is_mirrored : glm::length(mirrored) > glm::length(plain);
    const glm::dvec3 tangent = unit_or_zero(is_mirrored ? mirrored : plain);
    for (const double value : {tangent.x, tangent.y, tangent.z, is_mirrored ? -1.0 : 1.0})
      part.tangents.push_back(static_cast<float>(value) + 0);
  }
  weld(part);
}

}  // namespace bakewell
