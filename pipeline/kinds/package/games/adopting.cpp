#include "kinds/package/games/adopting.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/json_fwd.h"
#include "kinds/package/games/spec.h"
#include "os/files.h"
#include "os/listing.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

bool is_unity_project(const Project& project, const std::string& folder) {
  const std::string whole = join_path(project.root, folder);
  if (!is_folder(whole + "/Assets")) return false;
  return is_folder(whole + "/ProjectSettings") || !glob_files(whole, "Assets/*.meta").empty();
}

bool is_godot_project(const Project& project, const std::string& folder) {
  return is_file(join_path(project.root, join_path(folder, godot_project_file)));
}

/// It does not look inside one that it has found. The project's own folder is the empty path.
Names game_folders(const Project& project, bool (*is_game)(const Project&, const std::string&)) {
  if (is_game(project, "")) return {""};
  Names folders;
  list_tree(project.root, "", [&](const std::string& folder) {
    if (is_ignored_folder(project, folder) || is_file(join_path(project.root, join_path(folder, project_file))))
      return false;
    if (!is_game(project, folder)) return true;
    folders.push_back(folder);
    return false;
  });
  std::sort(folders.begin(), folders.end());
  return folders;
}

template <class Spec>
void adopt_folders(NewProject& project, const char* section, const char* noun, Names folders) {
  for (const auto& game : project.build.project().declared<Spec>()) std::erase(folders, game.spec.folder);
  for (const std::string& folder : folders) {
    project.add_entry(section, folder.empty() ? "game" : folder,
                      fmt::format(" {{project: {}}}\n", json_quoted(folder.empty() ? "." : folder)));
  }
  project.count(folders.size(), noun);
}

}  // namespace

Names folders_made_by_unity(const Project& project) {
  Names folders;
  for (const std::string& game : game_folders(project, is_unity_project)) {
    for (const char* name : {"Library", "Logs", "Temp", "UserSettings", "obj"})
      folders.push_back(join_path(game, name));
  }
  return folders;
}

void adopt_games(NewProject& project) {
  const Project& known = project.build.project();
  adopt_folders<UnitySpec>(project, "unity", "Unity project", game_folders(known, is_unity_project));
  adopt_folders<GodotSpec>(project, "godot", "Godot project", game_folders(known, is_godot_project));
}

}  // namespace bakewell
