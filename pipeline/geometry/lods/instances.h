#pragma once

#include <cstdint>
#include <vector>
#include "geometry/meshes/model.h"

namespace bakewell {

/// A model's level 0, with each mesh that stands on several nodes taken once, so that its levels are shared too.
class Instances {
 public:
  explicit Instances(const Model& model);

  /// Of each set of instances, the largest.
  const std::vector<Part>& parts() const { return parts_; }
  /// How many times each of those is drawn.
  size_t copy_count(size_t part) const { return copies_[part].size(); }
  /// For each vertex of those parts in turn, whether it must stay, as an instance meets another mesh there.
  /// Empty if there are no instances.
  const std::vector<uint8_t>& locks() const { return locks_; }

  /// Copies of a level of one of those parts, one for each node that it stands on.
  std::vector<Part> copies(size_t part, Part level) const;

 private:
  /// What may differ between instances.
  struct Copy {
    int node = 0;
    int material = 0;
  };

  void lock_joins(const Model& model);

  std::vector<Part> parts_;
  std::vector<std::vector<Copy>> copies_;
  std::vector<uint8_t> locks_;
};

}  // namespace bakewell
