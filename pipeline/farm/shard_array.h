#pragma once

#include <functional>
#include <string>

#include "core/text.h"

namespace bakewell {

struct ShardArray {
  Names command;  ///< Bakewell and its arguments, up to `--shard`.
  int shards = 1;
  std::string project_folder;
  std::string work_folder;  ///< Emptied first. Every node must see it.
  Names sbatch_options;
};

/// Runs the shards as a Slurm job array, and submits again those that are lost. Tells `log_line` how it goes. An
/// interrupt cancels the job before it takes its course. Gives the logs of the shards that never finished.
Names run_shards(const ShardArray& array, const std::function<void(const std::string&)>& log_line);

}  // namespace bakewell
