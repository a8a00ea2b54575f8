#pragma once

#include <string>

#include "geometry/meshes/model.h"

namespace bakewell {

struct RootTurn {
  std::string root;
  /// About the model's up axis, full turns included. Positive is anticlockwise seen from above.
  double yaw_deg = 0;
};

RootTurn measure_root_yaw(const Model& model, const Animation& clip);

/// Turns the root back, key by key, so that it keeps its first heading. Its tilt and its path are kept.
void strip_root_yaw(const Model& model, Animation& clip);

}  // namespace bakewell
