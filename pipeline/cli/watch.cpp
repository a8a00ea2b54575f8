#include "cli/watch.h"

#include "cli/project_watcher.h"
#include "driver/publishing.h"
#include "loading/load_project.h"
#include "os/console.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

/// Receipts that are not in git only say that the artist has not built yet.
class TrackedReceipts {
 public:
  bool are_any(const std::string& root, const std::string& output) {
    const auto repository = find_repository(root);
    if (!repository) return false;
    // Git reads its whole index to answer.
    const auto index = stamp_of(*repository + "/.git/index");
    const std::pair now(output, index);
    if (std::exchange(asked_at_, now) != now || !index)
      are_any_ = !git(*repository, {"ls-files", "--", output + "/receipts"}).empty();
    return are_any_;
  }

 private:
  std::pair<std::string, std::optional<FileStamp>> asked_at_;
  bool are_any_ = false;
};

}  // namespace

void run_after_each_save(const Options& options, const std::function<ExitStatus(const Options&)>& run,
                         const std::function<void(const std::string& failure)>& after_run) {
  Options each_run = options;
  // A change of branch may delete the working folder, and make another of that name.
  each_run.folder = absolute_path(options.folder);
  each_run.can_keep_graph = true;
  const std::string root = find_project_root(options.folder);
  ProjectWatcher watcher(root, !options.build);
  for (TrackedReceipts receipts;;) {
    const std::string output = normal_path(output_folder_of(root));
    watcher.wait_for_save(output);
    // A save by renaming, or a change of branch, may take it away for a moment.
    if (!stamp_of(join_path(root, project_file))) continue;
    std::string failure;
    try {
      each_run.heard = watcher.heard();
      if (!options.build) each_run.receipts = receipts.are_any(root, output) ? Receipts::all : Receipts::none;
      if (run(each_run) != exit_wrong_call) watcher.forget_heard();
    } catch (const MachineError& error) {
      // Most often a file went away as it was read, and that change starts the next run.
      failure = error.what();
      print_diagnostic(printable("bakewell: " + failure) + ".\n");
    }
    after_run(failure);
  }
}

ExitStatus watch_command(const Options& options) {
  const auto run = [](const Options& each_run) {
    if (each_run.build) return build_command(each_run);
    return report(each_run, Goal::check, [](Session& session, Outcome&) { plan_publishing(session, false); });
  };
  run_after_each_save(options, run,
                      [](const std::string&) { print_diagnostic("Watching for changes. Ctrl-C stops.\n"); });
}

}  // namespace bakewell
