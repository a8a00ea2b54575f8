#pragma once

#define GLM_FORCE_CTOR_INIT
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <vector>

#include "geometry/meshes/model.h"

namespace bakewell {

glm::dmat4 to_glm(const Matrix& matrix);
Matrix from_glm(const glm::dmat4& matrix);

/// A transform as glTF's nodes hold it.
struct Pose {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};
  glm::dvec3 scale{1};

  /// Any shear is lost.
  static Pose of(const glm::dmat4& matrix);
  static Pose of(const Transform& transform);
  glm::dmat4 matrix() const;
  Transform transform() const;
};

inline glm::dmat4 to_glm(const Transform& transform) { return Pose::of(transform).matrix(); }

std::vector<glm::dmat4> world_matrices(const Model& model);

inline glm::dvec3 vector_at(const Floats& stream, size_t vertex, size_t width = 3) {
  return {stream[width * vertex], stream[width * vertex + 1], stream[width * vertex + 2]};
}

/// Moves a part's vertices, with their normals, tangents and morphs.
void transform_part(Part& part, const glm::dmat4& matrix);

/// The positions of a part's vertices in the model's space, with its morphs at their default weights.
Floats model_positions(const Part& part, const std::vector<glm::dmat4>& worlds);

/// Whether `node` is `ancestor` or lies below it.
bool descends_from(const Model& model, int node, int ancestor);

}  // namespace bakewell
