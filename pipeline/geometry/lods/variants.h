#pragma once

#include <map>
#include <string>
#include <utility>
#include "geometry/meshes/shape.h"

namespace bakewell {

/// The parts of a model that are alternatives, and lie at one place. Drawn together they would show through each other
/// at random, so each is given a layer of its own. Every other part is in all layers.
class Variants {
 public:
  /// `model` must outlive it.
  explicit Variants(const Model& model);

  size_t layer_count() const { return layer_count_; }
  /// Keeps those of a LOD's parts that are in that layer.
  Shape in_layer(Shape shape, size_t layer) const;

 private:
  const Model& model_;
  size_t layer_count_ = 1;
  // With its material. An authored LOD has nodes of its own, and is known by their names.
  std::map<std::pair<int, int>, size_t> layers_by_node_;
  std::map<std::pair<std::string, int>, size_t> layers_by_name_;
};

}  // namespace bakewell
