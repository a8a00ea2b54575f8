#pragma once

#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "kinds/placement/spec.h"
#include "manifest/project.h"

namespace bakewell {

void build_placement(Build& build, const Declared<PlacementSpec>& placement, Asset& asset);

std::vector<Box> ground_of_placement(Build& build, const Declared<PlacementSpec>& placement);

}  // namespace bakewell
