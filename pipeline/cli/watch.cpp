#include "cli/commands.h"
#include "driver/changes.h"
#include "driver/load_project.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/listing.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

constexpr double poll_interval_s = 0.15;

using Snapshot = std::vector<std::pair<std::string, std::optional<FileStamp>>>;

/// Polling sees a save by renaming, and works on network drives and under WSL, where notifications do not.
Snapshot snapshot(const std::string& root, const std::string& output) {
  Snapshot files;
  for (const std::string& path : list_files(root, "", [&](const std::string& folder) { return folder != output; })) {
    if (!is_own_output(join_path(root, path))) files.emplace_back(path, stamp_of(join_path(root, path)));
  }
  return files;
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
  for (std::optional<Snapshot> judged;; sleep_for(poll_interval_s)) {
    Findings mistakes;
    const std::string output = load_project(root, mistakes).output;
    Snapshot now = snapshot(root, output);
    // Wait for a change, and then for a half-written file to stop growing.
    for (bool settled = !judged; !settled || now == judged;) {
      sleep_for(poll_interval_s);
      Snapshot later = snapshot(root, output);
      settled = later == now;
      now = std::move(later);
    }
    judged = std::move(now);
    // A save by renaming, or a change of branch, may take it away for a moment.
    if (!stamp_of(join_path(root, project_file))) continue;
    run_once(options, root, output);
    print_diagnostic("Watching for changes. Ctrl-C stops.\n");
  }
}

}  // namespace bakewell
