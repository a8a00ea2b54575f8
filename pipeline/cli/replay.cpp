#include "cli/replay.h"

#include <atomic>

#include "os/clock.h"
#include "os/process.h"
#include "os/sealed_file.h"

namespace bakewell {
namespace {

struct Record {
  std::string declared_cache;
  Hash cache_identity;
  Outcome outcome;
  std::vector<FolderSnapshot> snapshots;
};

bool all_hold(const std::vector<FolderSnapshot>& snapshots, int jobs) {
  std::atomic<bool> holds = true;
  with_jobs(jobs, [&] {
    in_parallel(snapshots.size(), [&](size_t i) {
      if (holds && !snapshots[i].still_holds()) holds = false;
    });
  });
  return holds;
}

}  // namespace

Replay::Replay(const Options& options, Goal goal)
    : options_(options),
      root_(find_project_root(options.folder)),
      path_(join_path(root_, state_folder) + (goal == Goal::build ? "/last-build" : "/last-check")),
      key_(hash_values(root_, stamp_of(program_folder() + "/bakewell"), library_versions(), today(), options.cache,
                       options.only_if_clean, options.overwrite, options.warnings_as_errors, options.no_programs,
                       options.lists_accepted, options.output.empty() ? "" : absolute_path(options.output))) {}

std::optional<Outcome> Replay::recall() {
  if (const auto bytes = read_sealed(path_, key_)) {
    const FileLock lock = lock_state(folder_of(path_));
    auto record = from_bytes<Record>(*bytes);
    if (all_hold(record.snapshots, options_.jobs)) {
      // A cache that was emptied since is to be filled again.
      const auto shared = options_.cache.open(root_, record.declared_cache);
      if (!shared || shared->identity() == record.cache_identity || shared->has_failed())
        return std::move(record.outcome);
    }
  }
  access_log_.emplace();
  return std::nullopt;
}

void Replay::remember(const Session& session, Outcome outcome) const {
  const Project& project = session.build.project;
  if (!session.build.engine.is_repeatable() || (session.shared != nullptr && session.shared->has_failed())) return;
  Names ignored{project.state};
  if (const std::string cache = options_.cache.resolve(root_, project.cache); !cache.empty())
    ignored.insert(ignored.end(), {cache + "/ac", cache + "/cas"});
  auto snapshots = access_log_->snapshots(ignored);
  if (!snapshots) return;
  outcome.news.clear();
  outcome.fresh_steps +=
      std::erase_if(outcome.steps, [](const StepRecord& step) { return step.result != StepResult::skipped; });
  write_sealed(path_, key_,
               to_bytes(Record{project.cache, session.shared != nullptr ? session.shared->identity() : Hash{},
                               std::move(outcome), std::move(*snapshots)}));
}

}  // namespace bakewell
