#include <algorithm>
#include <map>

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
// Some file, such as an editor's log, may never stop changing.
constexpr int most_looks_for_quiet = 10;

struct ProjectSnapshot {
  std::map<std::string, FileStamp> files;
  Names folders;  ///< Whole paths, with those that links lead into.

  std::optional<FileStamp> stamp_at(const std::string& path) const {
    const auto file = files.find(path);
    return file == files.end() ? std::nullopt : std::optional(file->second);
  }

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
    snapshot.files.emplace_hint(snapshot.files.end(), path, stamp_of(whole_path).value_or(FileStamp{}));
    if (entry_at(whole_path) == EntryKind::link) snapshot.folders.push_back(folder_of(real_path(whole_path)));
  }
  sort_unique(snapshot.folders);
  return snapshot;
}

/// Whether some file differs from what was judged, and was the same at the last two looks.
bool has_settled_change(const ProjectSnapshot& judged, const ProjectSnapshot& earlier, const ProjectSnapshot& now) {
  const auto has_one = [&](const auto& file) {
    const auto stamp = now.stamp_at(file.first);
    return stamp != judged.stamp_at(file.first) && stamp == earlier.stamp_at(file.first);
  };
  return std::any_of(now.files.begin(), now.files.end(), has_one) ||
         std::any_of(judged.files.begin(), judged.files.end(), has_one);
}

/// Waits until the files differ from those that were `judged`, and have stopped changing.
ProjectSnapshot wait_for_change(const std::string& root, const std::string& output, const ProjectSnapshot& judged) {
  FolderListener listener;
  int restless_looks = 0;
  for (ProjectSnapshot earlier = snapshot_of(root, output);;) {
    // It listens before its last look, so that no change falls between the two.
    const bool hears_all = listener.listen_to(earlier.folders);
    sleep_for(settling_s);
    ProjectSnapshot now = snapshot_of(root, output);
    const bool is_quiet = now == earlier;
    restless_looks = is_quiet ? 0 : restless_looks + 1;
    if ((is_quiet || restless_looks >= most_looks_for_quiet) && has_settled_change(judged, earlier, now)) return now;
    if (is_quiet && hears_all) {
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
  Options each_run = options;
  // A change of branch may delete the working folder, and make another of that name.
  each_run.folder = absolute_path(options.folder);
  const std::string root = find_project_root(options.folder);
  for (ProjectSnapshot judged;;) {
    const std::string output = relative_path(output_folder_of(root), root);
    judged = wait_for_change(root, output, judged);
    // A save by renaming, or a change of branch, may take it away for a moment.
    if (!stamp_of(join_path(root, project_file))) continue;
    try {
      run_once(each_run, root, output);
    } catch (const MachineError& error) {
      // Most often a file went away as it was read, and that change starts the next run.
      print_diagnostic(printable(std::string("bakewell: ") + error.what()) + ".\n");
    }
    print_diagnostic("Watching for changes. Ctrl-C stops.\n");
  }
}

}  // namespace bakewell
