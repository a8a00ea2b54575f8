#include "geometry/cells/ground_mesh.h"

#include "geometry/meshes/bare_mesh.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

void append_ground(GroundMesh& mesh, const GroundMesh& more) {
  const auto first = static_cast<uint32_t>(mesh.samples.size());
  for (const uint32_t index : more.indices) mesh.indices.push_back(first + index);
  append(mesh.samples, more.samples);
  append(mesh.heights_m, more.heights_m);
  append(mesh.normals, more.normals);
}

GroundMesh with_used_vertices(const GroundMesh& mesh, const std::vector<uint32_t>& indices) {
  constexpr uint32_t unused = ~0U;
  GroundMesh kept;
  std::vector<uint32_t> numbers(mesh.samples.size(), unused);
  for (const uint32_t index : indices) {
    if (numbers[index] == unused) {
      numbers[index] = static_cast<uint32_t>(kept.samples.size());
      kept.samples.push_back(mesh.samples[index]);
      kept.heights_m.push_back(mesh.heights_m[index]);
      for (size_t axis = 0; axis < 3; ++axis) kept.normals.push_back(mesh.normals[3 * size_t{index} + axis]);
    }
    kept.indices.push_back(numbers[index]);
  }
  return kept;
}

}  // namespace

Floats ground_positions(const GroundMesh& mesh, const Layout& terrain, Vec3 pivot) {
  Floats positions;
  positions.reserve(3 * mesh.samples.size());
  for (size_t vertex = 0; vertex < mesh.samples.size(); ++vertex) {
    const Vec2 at = terrain.position(mesh.samples[vertex].x, mesh.samples[vertex].y) - pivot.xy();
    positions.push_back(static_cast<float>(at.x));
    positions.push_back(static_cast<float>(mesh.heights_m[vertex] - pivot.z));
    positions.push_back(static_cast<float>(at.y));
  }
  return positions;
}

Part ground_part(const GroundMesh& mesh, const Layout& terrain, Vec3 pivot) {
  if (mesh.indices.empty()) return {.uv_sets = {{}}};
  Part part{.positions = ground_positions(mesh, terrain, pivot), .normals = mesh.normals, .uv_sets = {{}}};
  part.uv_sets[0].reserve(2 * mesh.samples.size());
  for (const Cell sample : mesh.samples) {
    part.uv_sets[0].push_back(static_cast<float>(sample.x * terrain.spacing_m));
    part.uv_sets[0].push_back(static_cast<float>(sample.y * terrain.spacing_m));
  }
  return optimised(part, mesh.indices);
}

GroundMesh merge_ground(const std::vector<const GroundMesh*>& meshes, const Layout& terrain, double error_m) {
  GroundMesh all;
  for (const GroundMesh* mesh : meshes) append_ground(all, *mesh);
  if (all.indices.empty()) return {};
  const std::vector<uint32_t> firsts = first_alike(all.samples.data(), all.samples.size(), sizeof(Cell));
  for (uint32_t& index : all.indices) index = firsts[index];
  // The simplifier would take an unused vertex in the place of another for a seam.
  const GroundMesh welded = with_used_vertices(all, all.indices);
  const Vec3 pivot = at_height(terrain.position(welded.samples[0].x, welded.samples[0].y), 0);
  return with_used_vertices(welded, thin_inside({ground_positions(welded, terrain, pivot), welded.indices}, error_m));
}

}  // namespace bakewell
