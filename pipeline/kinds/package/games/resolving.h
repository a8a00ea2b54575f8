#pragma once

#include <vector>

#include "kinds/package/facts.h"
#include "kinds/package/games/game.h"
#include "manifest/project.h"

namespace bakewell {

/// Where the links of one file lead. Files are numbered as their game has them.
struct ResolvedFile {
  std::vector<int> loads;
  std::vector<int> may_load;
  std::vector<int> might_name;  ///< In a path that is made at run time.
  std::vector<BrokenReference> broken;
  std::optional<RepeatedId> repeated_id;
  Names unseen_ids;                        ///< That no file has, and that may be in what Bakewell cannot see.
  std::vector<TextureUser> texture_users;  ///< The first in each role, if it is a texture.
};

/// One for each file of a Unity or Godot game.
std::vector<ResolvedFile> resolve_links(const Project& project, const Game& game);

}  // namespace bakewell
