#include "loading/local_state.h"

#include "os/confinement.h"
#include "os/console.h"
#include "os/real_files.h"
#include "os/temporary_folder.h"
#include "vcs/git.h"

namespace bakewell {

bool can_keep_state(const std::string& root) {
  const std::string own = join_path(root, state_folder);
  // A checkout could bring results of its own making, to pass by and to put in the shared cache.
  if (!confinement_in_force().checkout.empty() && is_taken(own) && is_tracked_by_git(root, state_folder)) return false;
  return can_write_in(is_taken(own) ? own : root);
}

std::string state_folder_for(const std::string& root) {
  if (can_keep_state(root)) return join_path(root, state_folder);
  static const TemporaryFolder temporary;
  return temporary.path;
}

std::string prepare_state_folder(std::string folder) {
  if (!stamp_of(folder + "/.gitignore")) write_file(folder + "/.gitignore", "*\n");
  return folder;
}

FileLock lock_state(const std::string& folder) {
  return {prepare_state_folder(folder) + "/lock",
          [] { print_diagnostic("Waiting for another bakewell in this project to finish.\n"); }};
}

std::string blob_folder(const ProjectSettings& project) { return project.state + "/cache"; }

}  // namespace bakewell
