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

/// Gives the job's id. Throws MachineError, with what Slurm said.
std::string submit(const ArrayJob& job);
/// Both counts are 0 once the job is over. Nothing if the controller does not answer.
std::optional<ArrayProgress> progress_of(const std::string& job_id);
/// Whether Slurm took the order.
bool cancel(const std::string& job_id);
/// The file that takes a task's output.
std::string log_of(const ArrayJob& job, int task);

}  // namespace bakewell
