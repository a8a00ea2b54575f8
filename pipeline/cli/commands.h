#pragma once

#include <string>

#include "report/outcome.h"
#include "steps/pipeline.h"

namespace bakewell {

enum ExitStatus { exit_clean = 0, exit_content_errors = 1, exit_wrong_call = 2, exit_machine_failed = 3 };

struct Options {
  std::string folder = ".";
  std::string format = "text";
  int jobs = 0;
  Names targets;
  bool dry_run = false;
  bool only_if_clean = false;
  bool apply = false;
  bool restore = false;
  Vec2 point;

  bool json() const { return format == "json"; }
};

ExitStatus build_command(const Options& options);
ExitStatus check_command(const Options& options);
ExitStatus status_command(const Options& options);
ExitStatus why_command(const Options& options);
ExitStatus impact_command(const Options& options);
ExitStatus graph_command(const Options& options);
ExitStatus probe_command(const Options& options);
ExitStatus stamp_command(const Options& options);
ExitStatus prune_command(const Options& options);
ExitStatus rules_command(const Options& options);

/// Runs the stages, then `use`, whose text is printed. An invalid manifest is reported instead.
ExitStatus answer(const Options& options, Goal goal, const Names& targets,
                  const std::function<std::string(Session&)>& use);
/// The same, for commands that print findings and steps. `use` may add to them.
ExitStatus report(const Options& options, Goal goal, const std::function<void(Session&, Outcome&)>& use);
ExitStatus report_mistakes(const Options& options, Findings mistakes);
void print(const std::string& text);

}  // namespace bakewell
