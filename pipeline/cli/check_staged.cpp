#include "cli/check_staged.h"

#include <algorithm>

#include "core/groups.h"
#include "driver/changes.h"
#include "driver/publishing.h"
#include "driver/selection.h"
#include "driver/unfetched.h"
#include "loading/load_project.h"
#include "manifest/baseline.h"
#include "manifest/mistake.h"
#include "os/files.h"
#include "os/real_files.h"
#include "sources/files_in_use.h"
#include "vcs/git.h"
#include "vcs/mirror.h"
#include "vcs/mirror_folder.h"

namespace bakewell {
namespace {

/// The scripts and inputs that the project's checks name.
Names files_of_checks(const Project& project) {
  Names files;
  for (const auto& [id, check] : project.rules.checks) {
    for (const std::string& pattern : input_patterns(project, check))
      append(files, files_of_pattern(project.root, pattern));
  }
  return files;
}

/// Python follows a script's link, and would then import the modules that are beside it on disk.
void copy_linked_programs(const Project& project, const std::string& mirror) {
  const auto is_in_mirror = [real_mirror = real_path(mirror)](const std::string& path) {
    return is_within(real_path(path), real_mirror);
  };
  for (const std::string& file : files_of_checks(project)) {
    const std::string path = join_path(project.root, file);
    // In a folder that is linked whole, all is as the index has it, and is the user's own.
    if (!is_in_mirror(folder_of(path)) || is_in_mirror(path) || !stamp_of(path)) continue;
    const std::string original = real_path(path);
    remove_file(path);
    copy_file(original, path);
  }
}

/// Nothing can be judged without the project's own files, so those must be fetched.
void ask_for_own_files(const Project& project, const Names& unfetched, Findings& mistakes) {
  if (unfetched.empty()) return;
  Names files = files_of_checks(project);
  for (const Finding& mistake : mistakes) files.push_back(mistake.subject.where.file);
  sort_unique(files);
  Findings requests;
  for (const std::string& file : files) {
    if (!std::binary_search(unfetched.begin(), unfetched.end(), file)) continue;
    requests.push_back(file_mistake({file}, "Commits are judged by it, and this partial clone has not fetched it.",
                                    "Add it, or its folder, with `git sparse-checkout add`."));
  }
  if (!requests.empty()) mistakes = std::move(requests);
}

Names remarks_on_index(const Session& session, const Mirror& mirror, const std::set<AssetId>& unjudged) {
  Names remarks;
  if (!mirror.absent_submodules.empty())
    remarks.push_back("These submodules were not looked at, until you run `git submodule update --init`: " +
                      listed(mirror.absent_submodules) + ".");
  if (!unjudged.empty())
    remarks.push_back(
        "These were not judged in full, as this partial clone has not fetched files that they may need: " +
        listed(texts_of(AssetIds(unjudged.begin(), unjudged.end())), 5) + ".");
  const auto is_of_absent_file = [](const Finding& finding) {
    return entry_of(finding.rule).topic == RuleEntry::Topic::absent_file;
  };
  const Findings findings = session.findings();
  if (std::any_of(findings.begin(), findings.end(), is_of_absent_file))
    remarks.emplace_back("This judges git's index. A file that is on disk counts as missing until you `git add` it.");
  return remarks;
}

/// Whether the report can keep to what the commit affects. Any other file could affect anything, even by its absence.
bool has_known_reach(const Mirror& mirror) {
  const auto is_missed_by_declaration = [](const std::string& path) {
    return reach_of_file(path) == SourceFormat::Reach::declarations_even_once_deleted;
  };
  return mirror.staged_is_all && !(mirror.staged.empty() && mirror.deleted.empty()) &&
         std::all_of(mirror.staged.begin(), mirror.staged.end(), is_found_only_by_declaration) &&
         std::all_of(mirror.deleted.begin(), mirror.deleted.end(), is_missed_by_declaration);
}

}  // namespace

std::string find_staged_project_root(const std::string& folder) {
  std::string whole = absolute_path(folder);
  const bool is_left_out =
      is_folder(whole) && !stamp_of(join_path(whole, project_file)) && is_tracked_by_git(whole, project_file);
  return is_left_out ? whole : find_project_root(folder);
}

ExitStatus check_staged(Options options) {
  const std::string root = find_staged_project_root(options.folder);
  const auto repository = find_repository(root);
  if (!repository) throw UsageError("--staged needs a git repository, and this project is not in one");
  const std::string state = prepare_state_folder(state_folder_for(root));
  const FileLock lock(state + "/staged.lock", [] {});
  const std::string tree = staged_tree_folder(state);
  const MirrorRemoval removal{tree};
  const Mirror mirror = mirror_index(*repository, tree);
  const std::string mirrored = normal_path(join_path(tree, relative_path(root, *repository)));
  const auto from_project = [&](Names paths) {
    for (std::string& path : paths) path = relative_path(path, mirrored);
    sort_unique(paths);
    return paths;
  };
  const Names unfetched = from_project(mirror.unfetched);
  options.receipts = Receipts::all;
  options.staged_files = mirror.staged;
  Names committed = mirror.staged;
  append(committed, mirror.deleted);
  if (has_known_reach(mirror)) options.files = committed;
  const auto load_with = [&](const auto& loader, Findings& mistakes) {
    if (!stamp_of(join_path(mirrored, project_file)))
      mistakes.push_back(file_mistake({project_file}, "It has not been added to git.", "Run `git add` on it."));
    Project project = mistakes.empty() ? loader(mirrored, mistakes, state) : Project{};
    ask_for_own_files(project, unfetched, mistakes);
    project.checkout = root;
    project.index_changes = {from_project(committed), from_project(mirror.untracked)};
    copy_linked_programs(project, tree);
    return project;
  };
  options.load = [&](Findings& mistakes) { return load_with(load_project, mistakes); };
  options.load_settings = [&](Findings& mistakes) { return load_with(load_settings, mistakes); };
  options.can_keep_graph = true;
  return report(options, Goal::check, [&](Session& session, Outcome& outcome) {
    // Two assets may want one path. An output folder that git tracks is here only as links, which would all clash.
    if (!is_taken(join_path(mirrored, session.build.settings.output))) plan_publishing(session, false);
    const UnfetchedFiles lacking(session, unfetched, from_project(committed));
    if (!unfetched.empty()) session.is_excused = [lacking](const Finding& finding) { return lacking.excuse(finding); };
    append(outcome.remarks, remarks_on_index(session, mirror, lacking.assets()));
  });
}

}  // namespace bakewell
