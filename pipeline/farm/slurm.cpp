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

Names on_its_cluster(const std::string& program, const JobId& job) {
  return job.cluster.empty() ? Names{program} : Names{program, "--clusters=" + job.cluster};
}

}  // namespace

std::optional<JobId> parse_job_id(const std::string& output) {
  const Names parts = split(split(trimmed(output), '\n').back(), ';');
  if (!parse_number(parts.front())) return std::nullopt;
  return JobId{parts.front(), parts.size() > 1 ? parts[1] : ""};
}

JobId submit(const ArrayJob& job) {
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
  if (const auto id = parse_job_id(result.output); id && result.failure.empty()) return *id;
  throw MachineError(fmt::format("Slurm's `sbatch` {}. {}", result.failure.empty() ? "gave no job id" : result.failure,
                                 result.errors.empty() ? "`farm` runs on a machine that can submit Slurm jobs"
                                                       : replace_all(std::string(trimmed(result.errors)), "\n", "; ")));
}

std::optional<ArrayProgress> progress_of(const JobId& job) {
  Names command = on_its_cluster("squeue", job);
  append(command, {"--noheader", "--array", "--format=%T", "--jobs=" + job.number});
  const ProgramResult result = run_program(command, "/", query_limit_s);
  // Slurm forgets a job soon after it ends.
  if (result.errors.find("Invalid job id") != std::string::npos) return ArrayProgress{};
  if (!result.failure.empty()) return std::nullopt;
  ArrayProgress progress;
  for (const std::string& state : split(result.output, '\n')) {
    // Asked of a cluster, it names that in a line of its own.
    if (state.empty() || state.starts_with("CLUSTER:")) continue;
    ++(state == "RUNNING" || state == "COMPLETING" ? progress.running : progress.waiting);
  }
  return progress;
}

Names cancel_command(const JobId& job) {
  Names command = on_its_cluster("scancel", job);
  command.push_back(job.number);
  return command;
}

bool cancel(const JobId& job) { return run_program(cancel_command(job), "/", query_limit_s).failure.empty(); }

std::string log_of(const ArrayJob& job, int task) { return join_path(job.log_folder, std::to_string(task) + ".log"); }

}  // namespace bakewell
