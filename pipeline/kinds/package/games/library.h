#pragma once

#include <vector>

#include "kinds/package/games/game.h"
#include "kinds/package/games/resolving.h"
#include "kinds/package/spec.h"
#include "manifest/project.h"

namespace bakewell {

struct ResolvedGame : Game {
  std::vector<ResolvedFile> resolved;  ///< One for each file. Unreal's hold only their broken references.
};

/// Empty before the project's wildcards are expanded.
const std::vector<ResolvedGame>& games_of(const Project& project);

/// Lists, reads and resolves the games that the project declares. Its Unreal packages must be loaded.
void load_games(Project& project);

inline AssetId id_of_game_file(const std::string& path) { return package_id(path); }

}  // namespace bakewell
