#include "manifest/project.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "os/files.h"
#include "os/other_names.h"

namespace bakewell {

std::optional<std::string> enclosing_project(const std::string& folder) {
  for (std::string above = folder; !above.empty(); above = folder_of(above)) {
    if (is_file(join_path(above, project_file))) return above;
  }
  return std::nullopt;
}

std::string find_project_root(const std::string& start) {
  if (!is_folder(absolute_path(start))) throw UsageError(fmt::format("there is no folder {}", start));
  if (const auto root = enclosing_project(absolute_path(start))) return *root;
  throw UsageError(fmt::format(
      "there is no {} in {} or above it. Run `bakewell init` to make one, or name the project's folder with -C",
      project_file, absolute_path(start)));
}

std::string project_path(const ProjectSettings& project, const std::string& start_folder, const std::string& typed) {
  for (const std::string& folder : {start_folder, std::string(".")}) {
    std::string path = relative_path(
        as_reached_from(project.root, absolute_path(join_path(folder, normal_path(typed)))), project.root);
    if (stamp_of(join_path(project.root, path)) || is_whole_path(typed)) return path;
  }
  return normal_path(typed);
}

}  // namespace bakewell
