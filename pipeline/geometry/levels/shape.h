#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>
#include "core/text.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {

using Triangle = std::array<glm::vec3, 3>;

/// A part with its vertices where they are drawn.
struct PlacedPart {
  const Part* part = nullptr;
  Floats positions;

  glm::vec3 corner(size_t index) const { return {vector_at(positions, part->indices[index])}; }
};

/// One level in the model's space. Its parts must outlive it.
using Shape = std::vector<PlacedPart>;

/// How each bone has moved from its bind pose, by name.
using BoneMoves = std::map<std::string, glm::dmat4>;

/// A pose to judge skins by, in which every joint but the `still` ones is turned about an axis that its name decides.
BoneMoves test_bend(const Model& model, double angle_deg, const Names& still);

/// A fixed direction for each name.
glm::dvec3 direction_for(const std::string& name);

/// `parts` need not be the model's own. Only those of that level are taken.
Shape shape_of(const Model& model, const std::vector<Part>& parts, int level, const BoneMoves& bend = {});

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

/// Twice its area long.
inline glm::vec3 normal_of(const Triangle& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

struct ScatteredPoint {
  glm::vec3 place;
  size_t triangle = 0;
};

/// Spread evenly by area, and the same every time.
std::vector<ScatteredPoint> scatter_points(const std::vector<Triangle>& triangles, size_t count);

}  // namespace bakewell
