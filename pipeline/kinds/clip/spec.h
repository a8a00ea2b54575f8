#pragma once

#include <set>
#include <string>

#include "core/ids.h"
#include "core/text.h"
#include "kinds/mesh/spec.h"

namespace bakewell {

inline constexpr IdKind clip_id("clip");

struct ClipSpec {
  std::string source;
  std::string name;
  RootYaw root_yaw = RootYaw::report;
  Names exclude;  ///< Empty once wildcards are expanded.
};

/// The names of the clips that some character lists, in `Project::contents`.
struct PlayedClips {
  std::set<std::string> names;
};

}  // namespace bakewell
