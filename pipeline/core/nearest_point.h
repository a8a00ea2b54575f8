#pragma once

#include <utility>
#include <vector>

#include "core/geometry.h"

namespace bakewell {

/// Finds the nearest of the points along a path: a bounding volume hierarchy over runs of them.
class NearestPoint {
 public:
  /// There must be at least one.
  explicit NearestPoint(std::vector<Vec2> points);

  /// Of those that are equally near, the first.
  size_t index_for(Vec2 place) const;

 private:
  /// Node `n` has the children `2n` and `2n + 1`, and the points from `first` up to `end`.
  struct Run {
    size_t node = 1;
    size_t first = 0;
    size_t end = 0;

    std::pair<Run, Run> halves() const {
      return {{2 * node, first, (first + end) / 2}, {2 * node + 1, (first + end) / 2, end}};
    }
  };

  Box enclose(const Run& run);
  void search(const Run& run, Vec2 place, std::pair<double, size_t>& nearest) const;

  std::vector<Vec2> points_;
  std::vector<Box> boxes_;
};

}  // namespace bakewell
