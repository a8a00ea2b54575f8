#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include <vector>
#include "geometry/meshes/shape.h"

namespace bakewell {

float squared_distance(const Triangle& triangle, const glm::vec3& point);

/// A linear bounding volume hierarchy: Lauterbach and others, "Fast BVH Construction on GPUs", 2009. The triangles are
/// sorted along a Morton curve, and each node is split where the highest bit of their codes changes.
class Bvh {
 public:
  explicit Bvh(std::vector<Triangle> all);

  struct Nearest {
    float squared_distance = std::numeric_limits<float>::max();
    size_t triangle = 0;
    size_t leaf = 0;
  };

  /// It stops at the first that is within `enough`, which is squared. `hint` is the `leaf` found for a point near by.
  Nearest nearest(const glm::vec3& point, float enough = 0, size_t hint = 0) const;

  /// The lowest and the highest corner. It must have triangles.
  std::pair<glm::vec3, glm::vec3> bounds() const { return {nodes_.front().low, nodes_.front().high}; }

  /// The triangles that reach within that distance of a point.
  std::vector<size_t> within(const glm::vec3& point, float distance) const;

  struct Crossing {
    float along = 0;
    float facing = 0;  ///< The cosine between the line and the triangle's normal.
    size_t triangle = 0;
  };

  /// Where a line crosses triangles, between those distances from `origin`, in order. `direction` is of unit length.
  std::vector<Crossing> crossings(const glm::vec3& origin, const glm::vec3& direction, float from, float to) const;
  /// The last of those.
  std::optional<Crossing> last_crossing(const glm::vec3& origin, const glm::vec3& direction, float from,
                                        float to) const;

  /// Whether there is any. It stops at the first that it finds.
  bool is_crossed(const glm::vec3& origin, const glm::vec3& direction, float from, float to) const;

  std::vector<Triangle> triangles;

 private:
  struct Node {
    glm::vec3 low;
    glm::vec3 high;
    uint32_t first = 0;  ///< In a leaf, its first entry. Otherwise the first of its two children.
    uint32_t count = 0;  ///< Of its entries. 0 unless it is a leaf.
  };
  struct Entry {
    uint32_t code = 0;
    uint32_t triangle = 0;
  };

  void sort_entries(size_t first, size_t end);
  void build(size_t node, size_t first, size_t end);
  /// Improves on `best`, until that is within `enough`.
  void search(size_t root, const glm::vec3& point, float enough, Nearest& best) const;
  void search_leaf(size_t leaf, const glm::vec3& point, float enough, Nearest& best) const;
  /// Visits each triangle under `root` whose leaf's box `meets` takes, for as long as `visit` returns true. Returns
  /// whether it always did.
  template <class Meets, class Visit>
  bool for_each_in(size_t root, const Meets& meets, const Visit& visit) const;
  template <class Visit>
  bool for_each_crossing(const glm::vec3& origin, const glm::vec3& direction, float from, float to,
                         const Visit& visit) const;

  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
};

}  // namespace bakewell
