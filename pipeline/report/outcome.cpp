#include "report/outcome.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/groups.h"
#include "core/json.h"
#include "diagnostics/rule.h"
#include "report/finding_lists.h"

namespace bakewell {
namespace {

constexpr std::array<const char*, 6> result_names{"fresh", "cached", "built", "pending", "skipped", "failed"};
// Past this many of one rule, the rest are only counted. Errors are spared that until there are a great many.
constexpr size_t repeats_shown = 5;
constexpr size_t most_errors_shown_whole = 50;
constexpr size_t most_findings_without_counts = 10;
constexpr size_t most_tallies_shown = 15;

std::string tallies_text(const std::string& title, const std::vector<Tally>& tallies) {
  const size_t shown = std::min(tallies.size(), most_tallies_shown);
  size_t width = 0;
  for (size_t i = 0; i < shown; ++i) width = std::max(width, tallies[i].name.size());
  std::string text = title + "\n";
  for (size_t i = 0; i < shown; ++i)
    text += fmt::format("  {:<{}}  {}\n", printable(tallies[i].name), width, tallies[i].text());
  return text + (tallies.size() > shown ? fmt::format("  and {} more\n\n", tallies.size() - shown) : "\n");
}

std::string finding_text(const Outcome& outcome, const Finding& finding, bool colour) {
  const char* tint = finding.severity == Severity::error     ? "\x1B[1;31m"
                     : finding.severity == Severity::warning ? "\x1B[1;33m"
                                                             : "\x1B[1;36m";
  const Location& where = finding.subject.where;
  std::string text =
      fmt::format("{}{}: {}{}[{}]{} {}\n", printable(where.file), where.line > 0 ? fmt::format(":{}", where.line) : "",
                  colour ? tint : "", severity_name(finding.severity), finding.rule, colour ? "\x1B[0m" : "",
                  printable(subject_text(finding)));
  if (const auto source = outcome.source_lines.find({where.file, where.line}); source != outcome.source_lines.end()) {
    const std::string& yaml = source->second;
    const size_t cut = yaml.size() > 110 ? yaml.rfind(' ', 100) : std::string::npos;
    text += fmt::format("    | {}{}\n", printable(yaml.substr(0, cut)), cut == std::string::npos ? "" : " ...");
  }
  for (const std::string& line : split(finding.message, '\n')) text += "    " + printable(line) + "\n";
  text += fmt::format("    Why it matters: {}\n", printable(harm_of(finding)));
  return text + "    Fix: " + printable(finding.fix) + "\n\n";
}

Json findings_json(const Findings& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) list.push_back(finding_json(finding));
  return list;
}

std::string accepted_finding_text(const Finding& finding) {
  std::string text = printable(fmt::format("accepted[{}] {}", finding.rule, subject_text(finding))) + "\n";
  for (const std::string& line : split(finding.message, '\n')) text += "    " + printable(line) + "\n";
  return text + "    " + printable(acceptance_text(finding)) + "\n\n";
}

Names all_remarks(const Outcome& outcome) {
  Names remarks = outcome.news;
  append(remarks, outcome.remarks);
  return remarks;
}

std::string summary_text(const Outcome& outcome) {
  Names steps;
  for (const StepResult result : {StepResult::built, StepResult::cached, StepResult::pending, StepResult::skipped,
                                  StepResult::failed, StepResult::fresh}) {
    if (outcome.count(result) > 0) steps.push_back(fmt::format("{} {}", outcome.count(result), result_name(result)));
  }
  std::string text = fmt::format("{}, {}.", counted(outcome.count(Severity::error), "error"),
                                 counted(outcome.count(Severity::warning), "warning"));
  if (outcome.characters_affected() > 0)
    text += fmt::format(" {} affected.", counted(outcome.characters_affected(), "character"));
  return text + (steps.empty() ? "" : " Steps: " + joined(steps, ", ") + ".") + "\n";
}

}  // namespace

const char* result_name(StepResult result) { return result_names[static_cast<size_t>(result)]; }

std::string subject_text(const Finding& finding) {
  const bool is_told =
      finding.source == finding.subject.where.file || finding.message.find(finding.source) != std::string::npos;
  return finding.subject.asset.text() + (is_told ? "" : " (" + finding.source + ")");
}

std::string acceptance_text(const Finding& finding) {
  return finding.accepted_because.empty() ? "Accepted by the baseline." : "Waived at " + finding.accepted_because;
}

