#include "farm/slurm.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/run_program.h"

namespace bakewell {
namespace {

constexpr double submit_limit_s = 120;
constexpr double query_limit_s = 20;

}  // namespace

std::string submit(const ArrayJob& job) {
  Names tasks;
  for (const int task : job.tasks) tasks.push_back(std::to_string(task));
  Names command{"sbatch",
                "--parsable",
                "--job-name=bakewell",
                "--export=ALL",
                "--open-mode=append",
                "--array=" + joined(tasks, ","),
                "--chdir=" + job.folder,
                "--output=" + replace_all(job.log_folder, "%", "%%") + "/%a.log"};
  append(command, job.options);
  command.push_back(job.script);
  const ProgramResult result = run_program(command, job.folder, submit_limit_s);
  std::string id = split(trimmed(result.output), ';').front();
  if (result.failure.empty() && parse_number(id)) return id;
  throw MachineError(fmt::format("Slurm's `sbatch` {}. {}", result.failure.empty() ? "gave no job id" : result.failure,
                                 result.errors.empty() ? "`farm` runs on a machine that can submit Slurm jobs"
                                                       : replace_all(std::string(trimmed(result.errors)), "\n", "; ")));
}

std::optional<ArrayProgress> progress_of(const std::string& job_id) {
  const ProgramResult result =
      run_program({"squeue", "--noheader", "--array", "--format=%T", "--jobs=" + job_id}, "/", query_limit_s);
  // Slurm forgets a job soon after it ends.
  if (result.errors.find("Invalid job id") != std::string::npos) return ArrayProgress{};
  if (!result.failure.empty()) return std::nullopt;
  ArrayProgress progress;
  for (const std::string& state : split(result.output, '\n')) {
    if (!state.empty()) ++(state == "RUNNING" || state == "COMPLETING" ? progress.running : progress.waiting);
  }
  return progress;
}

bool cancel(const std::string& job_id) { return run_program({"scancel", job_id}, "/", query_limit_s).failure.empty(); }

std::string log_of(const ArrayJob& job, int task) { return join_path(job.log_folder, std::to_string(task) + ".log"); }

}  // namespace bakewell
