#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "kinds/package/facts.h"
#include "kinds/package/games/reading.h"
#include "kinds/package/games/textures.h"

namespace bakewell {

/// All that the task of one of a game's files needs, so that it runs again only if that differs.
struct GameFileEntry {
  std::optional<GameFileInPlace> place;  ///< Only of one with broken references.
  std::optional<SourceFault> fault;
  std::optional<MissingMeta> missing_meta;
  std::optional<RepeatedId> repeated_id;
  std::vector<BrokenReference> broken;
  std::optional<GameTexture> texture;
};

/// `to_entry` gives the bytes that a declaration is to hold.
void declare_game_files(const Project& project, const std::function<std::string(GameFileEntry)>& to_entry,
                        std::vector<Declaration>& declarations);

void check_game_file(Build& build, GameFileEntry entry, Asset& asset);

/// What is wrong with a game's folder, and with no one file. It also keeps Godot out of the output folder.
void check_game_folders(Build& build);

/// How many files were checked, and what was not seen.
Names remarks_on_games(const Build& build);

}  // namespace bakewell
