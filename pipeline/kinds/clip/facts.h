#pragma once

#include "geometry/meshes/root_yaw.h"
#include "kinds/clip/spec.h"

namespace bakewell {

struct ClipFacts {
  RootTurn turn;  ///< In its source.
  RootYaw root_yaw = RootYaw::report;
  std::string name;
  double duration_s = 0;
};

}  // namespace bakewell
