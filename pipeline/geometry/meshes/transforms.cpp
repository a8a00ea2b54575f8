#include "geometry/meshes/transforms.h"

#include <glm/gtc/type_ptr.hpp>

namespace bakewell {
namespace {

void transform_stream(Floats& stream, size_t width, const glm::dmat3& linear,
                      const glm::dvec3& offset = glm::dvec3(0)) {
  for (size_t vertex = 0; vertex < stream.size() / width; ++vertex) {
    const glm::dvec3 moved = linear * vector_at(stream, vertex, width) + offset;
    for (int axis = 0; axis < 3; ++axis) stream[width * vertex + axis] = static_cast<float>(moved[axis]);
  }
}

}  // namespace

glm::dmat4 to_glm(const Matrix& matrix) { return glm::make_mat4(matrix.data()); }

Matrix from_glm(const glm::dmat4& matrix) {
  Matrix result{};
  for (int i = 0; i < 16; ++i) result[i] = matrix[i / 4][i % 4];
  return result;
}

Pose Pose::of(const glm::dmat4& matrix) {
  Pose pose{.translation = glm::dvec3(matrix[3])};
  glm::dmat3 axes(matrix);
  pose.scale = {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]),
                glm::length(axes[2])};
  if (pose.scale.x * pose.scale.y * pose.scale.z == 0) return pose;
  for (int axis = 0; axis < 3; ++axis) axes[axis] /= pose.scale[axis];
  pose.rotation = glm::normalize(glm::quat_cast(axes));
  return pose;
}

Pose Pose::of(const Transform& transform) {
  const auto [x, y, z, w] = transform.rotation;
  return {glm::make_vec3(transform.translation.data()), glm::dquat(w, x, y, z), glm::make_vec3(transform.scale.data())};
}

Transform Pose::transform() const {
  return {{translation.x, translation.y, translation.z},
          {rotation.x, rotation.y, rotation.z, rotation.w},
          {scale.x, scale.y, scale.z}};
}

glm::dmat4 Pose::matrix() const {
  glm::dmat4 result = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = glm::dvec4(translation, 1);
  return result;
}

std::vector<glm::dmat4> world_matrices(const Model& model) {
  std::vector<glm::dmat4> worlds;
  worlds.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes)
    worlds.push_back(node.parent < 0 ? to_glm(node.local) : worlds[node.parent] * to_glm(node.local));
  return worlds;
}

void transform_part(Part& part, const glm::dmat4& matrix) {
  const glm::dmat3 linear(matrix);
  const double volume = glm::determinant(linear);
  // The cofactors, which unlike the inverse are there even for a shape that is squashed flat.
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const glm::dmat3 for_normals = volume == 0 ? cofactors : cofactors * (std::cbrt(std::abs(volume)) / volume);
  transform_stream(part.positions, 3, linear, glm::dvec3(matrix[3]));
  transform_stream(part.normals, 3, for_normals);
  transform_stream(part.tangents, 4, linear);
  for (MorphTarget& morph : part.morphs) {
    transform_stream(morph.positions, 3, linear);
    transform_stream(morph.normals, 3, for_normals);
    transform_stream(morph.tangents, 3, linear);
  }
  if (volume >= 0) return;
  for (size_t i = 0; i < part.indices.size(); i += 3) std::swap(part.indices[i + 1], part.indices[i + 2]);
  for (size_t i = 3; i < part.tangents.size(); i += 4) part.tangents[i] = -part.tangents[i];
}

Floats model_positions(const Part& part, const std::vector<glm::dmat4>& worlds) {
  Floats positions = part.positions;
  for (const MorphTarget& morph : part.morphs) {
    if (morph.weight == 0) continue;
    for (size_t i = 0; i < morph.positions.size(); ++i) positions[i] += morph.weight * morph.positions[i];
  }
  if (part.skin < 0) transform_stream(positions, 3, glm::dmat3(worlds[part.node]), glm::dvec3(worlds[part.node][3]));
  return positions;
}

bool descends_from(const Model& model, int node, int ancestor) {
  while (node > ancestor) node = model.nodes[node].parent;
  return node == ancestor;
}

}  // namespace bakewell
