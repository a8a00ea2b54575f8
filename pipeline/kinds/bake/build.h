#pragma once

#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "kinds/bake/spec.h"
#include "manifest/project.h"

namespace bakewell {

void build_bake(Build& build, const Declared<BakeSpec>& bake, Asset& asset);

/// The ground that it will survey, given a settled world.
std::vector<Box> ground_under_bake(Build& build, const BakeSpec& bake);

}  // namespace bakewell