size_t Outcome::count(Severity severity) const {
  const auto count_in = [&](const Findings& list) {
    return std::count_if(list.begin(), list.end(),
                         [&](const Finding& finding) { return finding.severity == severity; });
  };
  return static_cast<size_t>(count_in(findings) + (hidden ? count_in(*hidden) : 0));
}

size_t Outcome::count(StepResult result) const {
  return (result == StepResult::fresh ? fresh_steps : 0) +
         static_cast<size_t>(
             std::count_if(steps.begin(), steps.end(), [&](const StepRecord& step) { return step.result == result; }));
}

size_t Outcome::characters_affected() const {
  constexpr IdKind counted_kind("character");
  std::set<AssetId> characters;
  for (const Finding& finding : findings) {
    if (!finding.subject.asset.is(counted_kind)) continue;
    characters.insert(finding.subject.asset);
    characters.insert(finding.others.begin(), finding.others.end());
  }
  return characters.size();
}

Json finding_json(const Finding& finding) {
  Json json{{"rule", finding.rule},
            {"severity", severity_name(finding.severity)},
            {"asset", finding.subject.asset.text()},
            {"file", finding.subject.where.file},
            {"line", finding.subject.where.line},
            {"message", finding.message},
            {"fix", finding.fix},
            {"why", harm_of(finding)}};
  if (!finding.source.empty()) json["source"] = finding.source;
  if (!finding.others.empty()) json["others"] = texts_of(finding.others);
  if (finding.at) json["at"] = {round_mm(finding.at->x), round_mm(finding.at->y)};
  if (!finding.accepted_by.empty()) json["accepted_by"] = finding.accepted_by;
  if (!finding.accepted_because.empty()) json["reason"] = finding.accepted_because;
  return json;
}

std::string outcome_json(const Outcome& outcome) {
  Json steps = Json::array();
  for (const StepRecord& step : outcome.steps) {
    if (step.result != StepResult::fresh)
      steps.push_back({{"asset", step.asset.text()}, {"step", step.step}, {"result", result_name(step.result)}});
  }
  Json out_of_date = Json::array();
  for (const auto& item : outcome.out_of_date)
    out_of_date.push_back({{"asset", item.asset.text()}, {"reasons", item.reasons}});
  Json summary{{"errors", outcome.count(Severity::error)}, {"warnings", outcome.count(Severity::warning)}};
  for (size_t result = 0; result < result_names.size(); ++result)
    summary[result_names[result]] = outcome.count(static_cast<StepResult>(result));
  summary["characters_affected"] = outcome.characters_affected();
  return json_text({{"version", 1},
                    {"findings", findings_json(outcome.findings)},
                    {"accepted", findings_json(outcome.accepted)},
                    {"steps", steps},
                    {"out_of_date", out_of_date},
                    {"remarks", all_remarks(outcome)},
                    {"summary", summary}});
}

std::string outcome_text(const Outcome& outcome, bool colour, bool list_steps) {
  std::string text;
  if (outcome.findings.size() > most_findings_without_counts) {
    text += tallies_text("By rule, which --rule picks from:", tally_by_rule(outcome.findings));
    text += tallies_text("By folder, which --folder picks from:", tally_by_folder(outcome.findings));
  }
  for (const Finding& finding : outcome.accepted) text += accepted_finding_text(finding);
  // Errors come last, where a terminal leaves them in view.
  for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
    const bool shows_all =
        outcome.hidden || (severity == Severity::error && outcome.count(severity) <= most_errors_shown_whole);
    std::map<std::string, size_t> seen;
    for (const Finding& finding : outcome.findings) {
      if (finding.severity == severity && (++seen[finding.rule] <= repeats_shown || shows_all))
        text += finding_text(outcome, finding, colour);
    }
    for (const auto& [rule, count] : seen) {
      if (count > repeats_shown && !shows_all)
        text += fmt::format("... and {0} more of {1}; --rule {1} lists them all.\n\n", count - repeats_shown, rule);
    }
  }
  for (const StepRecord& step : outcome.steps) {
    if (list_steps && step.result == StepResult::pending)
      text += fmt::format("pending  {}  {}\n", printable(step.asset.text()), step.step);
  }
  for (const auto& item : outcome.out_of_date)
    text += printable(item.asset.text() + ": " + joined(item.reasons, "; ")) + "\n";
  for (const std::string& remark : all_remarks(outcome)) text += printable(remark) + "\n";
  return text + summary_text(outcome);
}

}  // namespace bakewell
