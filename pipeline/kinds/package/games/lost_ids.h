#pragma once

#include <map>
#include <string>

#include "kinds/package/games/game.h"
#include "manifest/project.h"

namespace bakewell {

/// An id that no file has may be in a package that is not on disk. But not if the last commit had it in a file.
struct LostIds {
  std::map<std::string, std::string> former_paths;  ///< By id. It may hold ids that have only moved.
  bool have_packages_changed = false;               ///< So a package may have taken the files' place.
};

/// Since the project's `base_commit`. None outside a git repository.
LostIds ids_lost_since_commit(const Project& project, const Game& game);

/// Likewise. They are sorted.
Names files_lost_since_commit(const Project& project);

}  // namespace bakewell
