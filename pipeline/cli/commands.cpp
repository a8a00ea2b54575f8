#include "cli/commands.h"

#include <cstdio>

#include "core/process.h"
#include "report/progress_bar.h"

namespace bakewell {
namespace {

std::string outcome_in_format(const Options& options, const Outcome& outcome) {
  const bool colour =
      is_terminal(fileno(stdout)) && environment_value("NO_COLOR").empty() && environment_value("TERM") != "dumb";
  return options.json() ? outcome_json(outcome) : outcome_text(outcome, colour, options.dry_run);
}

}  // namespace

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw MachineError("cannot write to standard output");
}

ExitStatus report_mistakes(const Options& options, Findings mistakes) {
  std::stable_sort(mistakes.begin(), mistakes.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.subject.where.file, a.subject.where.line) < std::tie(b.subject.where.file, b.subject.where.line);
  });
  print(outcome_in_format(options, {std::move(mistakes)}));
  return exit_wrong_call;
}

ExitStatus answer(const Options& options, Goal goal, const Names& targets,
                  const std::function<std::string(Session&)>& use) {
  std::string text;
  const Findings mistakes = with_session({options.folder, goal, targets, options.jobs, progress_bar()},
                                         [&](Session& session) { text = use(session); });
  if (!mistakes.empty()) return report_mistakes(options, mistakes);
  print(text);
  return exit_clean;
}

ExitStatus report(const Options& options, Goal goal, const std::function<void(Session&, Outcome&)>& use) {
  Outcome outcome;
  const ExitStatus status = answer(options, goal, options.targets, [&](Session& session) {
    outcome = {};
    use(session, outcome);
    outcome.findings = session.build.verdict.findings();
    outcome.steps = session.build.engine.records();
    std::erase_if(outcome.findings, [&](const Finding& finding) { return !session.covers(finding.subject.asset); });
    return outcome_in_format(options, outcome);
  });
  return status == exit_clean && outcome.count(Severity::error) > 0 ? exit_content_errors : status;
}

}  // namespace bakewell
