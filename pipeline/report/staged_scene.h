#pragma once

#include <limits>
#include <vector>

#include "geometry/raster/rasteriser.h"
#include "report/preview.h"

namespace bakewell {

/// A preview's parts, once for each instance, in glTF's axes about the middle of its area.
struct StagedScene {
  struct Item {
    const Part* part = nullptr;
    glm::mat4 matrix;
  };

  explicit StagedScene(const Preview& preview);

  /// Each item under its number, with both sides of every face.
  Rasteriser drawn_from(const View& view) const;

  std::vector<Item> items;
  Materials materials;
  float lowest_y = std::numeric_limits<float>::max();
  float highest_y = std::numeric_limits<float>::lowest();
};

}  // namespace bakewell
