#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "driver/session.h"
#include "report/finding_lists.h"
#include "report/outcome.h"

namespace bakewell {

enum ExitStatus { exit_clean = 0, exit_content_errors = 1, exit_wrong_call = 2, exit_machine_failed = 3 };

struct PreviewOptions {
  std::vector<double> around;
  std::optional<double> radius_m;
  std::optional<std::string> png;     ///< Empty where no file is named.
  std::optional<std::string> driver;  ///< Empty where no road or route is named.
  std::optional<double> heading_deg;
};

struct Options {
  std::string folder = ".";
  std::string format = "text";
  int jobs = 0;
  Names targets;
  bool dry_run = false;
  bool only_if_clean = false;
  bool overwrite = false;
  bool apply = false;
  bool restore = false;
  Vec2 point;
  std::string output;
  bool warnings_as_errors = false;
  bool staged = false;
  bool build = false;
  std::string body;
  std::string files_from;
  std::vector<double> centre_deg;
  std::vector<double> size_m;
  PreviewOptions preview;
  CacheChoice cache;
  std::optional<Shard> shard;
  std::optional<int64_t> memory_bytes;
  std::string trace_file;
  std::optional<int64_t> trim_bytes;
  std::optional<int64_t> trim_shared_bytes;
  int shard_count = 4;
  Names sbatch_options;
  bool no_programs = false;
  bool lists_accepted = false;
  bool prunes = false;
  bool unlocks = false;
  bool no_open = false;
  std::optional<std::string> trial_folder;
  FindingFilter filter;

  /// These are set by a command, and not typed.
  std::optional<Names> files;
  Names staged_files;
  bool runs_checks = true;
  bool accepts_all = false;
  Receipts receipts = Receipts::none;
  /// The command needs no asset's facts, so with no targets it can start from the graph that the last run left.
  bool can_keep_graph = false;
  bool is_for_page = false;
  Progress progress;  ///< Where it is empty, a terminal shows a bar.
  /// Is told of an invalid manifest, which is printed too. It may be empty.
  std::function<void(const Findings&)> on_mistakes;
  std::optional<HeardChanges> heard;
  std::function<Project(Findings& mistakes)> load;
  /// With `load` and `can_keep_graph`: the same, in place of `load_settings`.
  std::function<Project(Findings& mistakes)> load_settings;

  bool json() const { return format == "json"; }
};

ExitStatus build_command(const Options& options);
ExitStatus check_command(const Options& options);
ExitStatus status_command(const Options& options);
ExitStatus why_command(const Options& options);
ExitStatus impact_command(const Options& options);
ExitStatus unused_command(const Options& options);
ExitStatus cost_command(const Options& options);
ExitStatus diff_command(const Options& options);
ExitStatus facts_command(const Options& options);
ExitStatus graph_command(const Options& options);
ExitStatus probe_command(const Options& options);
ExitStatus stamp_command(const Options& options);
ExitStatus lock_command(const Options& options);
ExitStatus prune_command(const Options& options);
ExitStatus rules_command(const Options& options);
ExitStatus init_command(const Options& options);
ExitStatus baseline_command(const Options& options);
ExitStatus hook_command(const Options& options);
[[noreturn]] ExitStatus watch_command(const Options& options);
ExitStatus view_command(const Options& options);
ExitStatus report_command(const Options& options);
ExitStatus preview_command(const Options& options);
ExitStatus verify_command(const Options& options);
ExitStatus cache_command(const Options& options);
ExitStatus farm_command(const Options& options);

/// What a farm's shards share where no cache is named. The nodes all see the project's folder.
inline std::string farm_cache_folder(const Project& project) { return project.state + "/farm-cache"; }

bool has_project(const std::string& folder);
std::string outcome_in_format(const Options& options, const std::string& root, Outcome outcome);

/// With its folders from the project's.
FindingFilter filter_of(const Options& options);
/// All that a run passed over, so that a clean result is not taken for more than it is.
Names remarks_on(const Options& options, const Session& session);
/// Those that were asked about, with their severities as the options have them.
Findings findings_of(const Options& options, const Session& session);
/// Writes a file to `--output` or else in the state's folder, and returns what to tell the user.
std::string save_document(const Options& options, const Session& session, const std::string& usual_name,
                          const std::string& bytes);

/// Runs the stages, then `use`, whose text is printed. An invalid manifest is reported instead.
ExitStatus answer(const Options& options, Goal goal, const Names& targets,
                  const std::function<std::string(Session&)>& use);
/// The same, for commands that print findings and steps. `use` may add to them.
ExitStatus report(const Options& options, Goal goal, const std::function<void(Session&, Outcome&)>& use);
ExitStatus report_mistakes(const Options& options, const Project& project, Findings mistakes);

}  // namespace bakewell
