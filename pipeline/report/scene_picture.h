#pragma once

#include <optional>
#include <string>

#include "report/viewpoint.h"

namespace bakewell {

struct PictureOptions {
  int width = 0;
  int height = 0;
  std::optional<Viewpoint> viewpoint;  ///< Nothing for a plan of the whole area, with north at the top.
  bool is_sketch = false;              ///< With no maps and few shades, so that it packs small.
};

/// A PNG file of the scene in sunlight.
std::string draw_scene(const Preview& preview, const PictureOptions& options);

}  // namespace bakewell
