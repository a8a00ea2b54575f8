#pragma once

#include <string>

#include "kinds/package/games/game.h"
#include "manifest/project.h"

namespace bakewell {

// Each finds the files that its engine would, and reads none of them.

Game list_unity_game(const Project& project, const std::string& folder);
Game list_godot_game(const Project& project, const std::string& folder);
/// The settings and the sources that lie beside a Content folder.
Game list_unreal_game(const Project& project, const std::string& content);

}  // namespace bakewell
