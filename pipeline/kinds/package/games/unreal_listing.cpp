#include "core/groups.h"
#include "kinds/package/games/listing.h"
#include "os/listing.h"

namespace bakewell {

Game list_unreal_game(const Project& project, const std::string& content) {
  Game game{GameEngine::unreal, folder_of(content)};
  Names paths = glob_files(project.root, join_path(game.folder, "Config/**/*.ini"));
  // The editor's own settings keep the names of a template's maps for ever, and no game reads them.
  std::erase_if(paths, [](const std::string& path) { return file_name_of(path).find("Editor") != std::string::npos; });
  append(paths, glob_files(project.root, join_path(game.folder, "Source/**/*.{cpp,h}")));
  sort_unique(paths);
  for (const std::string& path : paths) game.files.push_back({.path = path, .is_root = true});
  return game;
}

}  // namespace bakewell
