#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/landscape/facts.h"
#include "world/terrain.h"

namespace bakewell {

struct Orphans {
  std::vector<OrphanGroup> groups;  ///< By the parent that they lost.
  Names unseen_folders;             ///< Those that could not be searched.
  Names lent;                       ///< Tiles that only another project uses.
};

/// Every file that each landscape names.
std::vector<Inputs> landscape_sources(const Project& project);

/// The tiles that nothing uses. It reads no heights. The build's tasks must be over.
Orphans find_orphans(const Build& build);

/// Reports them, with where they lie against the real ground.
void check_orphans(Build& build);

}  // namespace bakewell
