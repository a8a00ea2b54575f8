#include <map>

#include "core/groups.h"
#include "formats/model_files.h"
#include "formats/picture_facts.h"
#include "formats/road_locks.h"
#include "kinds/package/games/listing.h"
#include "kinds/package/games/spec.h"
#include "manifest/baseline.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {
namespace {

/// Scripts are used by the names of their classes, and add-ons find their own files. So neither is ever unused.
bool is_godot_content(const GameFile& file) {
  static const Names endings = split(
      ".anim .atlastex .escn .gdshader .material .mesh .mp3 .ogg .ogv .otf .res .scn .shader .shape .stylebox .svg "
      ".theme "
      ".tres .tscn .ttf .wav",
      ' ');
  return file.sidecar.ends_with(".import") || contains(endings, extension_of(file.path)) || is_model_file(file.path) ||
         is_image_file(file.path);
}

/// The engine looks for these by their names, unless `project.godot` gives others.
bool is_godot_default(const std::string& path_in_game) { return path_in_game == "default_bus_layout.tres"; }

/// A baseline quotes broken references, which are not to count as uses.
bool is_own_file_of(const Project& project, const std::string& path) {
  return path == project_file || path == baseline_file || path == locks_file ||
         contains(project.manifest_files, path) || contains(project.rules_files, path);
}

}  // namespace

Game list_godot_game(const Project& project, const std::string& folder) {
  Game game{GameEngine::godot, folder};
  Listing listing = list_tree(project.root, folder, [&](const std::string& inner) {
    const auto holds = [&](const char* name) { return is_file(join_path(project.root, join_path(inner, name))); };
    return inner != project.output && !holds(".gdignore") && !holds(godot_project_file);
  });
  game.unseen_folders = std::move(listing.unseen);
  std::map<std::string, GameFile> files;
  for (const std::string& path : listing.files) {
    if (!path.ends_with(".import") && !path.ends_with(".uid")) {
      files[path] = {path};
    } else {
      // It sorts after the file that it belongs to.
      const std::string owner = without_extension(path);
      files.try_emplace(owner, GameFile{.path = owner, .is_there = false}).first->second.sidecar = path;
    }
  }
  for (auto& [path, file] : files) {
    const std::string path_in_game = folder.empty() ? path : path.substr(folder.size() + 1);
    file.is_root = !is_godot_content(file) || is_within(path_in_game, "addons") || is_godot_default(path_in_game);
    if (!is_own_file_of(project, path)) game.files.push_back(std::move(file));
  }
  return game;
}

}  // namespace bakewell
