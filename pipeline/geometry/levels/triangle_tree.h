#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>
#include "geometry/levels/shape.h"

namespace bakewell {

/// The weights of a triangle's corners at its point that is nearest to `point`.
glm::vec3 nearest_weights(const Triangle& triangle, const glm::vec3& point);
float squared_distance(const Triangle& triangle, const glm::vec3& point);

/// A tree of bounding boxes. Node n covers a range of the triangles, and nodes 2n and 2n + 1 its halves.
class TriangleTree {
 public:
  explicit TriangleTree(std::vector<Triangle> all);

  struct Nearest {
    float squared_distance = std::numeric_limits<float>::max();
    size_t triangle = 0;
  };

  /// It stops at the first that is within `enough`, which is squared. With `facing`, those that face away are passed
  /// over.
  Nearest nearest(const glm::vec3& point, float enough = 0, const glm::vec3& facing = glm::vec3(0)) const;

  struct Crossing {
    float along = 0;
    float facing = 0;  ///< The cosine between the line and the triangle's normal.
    size_t triangle = 0;
  };

  /// Where a line crosses triangles, between those distances from `origin`, in order. `direction` is of unit length.
  std::vector<Crossing> crossings(const glm::vec3& origin, const glm::vec3& direction, float from, float to) const;

  std::vector<Triangle> triangles;

 private:
  struct Range {
    size_t node = 1;
    size_t first = 0;
    size_t end = 0;

    bool is_leaf() const { return end - first <= leaf_triangles; }
    Range lower() const { return {2 * node, first, (first + end) / 2}; }
    Range upper() const { return {2 * node + 1, (first + end) / 2, end}; }
  };
  struct Entry {
    glm::vec3 low;
    glm::vec3 high;
    uint32_t triangle = 0;
  };
  struct Query {
    glm::vec3 point;
    float enough = 0;
    glm::vec3 facing;
    Nearest best;
  };

  static constexpr size_t leaf_triangles = 8;

  void build(const Range& range);
  float squared_gap(size_t node, const glm::vec3& point) const;
  void search(const Range& range, Query& query) const;

  std::vector<Entry> entries_;
  std::vector<std::pair<glm::vec3, glm::vec3>> boxes_;
};

}  // namespace bakewell
