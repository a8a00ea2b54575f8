#include <algorithm>

#include "cli/commands.h"
#include "cli/live_page.h"
#include "cli/loose_files.h"
#include "cli/watch.h"
#include "formats/glb_images.h"
#include "formats/picture_facts.h"
#include "os/browser.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/interrupt.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

constexpr double between_looks_s = 0.15;

using SourceStamps = std::map<std::string, std::optional<FileStamp>>;

void announce(const Options& options, const std::string& address) {
  print(options.json() ? compact_json({{"version", 1}, {"address", address}}) + "\n"
                       : "The page is at " + address + "\nIt follows each save. Ctrl-C stops.\n");
  if (!options.no_open && !open_in_browser(address)) print_diagnostic("Open that address in a browser.\n");
}

/// With no project there is no folder to watch, so it looks at the files that the last check read.
void follow_loose_files(const Options& options, LivePage& page) {
  SourceStamps stamps;
  // Each starts with no stamp, so it is checked once more. It may have been saved while it was first read.
  const auto note = [&](const std::string& path) {
    stamps.try_emplace(absolute_path(join_path(options.folder, path)));
  };
  for (const std::string& path : options.targets) note(path);
  const auto note_sources = [&](Session& session) {
    for (const auto& [id, asset] : session.build.assets())
      std::for_each(asset.sources.begin(), asset.sources.end(), note);
  };
  for (bool has_changed = true; !DeferredInterrupt::has_come(); sleep_for(between_looks_s)) {
    const SourceStamps before = stamps;
    for (auto& [path, stamp] : stamps) stamp = stamp_of(path);
    // It waits until the files have stopped changing.
    if (!std::exchange(has_changed, stamps != before) || has_changed) continue;
    try {
      page.check(options, note_sources);
      page.rest("");
    } catch (const MachineError& error) {
      page.rest(error.what());
    }
  }
}

ExitStatus view_loose_files(const Options& options) {
  for (const std::string& target : options.targets) {
    if (is_image_file(target))
      throw UsageError(
          "with no project, `view` shows models and Unreal packages. Run `bakewell init` to see images too");
  }
  // So that the temporary state is removed.
  const DeferredInterrupt interrupt;
  const LooseProject loose(options);
  LivePage page(file_name_of(absolute_path(options.folder)));
  const LoopbackServer server([&](const std::string& path) { return page.answer_request(path); });
  announce(options, server.address());
  follow_loose_files(loose.options, page);
  return exit_clean;
}

}  // namespace

ExitStatus view_command(const Options& options) {
  Names paths;
  for (const std::string& target : options.targets) {
    if (!is_taken(paths.emplace_back(absolute_path(join_path(options.folder, target)))))
      throw UsageError("there is no file or folder '" + target + "'");
  }
  if (are_loose_files(options)) return view_loose_files(options);
  const std::string root = find_project_root(options.folder);
  const auto is_outside = [&](const std::string& path) { return !is_within(path, root); };
  if (!paths.empty() && std::all_of(paths.begin(), paths.end(), is_outside)) return view_loose_files(options);
  if (paths.size() > 1) throw UsageError("in a project, name one file or folder to start at, or none");

  LivePage page(file_name_of(root));
  const LoopbackServer server([&](const std::string& path) { return page.answer_request(path); });
  const bool searches = !paths.empty() && paths.front() != root;
  announce(options, server.address() + (searches ? "?" + uri_of(relative_path(paths.front(), root)) : ""));
  Options whole = options;
  whole.targets.clear();
  run_after_each_save(
      whole, [&](const Options& each_run) { return page.check(each_run); },
      [&](const std::string& failure) { page.rest(failure); });
}

}  // namespace bakewell
