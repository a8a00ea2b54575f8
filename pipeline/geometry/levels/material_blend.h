#pragma once

#include <map>
#include <vector>
#include "geometry/levels/simplifier.h"

namespace bakewell {

/// Simplifies across the borders between a node's materials, for a model whose many borders would use up a level's
/// triangles. Each triangle takes the material under its middle.
class MaterialBlend {
 public:
  /// `model` must outlive it.
  explicit MaterialBlend(const Model& model);

  /// Whether any node has parts that can be joined.
  bool has_borders() const { return has_borders_; }
  std::vector<Part> reduced(size_t triangles) const;

 private:
  Model joined(const Model& model);
  void split(const Part& part, std::vector<Part>& parts) const;

  std::map<int, std::vector<const Part*>> parts_on_node_;
  bool has_borders_ = false;
  Simplifier simplifier_;
};

}  // namespace bakewell
