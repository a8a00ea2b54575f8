#include "kinds/package/games/lost_ids.h"

#include "assets/build.h"
#include "core/groups.h"
#include "formats/links/godot_links.h"
#include "formats/links/unity_links.h"
#include "os/files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

struct GamePlace {
  GameEngine engine = GameEngine::unity;
  std::string folder;
};

/// For the hook: those of the .meta files on disk that git was not told of.
void add_untracked_guids(const ProjectSettings& project, LostIds& lost) {
  const ObservingLooks unobserved(nullptr);
  for (const std::string& path : untracked_files(project.checkout, "*.meta")) {
    try {
      const std::string bytes = read_file(join_path(project.checkout, path), most_yaml_bytes).value_or("");
      lost.former_paths.emplace(read_unity_meta(bytes).links.id, without_extension(path));
    } catch (const FormatError&) {
      // It is no part of the commit.
    }
  }
}

LostIds ask_git_for_lost_ids(const ProjectSettings& project, const GamePlace& game) {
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
  if (is_unity && project.is_of_index()) add_untracked_guids(project, lost);
  return lost;
}

Names ask_git_for_lost_files(const ProjectSettings& project) {
  return files_deleted_since_commit(project.checkout, project.base_commit, project.is_of_index());
}

// A commit changes git's answers, and no file. So every run asks again, and loads the project only if they differ.

LostIds keep_lost_ids(Build& build, const GamePlace& game) {
  distrust_looks();
  return ask_git_for_lost_ids(build.settings, game);
}

Names keep_lost_files(Build& build, const NoKey& /*key*/) {
  distrust_looks();
  return ask_git_for_lost_files(build.settings);
}

const KeptUnit lost_ids_unit("lost ids", keep_lost_ids, KeptUnitRank::first);
const KeptUnit lost_files_unit("lost files", keep_lost_files, KeptUnitRank::first);

}  // namespace

LostIds ids_lost_since_commit(const Project& project, const Game& game) {
  if (project.base_commit.empty()) return {};
  Build* const build = project.contents.get<LoadingRun>().build;
  const GamePlace place{game.engine, game.folder};
  return build != nullptr ? build->get(lost_ids_unit, place) : ask_git_for_lost_ids(project, place);
}

Names files_lost_since_commit(const Project& project) {
  if (project.base_commit.empty()) return {};
  Build* const build = project.contents.get<LoadingRun>().build;
  return build != nullptr ? build->get(lost_files_unit, {}) : ask_git_for_lost_files(project);
}

}  // namespace bakewell
