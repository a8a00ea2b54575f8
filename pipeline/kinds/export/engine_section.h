#pragma once

#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

/// A manifest's `engine`.
void read_engine_section(const Setting& section, Project& project);

}  // namespace bakewell
