#include "geometry/meshes/bare_mesh.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "core/groups.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

constexpr size_t position_bytes = 3 * sizeof(float);

std::vector<uint32_t> collapse_edges(const BareMesh& mesh, double error_m, size_t least_triangles, unsigned options) {
  const size_t vertex_count = mesh.positions.size() / 3;
  const float size_m = meshopt_simplifyScale(mesh.positions.data(), vertex_count, position_bytes);
  std::vector<uint32_t> indices(mesh.indices.size());
  indices.resize(meshopt_simplify(indices.data(), mesh.indices.data(), indices.size(), mesh.positions.data(),
                                  vertex_count, position_bytes, std::min(indices.size(), 3 * least_triangles),
                                  static_cast<float>(error_m) / size_m, options, nullptr));
  return indices;
}

std::vector<uint32_t> cluster_vertices(const BareMesh& mesh, size_t triangle_limit) {
  std::vector<uint32_t> indices(mesh.indices.size());
  indices.resize(meshopt_simplifySloppy(indices.data(), mesh.indices.data(), indices.size(), mesh.positions.data(),
                                        mesh.positions.size() / 3, position_bytes, 3 * triangle_limit, 1.0F));
  return indices;
}

}  // namespace

Triangle BareMesh::triangle(size_t number) const {
  const auto corner = [&](size_t k) { return point_at(positions, indices[3 * number + k]); };
  return {corner(0), corner(1), corner(2)};
}

void BareMesh::add(const Floats& more_positions, const std::vector<uint32_t>& more_indices) {
  const auto first = static_cast<uint32_t>(positions.size() / 3);
  for (const uint32_t index : more_indices) indices.push_back(first + index);
  append(positions, more_positions);
}

BareMesh welded(const BareMesh& mesh) {
  if (mesh.indices.empty()) return {};
  Part part = mesh.as_part();
  weld(part);
  return {std::move(part.positions), std::move(part.indices)};
}

std::vector<uint32_t> thin_inside(const BareMesh& mesh, double error_m) {
  return collapse_edges(mesh, error_m, 0, meshopt_SimplifyLockBorder);
}

BareMesh simplified(const BareMesh& mesh, double error_m, size_t triangle_limit) {
  // A box, which is as simple as anything need be.
  constexpr size_t least_triangles = 12;
  const BareMesh whole = welded(mesh);
  if (whole.indices.empty()) return {};
  std::vector<uint32_t> indices = collapse_edges(whole, error_m, least_triangles, 0);
  if (indices.size() > 3 * triangle_limit) {
    constexpr double loosest_error = 4;
    indices = collapse_edges(whole, loosest_error * error_m, triangle_limit, 0);
  }
  // Loose leaves or planks have no edges in common.
  if (indices.size() > 3 * triangle_limit) indices = cluster_vertices(whole, triangle_limit);
  return welded({whole.positions, indices});
}

}  // namespace bakewell
