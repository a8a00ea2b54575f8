#pragma once

#include <vector>

#include "core/geometry.h"

namespace bakewell {

/// One of several machines that split a build. Each works out the same split from the same sources.
struct Shard {
  struct Work {
    double cost = 0;
    Vec2 at;
  };

  int index = 0;  ///< From 0.
  int count = 1;

  /// Whether each item is this shard's, when the costliest are dealt first to whichever shard has least.
  std::vector<bool> share_by_cost(const std::vector<double>& costs) const;
  /// The same, when the map is cut into areas of equal cost.
  std::vector<bool> share_by_area(const std::vector<Work>& work) const;
  /// For work that every shard needs all of: its own part first, then the others' from their far ends. Shards that run
  /// together then find most of the rest in the cache, and none ever waits for another.
  std::vector<size_t> own_part_first(size_t items) const;
};

}  // namespace bakewell
