#include <fmt/format.h>

#include "cli/commands.h"
#include "core/line_endings.h"
#include "driver/publishing.h"
#include "os/files.h"

namespace bakewell {
namespace {

Findings compare(Session& session, Outcome& outcome) {
  Build& build = session.build;
  Findings findings;
  const auto report_difference = [&](const AssetId& id, const Difference& difference) {
    // Past the diagnostics, as no waiver or baseline is to hide it.
    append(findings, Rule::check_all(build.settings.rules, build.subject_of(id), difference));
  };
  for (const StepRecord& step : build.engine.differences()) report_difference(step.asset, {.step = step.step});
  const Publication plan = plan_publishing(session, false).value_or(Publication{});
  OutputIndex files = plan.index;
  std::erase_if(files, [&](const auto& item) { return !session.covers(item.second.asset); });
  if (session.whole && !plan.index_text.empty()) files.emplace(index_name, IndexEntry{{}, hash_bytes(plan.index_text)});
  if (!is_folder(join_path(build.settings.root, build.settings.output))) files.clear();
  for (const auto& [path, wanted] : files) {
    // By its bytes, whatever its date says.
    const auto bytes = read_file(join_path(join_path(build.settings.root, build.settings.output), path));
    if (!bytes || !has_hash_but_for_line_endings(*bytes, wanted.hash))
      report_difference(wanted.asset, {.path = path, .is_published = bytes.has_value()});
  }
  for (const auto& [path, entry] : plan.to_remove) report_difference(entry.asset, {.path = path, .is_left_over = true});
  for (const Finding& finding : session.findings()) {
    if (entry_of(finding.rule).is_always_an_error) findings.push_back(finding);
  }
  if (findings.empty() && files.empty() && build.engine.compared_count() == 0)
    throw UsageError(
        "neither the output folder nor a cache holds anything to compare with. Run `bakewell build` first");
  outcome.remarks.push_back(
      fmt::format("Computed {} and {} again, and found {}.", counted(build.engine.compared_count(), "cached result"),
                  counted(files.size(), "published file"), counted(findings.size(), "difference")));
  return findings;
}

}  // namespace

ExitStatus verify_command(const Options& options) {
  Outcome outcome;
  const ExitStatus status = answer(options, Goal::verify, options.targets, [&](Session& session) {
    outcome = {};
    outcome.findings = compare(session, outcome);
    outcome.steps = session.build.engine.records();
    return outcome_in_format(options, session.build.settings.root, outcome);
  });
  return status == exit_clean && !outcome.findings.empty() ? exit_content_errors : status;
}

}  // namespace bakewell
