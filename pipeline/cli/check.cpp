#include "assets/asset_kind.h"
#include "cli/check_staged.h"
#include "cli/commands.h"
#include "cli/file_list.h"
#include "core/groups.h"
#include "driver/changes.h"
#include "driver/publishing.h"
#include "loading/load_project.h"
#include "os/files.h"
#include "sources/adopter.h"

namespace bakewell {
namespace {

/// Checks models and packages that no project declares.
ExitStatus check_loose_files(Options options) {
  Project project = empty_project(absolute_path(options.folder), "");
  project.content.emplace();
  LooseFiles loose;
  for (const std::string& file : options.targets) loose.files.push_back(project_path(project, options.folder, file));
  if (!options.body.empty()) loose.body = project_path(project, options.folder, options.body);
  with_jobs(options.jobs, [&] {
    for (const Adopter* kind : kinds_in_role<Adopter>()) kind->declare_loose_files(loose, project);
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
  adjusted.can_keep_graph = true;
  adjusted.receipts = Receipts::all;
  return report(adjusted, Goal::check, [&](Session& session, Outcome& outcome) {
    Names absent = adjusted.files ? session.files : Names{};
    std::erase_if(absent,
                  [&](const std::string& file) { return stamp_of(join_path(session.build.settings.root, file)); });
    if (!absent.empty())
      outcome.remarks.push_back("These are not there, and so count as deleted: " + listed(absent, 5) + ".");
    // What lies in the output folder says nothing of a few files.
    if (session.whole) plan_publishing(session, false);
  });
}

}  // namespace bakewell
