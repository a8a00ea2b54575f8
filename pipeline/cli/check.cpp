#include <algorithm>

#include "assets/asset_kind.h"
#include "assets/files_in_use.h"
#include "cli/commands.h"
#include "cli/file_list.h"
#include "core/encoding.h"
#include "core/groups.h"
#include "driver/changes.h"
#include "driver/load_project.h"
#include "driver/publishing.h"
#include "driver/selection.h"
#include "manifest/baseline.h"
#include "manifest/mistake.h"
#include "os/console.h"
#include "os/files.h"
#include "os/real_files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

/// Python follows a script's link, and would then import the modules that are beside it on disk.
void copy_linked_programs(const Project& project, const std::string& mirror) {
  const auto is_in_mirror = [real_mirror = real_path(mirror)](const std::string& path) {
    return is_within(real_path(path), real_mirror);
  };
  for (const auto& [id, check] : project.rules.checks) {
    for (const std::string& pattern : input_patterns(project, check)) {
      for (const std::string& file : files_of_pattern(project.root, pattern)) {
        const std::string path = join_path(project.root, file);
        // In a folder that is linked whole, all is as the index has it, and is the user's own.
        if (!is_in_mirror(folder_of(path)) || is_in_mirror(path) || !stamp_of(path)) continue;
        const std::string original = real_path(path);
        remove_file(path);
        copy_file(original, path);
      }
    }
  }
}

ExitStatus check_staged(Options options) {
  const std::string root = find_project_root(options.folder);
  const auto repository = find_repository(root);
  if (!repository) throw UsageError("--staged needs a git repository, and this project is not in one");
  const std::string state = prepare_state_folder(state_folder_for(root));
  const FileLock lock(state + "/staged.lock", [] {});
  const Mirror mirror = mirror_index(*repository, state + "/staged");
  const Names& staged = options.staged_files = mirror.staged;
  // Any other file could affect anything, even by its absence.
  if (mirror.staged_is_all && !(staged.empty() && mirror.deleted.empty()) &&
      std::all_of(staged.begin(), staged.end(), is_found_only_by_declaration) &&
      std::all_of(mirror.deleted.begin(), mirror.deleted.end(), is_missed_by_declaration))
    append(options.files.emplace(staged), mirror.deleted);
  const std::string mirrored = normal_path(join_path(state + "/staged", relative_path(root, *repository)));
  options.load = [&](Findings& mistakes) {
    if (!stamp_of(join_path(mirrored, project_file)))
      mistakes.push_back(file_mistake({project_file}, "It has not been added to git.", "Run `git add` on it."));
    Project project = mistakes.empty() ? load_project(mirrored, mistakes, state) : Project{};
    project.checkout = root;
    copy_linked_programs(project, state + "/staged");
    return project;
  };
  const ExitStatus status = report(options, Goal::check, [&](Session& session, Outcome& outcome) {
    check_receipts(session.build);
    if (!mirror.absent_submodules.empty())
      outcome.remarks.push_back("These submodules were not looked at, until you run `git submodule update --init`: " +
                                listed(mirror.absent_submodules) + ".");
    const Findings findings = session.build.verdict.findings();
    if (std::any_of(findings.begin(), findings.end(), [](const Finding& finding) {
          return entry_of(finding.rule).topic == RuleEntry::Topic::absent_file;
        })) {
      outcome.remarks.emplace_back(
          "This judges git's index. A file that is on disk counts as missing until you `git add` it.");
    }
  });
  remove_tree(state + "/staged");
  return status;
}

/// Checks models and packages that no project declares.
ExitStatus check_loose_files(Options options) {
  Project project = empty_project(absolute_path(options.folder), "");
  project.content.emplace();
  LooseFiles loose;
  for (const std::string& file : options.targets) loose.files.push_back(project_path(project, options.folder, file));
  if (!options.body.empty()) loose.body = project_path(project, options.folder, options.body);
  with_jobs(options.jobs, [&] {
    for (const AssetKind* kind : all_kinds()) kind->declare_loose_files(loose, project);
  });
  options.targets = loose.scope;
  for (const std::string& file : loose.scope.empty() ? Names{} : loose.files) {
    if (!contains(loose.taken, file)) options.targets.push_back(file);
  }
  project.state = make_temporary_folder();
  options.load = [&](Findings&) { return project; };
  const ExitStatus status = report(options, Goal::check, [](Session&, Outcome&) {});
  remove_tree(project.state);
  return status;
}

}  // namespace

ExitStatus check_command(const Options& options) {
  Options adjusted = options;
  if (!adjusted.files_from.empty()) adjusted.files = read_file_list(options.files_from, options.folder);
  if (adjusted.staged) return check_staged(adjusted);
  if (!adjusted.body.empty() || (!adjusted.targets.empty() && !has_project(adjusted.folder)))
    return check_loose_files(adjusted);
  return report_or_replay(adjusted, Goal::check, [&](Session& session, Outcome& outcome) {
    Names absent = adjusted.files ? session.files : Names{};
    std::erase_if(absent,
                  [&](const std::string& file) { return stamp_of(join_path(session.build.project.root, file)); });
    if (!absent.empty())
      outcome.remarks.push_back("These are not there, and so count as deleted: " + listed(absent, 5) + ".");
    check_receipts(session.build);
    // It takes a pass over the whole output folder, which a check of a few files is not to wait for.
    if (session.whole) plan_publishing(session, false);
  });
}

}  // namespace bakewell
