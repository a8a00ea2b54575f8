#pragma once

#include <vector>

#include "steps/build.h"
#include "steps/terrain.h"
#include "validators/terrain/rules.h"

namespace bakewell {

/// The tiles that no landscape owns, grouped by the parent that they lost. It reads no heights.
std::vector<OrphanGroup> find_orphans(const Project& project);

/// Reports them, with where they lie against the real ground.
void check_orphans(Build& build, const Terrain& terrain);

}  // namespace bakewell
