#include <fmt/format.h>

#include "cli/commands.h"
#include "driver/baseline_moves.h"
#include "driver/baseline_use.h"
#include "driver/shown_findings.h"
#include "loading/load_project.h"

namespace bakewell {
namespace {

struct NewBaseline {
  BaselineEntries entries;
  size_t added = 0;
  size_t filtered_out = 0;
};

NewBaseline entries_to_keep(const Options& options, Session& session) {
  const FindingFilter filter = filter_of(options);
  NewBaseline baseline;
  std::set<std::pair<std::string, std::string>> renewed;
  for (const ShownFinding& shown : accepted_findings(session.build)) {
    const Finding& finding = shown.finding;
    const bool is_new = finding.accepted_by == by_new_baseline;
    if (finding.accepted_by == by_waiver) continue;
    if (is_new && !filter.lets_through(finding)) {
      ++baseline.filtered_out;
      continue;
    }
    BaselineEntry& entry = baseline.entries.emplace_back(BaselineEntry::of(finding));
    entry.source = baseline_source(session.build, finding);
    if (is_new) renewed.emplace(entry.rule, entry.asset);
    baseline.added += size_t{is_new};
  }
  for (BaselineEntry& entry : entries_in_doubt(session.build)) {
    if (!renewed.contains({entry.rule, entry.asset})) baseline.entries.push_back(std::move(entry));
  }
  return baseline;
}

std::string advice_on_baseline(const Options& options, const Session& session, const NewBaseline& baseline) {
  const size_t before = session.build.project().baseline.size() + baseline.added;
  std::string text =
      fmt::format("Accepted {} in {}, {} of them anew. Commit it; only findings that are new or worse count now.\n",
                  counted(baseline.entries.size(), "finding"), baseline_file, baseline.added);
  if (before > baseline.entries.size())
    text +=
        fmt::format("Dropped {} that it had accepted before.\n", counted(before - baseline.entries.size(), "finding"));
  if (baseline.filtered_out > 0)
    text += fmt::format("The filter leaves out {}.\n", counted(baseline.filtered_out, "finding"));
  Names unbuilt;
  for (const Finding& finding : options.prunes ? Findings{} : session.findings()) {
    if (finding.stops_build) unbuilt.push_back(fmt::format("{} of {}", finding.rule, finding.subject.asset.text()));
  }
  if (unbuilt.empty()) return text;
  return text +
         printable(fmt::format("Not accepted, as something is not built for them: {}. Mend, exclude or waive those.",
                               listed(unbuilt, 5))) +
         "\n";
}

}  // namespace

ExitStatus baseline_command(const Options& options) {
  if (options.prunes && options.filter.is_set())
    throw UsageError("--prune removes every entry that is spent, so it takes no --rule or --folder");
  Options adjusted = options;
  adjusted.accepts_all = !options.prunes;
  adjusted.load = [&](Findings& mistakes) {
    Project project = load_project(find_project_root(options.folder), mistakes);
    // A damaged one is replaced, unless some of it was to be kept.
    if (!options.prunes && !options.filter.is_set())
      std::erase_if(mistakes, [](const Finding& mistake) { return mistake.subject.where.file == baseline_file; });
    if (options.no_programs && !project.rules.checks.empty())
      throw UsageError("with --no-programs the baseline would lose the findings of the project's checks");
    return project;
  };
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    for (const Finding& finding : session.findings()) {
      if (entry_of(finding.rule).is_always_an_error)
        throw UsageError("a baseline cannot accept " + finding.rule + ". Run `bakewell check`, and mend that first");
    }
    const NewBaseline baseline = entries_to_keep(options, session);
    const std::string text = write_baseline(session.build, baseline.entries);
    return options.json() ? text : advice_on_baseline(options, session, baseline);
  });
}

}  // namespace bakewell
