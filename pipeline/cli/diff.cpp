#include <fmt/format.h>

#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "driver/revisions.h"
#include "loading/load_project.h"
#include "os/files.h"
#include "vcs/checkout.h"
#include "vcs/git.h"
#include "vcs/mirror.h"
#include "vcs/mirror_folder.h"

namespace bakewell {
namespace {

std::string commit_named(const std::string& repository, const std::string& revision) {
  try {
    return std::string(
        trimmed(git(repository, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"})));
  } catch (const MachineError&) {
    throw UsageError(fmt::format("git has no commit '{}'. In a shallow clone, fetch it first", revision));
  }
}

/// From the project's folder, with those that git does not track yet.
Names files_changed_since(const std::string& commit, const std::string& repository, const std::string& root) {
  const std::string listing = git(repository, {"diff", "--name-only", "--no-renames", "-z", commit, "--"}) +
                              git(repository, {"ls-files", "--others", "--exclude-standard", "-z"});
  Names files;
  for (const std::string_view path : entries_in(listing))
    files.push_back(relative_path(join_path(repository, path), root));
  sort_unique(files);
  return files;
}

/// Its programs are not run, as they may be anyone's.
Revision earlier_revision(Options options, const std::string& repository, const std::string& root,
                          const std::string& commit, const Names& changed) {
  const std::string state = prepare_state_folder(state_folder_for(root));
  const FileLock lock(state + "/earlier.lock", [] {});
  const std::string tree = state + "/earlier";
  const MirrorRemoval removal{tree};
  mirror_commit(repository, commit, tree);
  const std::string mirrored = normal_path(join_path(tree, relative_path(root, repository)));
  options.output.clear();
  options.no_programs = true;
  options.runs_checks = false;
  options.load = [&](Findings& mistakes) {
    if (!is_file(join_path(mirrored, project_file)))
      throw UsageError(fmt::format("that commit has no {}, so name a later one", project_file));
    Project project = load_project(mirrored, mistakes, state);
    if (!mistakes.empty())
      throw UsageError(
          fmt::format("that commit has a mistake in {}, so name another", mistakes.front().subject.where.file));
    project.checkout = root;
    project.base_commit.clear();
    // A cache that it names may be anyone's too.
    project.cache.clear();
    return project;
  };
  Revision revision;
  answer(options, Goal::check, {}, [&](Session& session) {
    revision = revision_of(session, changed);
    return "";
  });
  return revision;
}

std::string diff_in_format(const Options& options, const std::string& root, const AssetChanges& changes) {
  if (options.format == "markdown") return changes_markdown(changes);
  const std::string findings = outcome_in_format(options, root, {changes.findings});
  if (!options.json()) return changes_text(changes.changes) + "\nNew findings:\n" + findings;
  return json_text(
      {{"version", 1}, {"changes", changes_json(changes.changes)}, {"findings", parse_json(findings).at("findings")}});
}

}  // namespace

ExitStatus diff_command(const Options& options) {
  const std::string root = find_project_root(options.folder);
  const auto repository = find_repository(root);
  if (!repository) throw UsageError("`diff` needs a git repository, and this project is not in one");
  const std::string commit = commit_named(*repository, options.targets.front());
  const Names changed = files_changed_since(commit, *repository, root);
  const Revision before = earlier_revision(options, *repository, root, commit, changed);
  Options now = options;
  now.load = [&](Findings& mistakes) {
    Project project = load_settings(root, mistakes);
    project.base_commit = commit;
    load_manifests(project, mistakes);
    return project;
  };
  Outcome outcome;
  const ExitStatus status = answer(now, Goal::check, {}, [&](Session& session) {
    const AssetChanges changes = changes_between(before, revision_of(session, changed));
    outcome.findings = changes.findings;
    return diff_in_format(options, root, changes);
  });
  return status == exit_clean && outcome.count(Severity::error) > 0 ? exit_content_errors : status;
}

}  // namespace bakewell
