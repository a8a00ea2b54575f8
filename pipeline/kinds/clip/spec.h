#pragma once

#include <string>

#include "core/ids.h"
#include "core/text.h"

namespace bakewell {

inline constexpr IdKind clip_id("clip");

enum class RootYaw { report, strip, keep };

struct ClipSpec {
  std::string source;
  std::string name;
  RootYaw root_yaw = RootYaw::report;
  Names exclude;  ///< Empty once wildcards are expanded.
};

}  // namespace bakewell
