#include "kinds/package/games/library.h"

#include <memory>
#include <set>

#include "kinds/package/games/listing.h"
#include "kinds/package/games/reading.h"
#include "kinds/package/games/spec.h"
#include "kinds/package/references.h"
#include "os/files.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

using SharedGames = std::shared_ptr<const std::vector<ResolvedGame>>;

/// A game in the project's own folder needs no entry.
bool has_own(const Project& project, const std::string& path) {
  return is_file(join_path(project.root, path)) && !is_ignored(project, path);
}

std::vector<ResolvedFile> resolve_package_links(const PackageLibrary& library, const Game& game) {
  std::vector<ResolvedFile> resolved(game.files.size());
  for (size_t file = 0; file < game.files.size(); ++file) {
    for (const FileLink& link : game.readings[file].own.links) {
      auto broken = fault_of_reference(library, link.path);
      if (!broken) continue;
      if (link.noun == "a map" && broken->kind == BrokenReference::Kind::missing)
        broken->file = without_extension(broken->file) + ".umap";
      broken->where = {game.files[file].path};
      broken->is_optional = link.need != FileLink::Need::required;
      resolved[file].broken.push_back(std::move(*broken));
    }
  }
  return resolved;
}

}  // namespace

const std::vector<ResolvedGame>& games_of(const Project& project) {
  static const std::vector<ResolvedGame> none;
  const SharedGames& games = project.contents.get<SharedGames>();
  return games ? *games : none;
}

void load_games(Project& project) {
  std::vector<ResolvedGame> games;
  // A folder that is declared twice is a mistake, which is reported later.
  std::set<std::string> folders;
  for (const auto& entry : project.declared<UnitySpec>()) {
    if (folders.insert(entry.spec.folder).second) games.push_back({list_unity_game(project, entry.spec.folder)});
  }
  for (const auto& entry : project.declared<GodotSpec>()) {
    if (folders.insert(entry.spec.folder).second) games.push_back({list_godot_game(project, entry.spec.folder)});
  }
  if (has_own(project, "ProjectSettings/ProjectVersion.txt") && folders.insert("").second)
    games.push_back({list_unity_game(project, "")});
  if (has_own(project, godot_project_file) && folders.insert("").second)
    games.push_back({list_godot_game(project, "")});
  for (const auto& mount : project.declared<MountSpec>()) {
    if (folders.insert(folder_of(mount.spec.content)).second)
      games.push_back({list_unreal_game(project, mount.spec.content)});
  }
  for (ResolvedGame& game : games) {
    read_game_files(project, game);
    game.resolved = game.engine == GameEngine::unreal ? resolve_package_links(PackageLibrary::of(project), game)
                                                      : resolve_links(project, game);
  }
  if (!games.empty())
    project.contents.edit<SharedGames>() = std::make_shared<const std::vector<ResolvedGame>>(std::move(games));
}

}  // namespace bakewell
