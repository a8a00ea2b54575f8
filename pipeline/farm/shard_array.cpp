#include "farm/shard_array.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "farm/slurm.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/listing.h"

namespace bakewell {
namespace {

constexpr int attempts = 3;
constexpr double longest_poll_s = 10;
constexpr double longest_silence_s = 300;

using LogLine = std::function<void(const std::string&)>;

/// Slurm counts a killed task as one that failed, and forgets it soon, so each shard leaves a file when it is done.
std::string script_of(const ShardArray& array) {
  std::string line;
  for (const std::string& word : array.command) line += shell_word(word) + " ";
  return fmt::format("#!/bin/sh\n{}--shard \"$SLURM_ARRAY_TASK_ID/{}\" && : >{}/\"$SLURM_ARRAY_TASK_ID.done\"\n", line,
                     array.shards, shell_word(array.work_folder));
}

std::vector<int> unfinished(const ShardArray& array) {
  // A listing, as a network file system may remember for a while that a name was absent.
  const Names names = entries_of(array.work_folder);
  std::vector<int> tasks;
  for (int task = 1; task <= array.shards; ++task) {
    if (!std::binary_search(names.begin(), names.end(), std::to_string(task) + ".done")) tasks.push_back(task);
  }
  return tasks;
}

void pause(double seconds) {
  for (const int64_t start_ns = steady_clock_ns(); seconds_since(start_ns) < seconds && !DeferredInterrupt::has_come();)
    sleep_for(0.05);
}

void wait_for(const JobId& job_id, const ShardArray& array, const LogLine& log_line) {
  const int64_t start_ns = steady_clock_ns();
  int64_t heard_ns = start_ns;
  std::string last_news;
  while (!DeferredInterrupt::has_come()) {
    if (const auto progress = progress_of(job_id)) {
      heard_ns = steady_clock_ns();
      const std::string news =
          fmt::format("{} of {} shards done, {} running, {} waiting.", array.shards - count_of(unfinished(array)),
                      array.shards, progress->running, progress->waiting);
      if (std::exchange(last_news, news) != news) log_line(news);
      if (progress->running + progress->waiting == 0) return;
    } else if (seconds_since(heard_ns) > longest_silence_s) {
      throw MachineError(fmt::format("Slurm has not answered for {:g} s. Job {} may still be running",
                                     longest_silence_s, job_id.number));
    }
    // Ever less often, to spare the controller.
    pause(std::clamp(seconds_since(start_ns) / 20, 0.5, longest_poll_s));
  }
  log_line(cancel(job_id) ? "Cancelled job " + job_id.number + "."
                          : "Slurm did not cancel the job. Run `" + joined(cancel_command(job_id), " ") + "`.");
}

}  // namespace

Names run_shards(const ShardArray& array, const LogLine& log_line) {
  remove_tree(array.work_folder);
  ArrayJob job{array.work_folder + "/shard.sh", array.project_folder, array.work_folder, unfinished(array),
               array.sbatch_options};
  write_file(job.script, script_of(array));
  const DeferredInterrupt interrupt;
  for (int attempt = 1; attempt <= attempts && !job.tasks.empty() && !DeferredInterrupt::has_come(); ++attempt) {
    const JobId id = submit(job);
    log_line(fmt::format("Submitted {}{} as job {}.", counted(job.tasks.size(), attempt > 1 ? "lost shard" : "shard"),
                         attempt > 1 ? " again," : "", id.number));
    wait_for(id, array, log_line);
    job.tasks = unfinished(array);
  }
  Names logs;
  for (const int task : job.tasks) logs.push_back(log_of(job, task));
  return logs;
}

}  // namespace bakewell
