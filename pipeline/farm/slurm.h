#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text.h"

// The one adapter over Slurm's commands.

namespace bakewell {

struct ArrayJob {
  std::string script;  ///< The path of a shell script.
  std::string folder;  ///< Where it starts.
  std::string log_folder;
  std::vector<int> tasks;
  Names options;  ///< For sbatch, after Bakewell's own.
};

struct ArrayProgress {
  int running = 0;
  int waiting = 0;
};

struct JobId {
  std::string number;
  std::string cluster;  ///< Empty for the local one.
};

/// From what `sbatch --parsable` printed.
std::optional<JobId> parse_job_id(const std::string& output);

/// Throws MachineError, with what Slurm said.
JobId submit(const ArrayJob& job);
/// Both counts are 0 once the job is over. Nothing if the controller does not answer.
std::optional<ArrayProgress> progress_of(const JobId& job);
/// Whether Slurm took the order.
bool cancel(const JobId& job);
Names cancel_command(const JobId& job);
/// The file that takes a task's output.
std::string log_of(const ArrayJob& job, int task);

}  // namespace bakewell
