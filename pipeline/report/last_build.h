#pragma once

#include <string>
#include <vector>

#include "engine/engine.h"

namespace bakewell {

/// A step of the last build that did anything, kept for the report.
struct RebuiltStep {
  StepRecord step;
  std::string reason;
};

inline constexpr const char* last_build_key = "last build 1";

}  // namespace bakewell
