#pragma once

#include "kinds/package/facts.h"
#include "kinds/package/games/game.h"
#include "manifest/project.h"

namespace bakewell {

/// Fills in its `readings`. Where a kept graph is loading the project, it opens only the files near one that has
/// changed.
void read_game_files(const Project& project, Game& game);

struct GameFileInPlace {
  GameEngine engine = GameEngine::unity;
  std::string game_folder;
  GameFile file;
};

/// Those readings have no lines, so it reads the file again.
void find_lines(const std::string& root, const GameFileInPlace& place, std::vector<BrokenReference>& broken);

}  // namespace bakewell
