#pragma once

#include <string>

#include "core/ids.h"

namespace bakewell {

inline constexpr IdKind clip_id("clip");

enum class RootYaw { report, strip, keep };

struct ClipSpec {
  std::string source;
  std::string name;
  RootYaw root_yaw = RootYaw::report;
};

}  // namespace bakewell
