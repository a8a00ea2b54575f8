#pragma once

#include <optional>

#include "assets/build.h"
#include "kinds/package/games/library.h"

namespace bakewell {

/// What there is to judge of one of Unity's or Godot's images.
struct GameTexture {
  ImportedTexture import;
  bool is_only_named = false;  ///< As a normal map. Its pixels must bear that out.
  Names opaque_users;          ///< If no other file uses it, and the engine would pay for an alpha channel.
};

/// Nothing for a file that is no texture, or whose use is not known.
std::optional<GameTexture> texture_to_judge(const Project& project, const ResolvedGame& game, size_t file);

void check_game_texture(Build& build, const Subject& subject, const GameTexture& texture);

/// By its name and its texture group, as what a material does with it is not in any header.
ImportedTexture import_of_package(const std::string& path, const PackagedTexture& packaged);

}  // namespace bakewell
