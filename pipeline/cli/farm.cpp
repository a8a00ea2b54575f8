#include <fmt/format.h>

#include "cli/commands.h"
#include "farm/shard_array.h"
#include "loading/load_project.h"
#include "os/console.h"
#include "os/files.h"
#include "os/system.h"

namespace bakewell {

ExitStatus farm_command(const Options& options) {
  if (!this_system().has_slurm) throw UsageError("`farm` runs only on Linux. Here, use `build` with a shared cache");
  Findings mistakes;
  const Project project = load_project(find_project_root(options.folder), mistakes);
  if (!mistakes.empty()) return report_mistakes(options, project, mistakes);
  if (options.cache.read_only)
    throw UsageError("`farm` gathers its shards' work from the cache, so that cannot be read-only");

  if (!can_keep_state(project.root))
    throw UsageError("`farm` keeps its scripts in .bakewell/, so it needs a project that it may write in");

  Options gather = options;
  const std::string cache = options.cache.resolve(project.root, project.cache);
  // The shards find a project's own cache for themselves. In the environment it would count as the user's choice.
  if (cache.empty() || !options.cache.location.empty()) {
    gather.cache.location = cache.empty() ? farm_cache_folder(project) : cache;
    // Not in the script or its arguments, where a URL's password could be read.
    set_environment_value("BAKEWELL_CACHE", gather.cache.location);
  }

  ShardArray array{{own_program("bakewell"), "build"},
                   options.shard_count,
                   project.root,
                   prepare_state_folder(project.state) + "/farm",
                   options.sbatch_options};
  if (options.jobs > 0) {
    array.command.push_back(fmt::format("--jobs={}", options.jobs));
    array.sbatch_options.insert(array.sbatch_options.begin(), fmt::format("--cpus-per-task={}", options.jobs));
  }
  if (options.no_programs) array.command.emplace_back("--no-programs");
  if (options.memory_bytes) array.command.push_back(fmt::format("--memory={}B", *options.memory_bytes));

  const auto log_line = [](const std::string& text) { print_diagnostic(printable(text) + "\n"); };
  const FileLock lock(project.state + "/farm.lock",
                      [&] { log_line("Waiting for another farm build in this project to finish."); });
  if (const Names logs = run_shards(array, log_line); !logs.empty())
    log_line(fmt::format("bakewell: warning: {} never finished, so the rest is built here. See {}.",
                         counted(logs.size(), "shard"), listed(logs, 3)));
  return build_command(gather);
}

}  // namespace bakewell
