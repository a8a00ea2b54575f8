#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "core/text.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {

using Triangle = std::array<glm::vec3, 3>;

inline glm::vec3 point_at(const Floats& stream, size_t vertex, size_t width = 3) {
  return {stream[width * vertex], stream[width * vertex + 1], stream[width * vertex + 2]};
}

/// A part with its vertices where they are drawn.
struct PlacedPart {
  const Part* part = nullptr;
  Floats positions;
  Floats normals;            ///< Not of unit length. Empty if the part has none.
  bool is_mirrored = false;  ///< So the corners of its front faces go clockwise.

  glm::vec3 corner(size_t index) const { return point_at(positions, part->indices[index]); }
};

/// One level in the model's space. Its parts must outlive it.
using Shape = std::vector<PlacedPart>;

/// How a model is deformed. An empty one is the model at rest.
struct Posture {
  std::map<std::string, glm::dmat4> bone_moves;  ///< From the bind pose, by name.
  std::optional<size_t> morph_parity;            ///< Morphs with even numbers, or with odd ones, are at full weight.
};

/// `worlds` are the model's `world_matrices`.
PlacedPart place_part(const Model& model, const std::vector<glm::dmat4>& worlds, const Part& part,
                      const Posture& posture = {});

/// `parts` need not be the model's own. Only those of that level are taken.
Shape shape_of(const Model& model, const std::vector<Part>& parts, int level, const Posture& posture = {});

std::vector<Triangle> triangles_of(const Shape& shape);
/// The part and the first index of one of those.
std::pair<const Part*, size_t> find_triangle(const Shape& shape, size_t triangle);

struct Bounds {
  glm::dvec3 low{0};
  glm::dvec3 high{0};

  glm::dvec3 centre() const { return (low + high) / 2.0; }
  double diagonal() const { return glm::distance(low, high); }
};

Bounds bounds_of(const Shape& shape);

struct Sphere {
  glm::vec3 centre;
  float radius_m = 0;
};

/// Twice its area long.
inline glm::vec3 normal_of(const Triangle& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// The weights of a triangle's second and third corners, for one of a sequence of points that fills it evenly.
glm::vec2 even_weights(size_t number);

struct ScatteredPoint {
  glm::vec3 place;
  size_t triangle = 0;
};

/// Spread evenly by area, and the same every time.
std::vector<ScatteredPoint> scatter_points(const std::vector<Triangle>& triangles, size_t count);

}  // namespace bakewell
