#include "geometry/characters/garment.h"

#include <utility>

#include "core/groups.h"
#include "geometry/characters/sampled_skin.h"

#include "geometry/meshes/skinning.h"

namespace bakewell {

Garment::Garment(Model outfit) : model(std::move(outfit)), skeleton(skeleton_of(model)) {
  for (const Part& part : model.parts) append(weighted_nodes, bakewell::weighted_nodes(model, part));
  sort_unique(weighted_nodes);
  std::vector<Shape> shapes = posed_levels(model, bind_frames(skeleton));
  for (const Shape& shape : shapes) levels.emplace_back(front_faces_of(shape));
  finest = std::move(shapes.at(0));
  for (const Triangle& triangle : levels.front().triangles) area_m2 += glm::length(normal_of(triangle)) / 2;
}

size_t Garment::size_bytes() const {
  constexpr size_t bytes_a_triangle = 130;
  size_t bytes = skeleton.size() * (sizeof(Bone) + sizeof(ModelNode));
  for (const Bvh& level : levels) bytes += level.triangles.size() * bytes_a_triangle;
  return bytes;
}

}  // namespace bakewell
