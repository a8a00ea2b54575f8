#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/landscape/facts.h"
#include "world/terrain.h"

namespace bakewell {

/// The tiles that no landscape owns, grouped by the parent that they lost. It reads no heights.
std::vector<OrphanGroup> find_orphans(const Project& project);

/// Reports them, with where they lie against the real ground.
void check_orphans(Build& build, const Terrain& terrain);

}  // namespace bakewell
