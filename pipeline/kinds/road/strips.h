#pragma once

#include "geometry/roads/plan/standards.h"
#include "manifest/setting.h"

namespace bakewell {

/// Reads a type's `strips`, and then lays `width`, `side` and `side_width` over them.
void read_cross_section(Settings& keys, RoadType& type);

}  // namespace bakewell
