#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/road/spec.h"

namespace bakewell {

/// The manifests' roads and those of their networks' files, sorted by name.
std::vector<Declared<RoadSpec>> gather_roads(Build& build);

}  // namespace bakewell
