#pragma once

#include "kinds/package/games/game.h"
#include "manifest/project.h"

namespace bakewell {

/// Fills in its `readings`. Where a kept graph is loading the project, it opens only the files near one that has
/// changed.
void read_game_files(const Project& project, Game& game);

}  // namespace bakewell
