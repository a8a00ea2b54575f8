#include "cli/loose_files.h"

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "loading/load_project.h"
#include "os/files.h"
#include "sources/adopter.h"

namespace bakewell {

bool are_loose_files(const Options& options) {
  return !options.body.empty() || (!options.targets.empty() && !has_project(options.folder));
}

LooseProject::LooseProject(Options typed)
    : options(std::move(typed)), project_(empty_project(absolute_path(options.folder), "")) {
  project_.content.emplace();
  LooseFiles loose;
  for (const std::string& file : options.targets) loose.files.push_back(project_path(project_, options.folder, file));
  if (!options.body.empty()) loose.body = project_path(project_, options.folder, options.body);
  with_jobs(options.jobs, [&] {
    for (const Adopter* kind : kinds_in_role<Adopter>()) kind->declare_loose_files(loose, project_);
  });
  options.targets = loose.scope;
  for (const std::string& file : loose.scope.empty() ? Names{} : loose.files) {
    if (!contains(loose.taken, file)) options.targets.push_back(file);
  }
  project_.state = state_.path;
  options.load = [this](Findings&) { return project_; };
}

}  // namespace bakewell
