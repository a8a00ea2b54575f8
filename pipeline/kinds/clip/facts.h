#pragma once

#include "core/hash.h"
#include "geometry/characters/clip_fit.h"
#include "kinds/clip/spec.h"

namespace bakewell {

struct ClipFacts {
  Motion motion;  ///< In its source.
  RootYaw root_yaw = RootYaw::report;
  std::string mesh;  ///< The one that keeps it, if it is not declared.
  // These two are only of a declared one.
  ClipRig rig;
  Hash model;  ///< The blob of its nodes, with it as their one clip.
};

/// Facts of a clip on the body that plays it.
struct PlayedClip {
  std::string clip;
  std::string body;
  ClipFit fit;
  enum class Link {
    listed,   ///< The body's character lists it.
    kept,     ///< It is in the body's own file.
    nearest,  ///< No character lists it and no body fits it, but this one comes nearest.
  };
  Link link = Link::listed;
};

}  // namespace bakewell
