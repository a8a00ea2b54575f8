#include "kinds/package/games/lost_ids.h"

#include <algorithm>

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

/// False where the hook knows that the commit has no file that is like any of those.
bool may_have_changed(const ProjectSettings& project, const Names& patterns) {
  if (!project.index_changes) return true;
  const Names& files = project.index_changes->committed;
  return std::any_of(files.begin(), files.end(), [&](const std::string& file) {
    return std::any_of(patterns.begin(), patterns.end(), [&](const auto& like) { return name_matches(like, file); });
  });
}

bool has_untracked_assets(const IndexChanges& changes, const std::string& game) {
  return std::any_of(changes.untracked.begin(), changes.untracked.end(), [&](const std::string& path) {
    const auto holds_it = [&](const char* folder) { return is_within(path, join_path(game, folder)); };
    return path.ends_with(".meta") || holds_it("Assets") || holds_it("Packages");
  });
}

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

std::string id_on(const std::string& line, const std::string& path, GameEngine engine) {
  if (engine == GameEngine::unity) return unity_guid_on(line);
  return path.ends_with(".gd") ? godot_class_on(line) : godot_uid_on(line);
}

LostIds ask_git_for_lost_ids(const ProjectSettings& project, const GamePlace& game) {
  const bool is_unity = game.engine == GameEngine::unity;
  const Names patterns =
      is_unity ? Names{"*.meta", "*Packages/manifest.json"} : Names{"*.import", "*.uid", "*.tscn", "*.tres", "*.gd"};
  LostIds lost;
  std::map<std::string, Names> removed;
  if (may_have_changed(project, patterns))
    removed = lines_removed_since_commit(project.checkout, project.base_commit, patterns, project.is_of_index());
  for (const auto& [path, lines] : removed) {
    if (path == join_path(game.folder, "Packages/manifest.json")) lost.have_packages_changed = true;
    const bool is_sidecar = contains(Names{".meta", ".import", ".uid"}, extension_of(path));
    for (const std::string& line : lines) {
      const std::string id = id_on(line, path, game.engine);
      if (!id.empty()) lost.former_paths[id] = is_sidecar ? without_extension(path) : path;
    }
  }
  if (is_unity && project.index_changes && has_untracked_assets(*project.index_changes, game.folder))
    add_untracked_guids(project, lost);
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
