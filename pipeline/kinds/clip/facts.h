#pragma once

#include "geometry/meshes/root_yaw.h"
#include "kinds/clip/spec.h"

namespace bakewell {

struct ClipFacts {
  RootTurn turn;  ///< In its source.
  RootYaw root_yaw = RootYaw::report;
};

}  // namespace bakewell
