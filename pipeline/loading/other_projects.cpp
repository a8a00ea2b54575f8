#include "loading/other_projects.h"

#include <memory>

#include "core/paths.h"
#include "loading/load_project.h"
#include "os/files.h"
#include "os/listing.h"
#include "sources/files_in_use.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

Names other_project_roots(const ProjectSettings& project) {
  std::string top = project.checkout;
  while (const auto outer = enclosing_project(folder_of(top))) top = *outer;
  if (const auto repository = find_repository(project.checkout); repository && is_within(top, *repository))
    top = *repository;

  const std::string output = join_path(project.checkout, project.output);
  Names roots;
  for (const std::string& path :
       list_tree(top, "", [&](const std::string& folder) { return join_path(top, folder) != output; }).files) {
    const std::string root = folder_of(join_path(top, path));
    if (file_name_of(path) == project_file && root != project.checkout) roots.push_back(root);
  }
  return roots;
}

}  // namespace

std::function<bool(const std::string&)> use_by_other_projects(const ProjectSettings& project) {
  return [&project, others = std::make_shared<std::optional<std::vector<FilesInUse>>>()](const std::string& path) {
    if (!*others) {
      others->emplace();
      for (const std::string& root : other_project_roots(project)) {
        // Even one with mistakes declares most of what it did. It is given no folder to keep state in.
        Findings mistakes;
        (*others)->emplace_back(load_project(root, mistakes, project.state + "/none"));
      }
    }
    return std::any_of((*others)->begin(), (*others)->end(),
                       [&](const FilesInUse& files) { return !files.readers_of(path).empty(); });
  };
}

}  // namespace bakewell
