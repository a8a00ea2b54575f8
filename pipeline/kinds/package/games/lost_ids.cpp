#include "kinds/package/games/lost_ids.h"

#include "core/groups.h"
#include "formats/links/godot_links.h"
#include "formats/links/unity_links.h"
#include "vcs/git.h"

namespace bakewell {

LostIds ids_lost_since_commit(const Project& project, const Game& game) {
  if (project.base_commit.empty()) return {};
  const bool is_unity = game.engine == GameEngine::unity;
  const Names patterns =
      is_unity ? Names{"*.meta", "*Packages/manifest.json"} : Names{"*.import", "*.uid", "*.tscn", "*.tres"};
  LostIds lost;
  for (const auto& [path, lines] :
       lines_removed_since_commit(project.checkout, project.base_commit, patterns, project.is_of_index())) {
    if (path == join_path(game.folder, "Packages/manifest.json")) lost.have_packages_changed = true;
    const bool is_sidecar = contains(Names{".meta", ".import", ".uid"}, extension_of(path));
    for (const std::string& line : lines) {
      const std::string id = is_unity ? unity_guid_on(line) : godot_uid_on(line);
      if (!id.empty()) lost.former_paths[id] = is_sidecar ? without_extension(path) : path;
    }
  }
  return lost;
}

Names files_lost_since_commit(const Project& project) {
  if (project.base_commit.empty()) return {};
  return files_deleted_since_commit(project.checkout, project.base_commit, project.is_of_index());
}

}  // namespace bakewell
