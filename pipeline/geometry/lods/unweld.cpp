#include "geometry/lods/unweld.h"

#include <algorithm>
#include <cassert>
#include "core/groups.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

template <class Stream>
void copy_vertex(const Stream& from, size_t vertex, size_t width, Stream& to, size_t place) {
  assert(from.empty() == to.empty());
  if (!to.empty()) std::copy_n(&from[vertex * width], width, &to[place * width]);
}

void take_anchor(const Part& source, size_t vertex, Part& part, size_t place) {
  copy_vertex(source.positions, vertex, 3, part.positions, place);
  if (part.skin >= 0) {
    copy_vertex(source.joints, vertex, part.influence_count(), part.joints, place);
    copy_vertex(source.weights, vertex, part.influence_count(), part.weights, place);
  }
  for (size_t morph = 0; morph < part.morphs.size(); ++morph)
    copy_vertex(source.morphs[morph].positions, vertex, 3, part.morphs[morph].positions, place);
}

void take_shading(const Part& source, size_t vertex, Part& part, size_t place) {
  copy_vertex(source.normals, vertex, 3, part.normals, place);
  copy_vertex(source.tangents, vertex, 4, part.tangents, place);
  for (size_t morph = 0; morph < part.morphs.size(); ++morph) {
    copy_vertex(source.morphs[morph].normals, vertex, 3, part.morphs[morph].normals, place);
    copy_vertex(source.morphs[morph].tangents, vertex, 3, part.morphs[morph].tangents, place);
  }
}

Part part_from(const WeldedMesh& mesh, const std::vector<Wedge>& corners, const std::vector<glm::vec3>& offsets) {
  std::vector<uint32_t> indices = number_alike(corners.data(), corners.size(), sizeof(Wedge));
  std::vector<Wedge> wedges(*std::max_element(indices.begin(), indices.end()) + 1);
  for (size_t corner = 0; corner < corners.size(); ++corner) wedges[indices[corner]] = corners[corner];
  std::vector<uint32_t> painted;
  painted.reserve(wedges.size());
  for (const Wedge& wedge : wedges) painted.push_back(static_cast<uint32_t>(mesh.source_of(wedge.paint).second));

  Part part = with_vertices(mesh.part_of(corners.front()), painted);
  part.indices = std::move(indices);
  const glm::mat3 to_node = part.skin < 0 ? glm::inverse(glm::dmat3(mesh.worlds[part.node])) : glm::dmat3(1);
  for (size_t place = 0; place < wedges.size(); ++place) {
    const auto [anchor_part, anchor] = mesh.source_of(wedges[place].anchor);
    take_anchor(anchor_part, anchor, part, place);
    const auto [shading_part, shading] = mesh.source_of(wedges[place].shading);
    take_shading(shading_part, shading, part, place);
    const glm::vec3 step = to_node * (offsets[mesh.point_of(wedges[place])] * mesh.unit_m);
    // A node that is squashed flat has no inverse.
    for (int axis = 0; axis < 3; ++axis) part.positions[3 * place + axis] += std::isfinite(step[axis]) ? step[axis] : 0;
  }
  return part;
}

}  // namespace

std::vector<Part> unweld(const WeldedMesh& mesh, const Reduction& reduction, const std::function<void(Part&)>& edit) {
  std::vector<std::vector<Wedge>> by_part(mesh.first_vertices.size());
  for (size_t number = 0; number < by_part.size(); ++number)
    by_part[number].reserve(std::min(reduction.corners.size(), mesh.instances.parts()[number].indices.size()));
  for (const Wedge& corner : reduction.corners) by_part[mesh.vertex_parts[corner.paint]].push_back(corner);
  std::vector<Part> parts;
  for (size_t number = 0; number < by_part.size(); ++number) {
    if (by_part[number].empty()) continue;
    Part part = part_from(mesh, by_part[number], reduction.offsets);
    if (edit) edit(part);
    if (part.indices.empty()) continue;
    for (Part& copy : mesh.instances.copies(number, std::move(part))) parts.push_back(std::move(copy));
  }
  return parts;
}

}  // namespace bakewell
