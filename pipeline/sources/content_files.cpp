#include "sources/content_files.h"

#include <algorithm>

#include "core/groups.h"
#include "engine/output_index.h"
#include "os/files.h"
#include "os/real_files.h"

namespace bakewell {

bool is_ignored(const ProjectSettings& project, const std::string& path) {
  const size_t slash = path.rfind('/');
  return project.ignore.matches(path) || (slash != std::string::npos && is_ignored(project, path.substr(0, slash)));
}

bool is_ignored_folder(const ProjectSettings& project, const std::string& folder) {
  return !folder.empty() && folder != "." && is_ignored(project, folder + "/any");
}

bool lies_in_another_project(const ProjectSettings& project, const std::string& path) {
  const std::string folder = real_path(folder_of(join_path(project.root, path)));
  const auto home = enclosing_project(folder);
  // Git's index is judged in a mirror of links, which all lead to the checkout. A new project has no file of its own
  // yet.
  const auto is_nearer = [&](const std::string& root) { return is_within(folder, root) && is_within(root, *home); };
  return home && !is_nearer(real_path(project.root)) && !is_nearer(real_path(project.checkout));
}

Listing list_content(const Project& project, const Names& folders, ClaimedFolders claimed) {
  const std::string output_path = join_path(project.root, project.output);
  const auto output = is_folder(output_path) ? id_of_file(output_path) : std::nullopt;
  const auto enter = [&](const std::string& folder) {
    if (claimed == ClaimedFolders::skipped && contains(project.claimed_folders, folder)) return false;
    const std::string whole_path = join_path(project.root, folder);
    const auto holds = [&](const std::string& name) { return is_file(join_path(whole_path, name)); };
    const bool is_copy_of_output =
        holds("landscape.json") || (holds(index_name) && is_folder(whole_path + "/receipts"));
    return !project.ignore.matches(folder) && file_name_of(folder) != "lost+found" &&
           (!output || id_of_file(whole_path) != output) && !holds(project_file) && !is_copy_of_output;
  };
  Listing all;
  for (const std::string& folder : folders) {
    const Listing listing = list_tree(project.root, folder == "." ? "" : folder, enter);
    append(all.files, listing.files);
    append(all.unseen, listing.unseen);
  }
  std::erase_if(all.files, [&](const std::string& path) { return project.ignore.matches(path); });
  // Nothing can be left over behind a broken link.
  std::erase_if(all.unseen, [&](const std::string& path) {
    return is_broken_link(join_path(project.root, path)) || project.ignore.matches(path + "/any");
  });
  sort_unique(all.files);
  sort_unique(all.unseen);
  return all;
}

}  // namespace bakewell
