#pragma once

#include "geometry/meshes/transforms.h"

namespace bakewell {

/// A weighted sum of squared distances from planes: Garland and Heckbert, "Surface Simplification Using Quadric Error
/// Metrics", 1997. Each is a function of the offset from its own point, which keeps floats precise enough.
struct Quadric {
  glm::vec3 squares;   ///< The matrix's xx, yy and zz.
  glm::vec3 products;  ///< Its xy, yz and zx.
  glm::vec3 linear;
  float constant = 0;
  float weight = 0;

  /// Of a plane through its point. `normal` is of unit length.
  void add_plane(const glm::vec3& normal, float plane_weight) {
    squares += normal * normal * plane_weight;
    products += normal * glm::vec3(normal.y, normal.z, normal.x) * plane_weight;
  }

  /// Takes in the planes of a point, from which its own lies at that offset.
  void absorb(const Quadric& other, const glm::vec3& offset) {
    squares += other.squares;
    products += other.products;
    linear += other.linear + other.times(offset);
    constant += other.at(offset);
    weight += other.weight;
  }

  glm::vec3 times(const glm::vec3& v) const {
    return {squares.x * v.x + products.x * v.y + products.z * v.z,
            products.x * v.x + squares.y * v.y + products.y * v.z,
            products.z * v.x + products.y * v.y + squares.z * v.z};
  }

  float at(const glm::vec3& offset) const { return glm::dot(offset, times(offset) + 2.0F * linear) + constant; }

  /// The offset at which it is least. `stiffness` holds that near the point, along whatever the planes leave free.
  glm::vec3 best_offset(float stiffness) const {
    const float trace = squares.x + squares.y + squares.z;
    if (!(trace > 0)) return {};
    const glm::mat3 matrix(times({1, 0, 0}), times({0, 1, 0}), times({0, 0, 1}));
    return glm::inverse(matrix / trace + glm::mat3(stiffness)) * (-linear / trace);
  }
};

}  // namespace bakewell
