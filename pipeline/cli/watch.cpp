#include "cli/commands.h"
#include "driver/changes.h"
#include "driver/load_project.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/folder_listener.h"
#include "os/listing.h"
#include "os/real_files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

// For a half-written file to grow. It is also the time between looks, where the system tells of no change.
constexpr double settling_s = 0.15;

struct ProjectSnapshot {
  std::vector<std::pair<std::string, std::optional<FileStamp>>> files;
  Names folders;  ///< Whole paths, with those that links lead into.

  friend bool operator==(const ProjectSnapshot&, const ProjectSnapshot&) = default;
};

ProjectSnapshot snapshot_of(const std::string& root, const std::string& output) {
  ProjectSnapshot snapshot{.folders = {root}};
  const auto enter = [&](const std::string& folder) {
    if (folder != output) snapshot.folders.push_back(join_path(root, folder));
    return folder != output;
  };
  for (const std::string& path : list_files(root, "", enter)) {
    const std::string whole_path = join_path(root, path);
    if (is_own_output(whole_path)) continue;
    snapshot.files.emplace_back(path, stamp_of(whole_path));
    if (entry_at(whole_path) == EntryKind::link) snapshot.folders.push_back(folder_of(real_path(whole_path)));
  }
  sort_unique(snapshot.folders);
  return snapshot;
}

/// Waits until the files differ from those that were `judged`, and have stopped changing.
ProjectSnapshot wait_for_change(const std::string& root, const std::string& output, const ProjectSnapshot& judged) {
  FolderListener listener;
  for (ProjectSnapshot earlier = snapshot_of(root, output);;) {
    // It listens before its last look, so that no change falls between the two.
    const bool hears_all = listener.listen_to(earlier.folders);
    sleep_for(settling_s);
    ProjectSnapshot now = snapshot_of(root, output);
    if (now == earlier && now.files != judged.files) return now;
    if (now == earlier && hears_all) {
      listener.wait();
      now = snapshot_of(root, output);
    }
    earlier = std::move(now);
  }
}

void run_once(const Options& options, const std::string& root, const std::string& output) {
  const auto repository = find_repository(root);
  // Receipts that are not in git only say that the artist has not built yet.
  const bool receipts_count =
      repository && !git(*repository, {"ls-files", "--", join_path(root, output) + "/receipts"}).empty();
  if (options.build) {
    build_command(options);
  } else {
    report(options, Goal::check,
           [&](Session& session, Outcome&) { receipts_count ? check_receipts(session.build) : void(); });
  }
}

}  // namespace

ExitStatus watch_command(const Options& options) {
  const std::string root = find_project_root(options.folder);
  for (ProjectSnapshot judged;;) {
    const std::string output = relative_path(output_folder_of(root), root);
    judged = wait_for_change(root, output, judged);
    // A save by renaming, or a change of branch, may take it away for a moment.
    if (!stamp_of(join_path(root, project_file))) continue;
    run_once(options, root, output);
    print_diagnostic("Watching for changes. Ctrl-C stops.\n");
  }
}

}  // namespace bakewell
