#include "cli/check_staged.h"
#include "cli/check_trial.h"
#include "cli/commands.h"
#include "cli/file_list.h"
#include "cli/loose_files.h"
#include "driver/changes.h"
#include "driver/publishing.h"
#include "os/files.h"

namespace bakewell {

ExitStatus check_command(const Options& options) {
  Options adjusted = options;
  if (!adjusted.files_from.empty()) adjusted.files = read_file_list(options.files_from, options.folder);
  if (adjusted.staged) return check_staged(adjusted);
  if (adjusted.trial_folder) return check_trial_file(adjusted);
  if (are_loose_files(adjusted)) return report(LooseProject(adjusted).options, Goal::check, [](Session&, Outcome&) {});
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
