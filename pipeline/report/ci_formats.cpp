#include "report/ci_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/encoding.h"
#include "core/json.h"
#include "diagnostics/rule.h"
#include "manifest/baseline.h"
#include "report/markup.h"

namespace bakewell {
namespace {

std::string repository_path(const Outcome& outcome, const Finding& finding) {
  return normal_path(join_path(outcome.repository_prefix, finding.subject.where.file));
}

Findings with_accepted(const Outcome& outcome) {
  Findings all = outcome.findings;
  append(all, outcome.accepted);
  return all;
}

std::string full_text(const Finding& finding) {
  const std::string subject = subject_text(finding);
  return fmt::format("{}{}{}\nFix: {}", subject, subject.empty() ? "" : ": ", finding.message, finding.fix) +
         (finding.accepted_by.empty() ? "" : "\n" + acceptance_text(finding));
}

template <class NeedsEscape>
std::string percent_encoded(const std::string& text, const NeedsEscape& needs_escape) {
  std::string encoded;
  for (const char letter : text)
    encoded +=
        needs_escape(letter) ? fmt::format("%{:02X}", static_cast<unsigned char>(letter)) : std::string(1, letter);
  return encoded;
}

std::string uri_of(const std::string& path) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-._~";
  return percent_encoded(path, [&](char letter) { return plain.find(letter) == std::string_view::npos; });
}

std::string workflow_text(const std::string& text, std::string_view special) {
  Names lines = split(text, '\n');
  for (std::string& line : lines) line = printable(line);
  return percent_encoded(joined(lines, "\n"),
                         [&](char letter) { return special.find(letter) != std::string_view::npos; });
}

/// Servers keep one case of each name, and follow it from run to run. So it holds no figure, and no two are alike.
std::string case_name(const Finding& finding, std::map<std::string, int>& repeats) {
  const std::string& asset = finding.subject.asset.text();
  const std::string name = markup_text(asset.empty() ? finding.subject.where.file : asset);
  const int number = ++repeats[finding.rule + " " + name];
  return number == 1 ? name : fmt::format("{} #{}", name, number);
}

/// SARIF takes a single brace for the start of a placeholder.
Json sarif_message(const std::string& text) { return {{"text", replace_all(replace_all(text, "{", "{{"), "}", "}}")}}; }

}  // namespace

std::string outcome_sarif(const Outcome& outcome, const std::string& program_version) {
  Json rules = Json::array();
  for (const auto& [id, rule] : all_rules()) {
    rules.push_back({{"id", id},
                     {"shortDescription", sarif_message(rule->finds)},
                     {"fullDescription", sarif_message(fmt::format("{} {}", rule->finds, rule->harm))},
                     {"help", sarif_message(rule->fix)}});
  }
  Json results = Json::array();
  std::map<std::string, int> repeats;
  std::set<std::string> studio_checks;
  for (const Finding& finding : with_accepted(outcome)) {
    if (!all_rules().contains(finding.rule) && studio_checks.insert(finding.rule).second)
      rules.push_back({{"id", finding.rule}, {"shortDescription", sarif_message(harm_of(finding))}});
    const std::string key = finding.rule + " " + finding.subject.asset.text();
    const Json place{{"artifactLocation", {{"uri", uri_of(repository_path(outcome, finding))}}},
                     {"region", {{"startLine", std::max(1, finding.subject.where.line)}}}};
    results.push_back(
        {{"ruleId", finding.rule},
         {"level", severity_name(finding.severity)},
         {"message", sarif_message(full_text(finding))},
         {"locations", Json::array({{{"physicalLocation", place}}})},
         {"partialFingerprints",
          {{"primaryLocationLineHash", fmt::format("{}:{}", hash_bytes(key).hex().substr(0, 16), ++repeats[key])}}}});
    if (!finding.accepted_by.empty())
      results.back()["suppressions"] =
          Json::array({{{"kind", "external"}, {"justification", acceptance_text(finding)}}});
  }
  Json notifications = Json::array();
  for (const std::string& remark : outcome.remarks)
    notifications.push_back({{"level", "note"}, {"message", sarif_message(remark)}});
  const Json invocation{{"executionSuccessful", true}, {"toolExecutionNotifications", notifications}};
  const Json run{{"tool", {{"driver", {{"name", "Bakewell"}, {"version", program_version}, {"rules", rules}}}}},
                 {"invocations", Json::array({invocation})},
                 {"results", results}};
  return json_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({run})}});
}

std::string outcome_junit(const Outcome& outcome) {
  std::string cases;
  std::map<std::string, int> repeats;
  for (const Finding& finding : with_accepted(outcome)) {
    const std::string text = markup_text(full_text(finding));
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" line=\"{}\">{}</testcase>\n",
                         finding.rule, case_name(finding, repeats), markup_text(repository_path(outcome, finding)),
                         finding.subject.where.line,
                         finding.severity == Severity::error && finding.accepted_by.empty()
                             ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", finding.rule,
                                           markup_text(finding.message), text)
                             : fmt::format("<system-out>{}</system-out>", text));
  }
  // Many systems take a report with no test in it for a failure.
  if (cases.empty()) cases = "    <testcase classname=\"bakewell\" name=\"content\"/>\n";
  if (!outcome.remarks.empty())
    cases += "    <system-out>" + markup_text(joined(outcome.remarks, "\n")) + "</system-out>\n";
  const std::string counts = fmt::format(R"(name="bakewell" tests="{}" failures="{}" errors="0")",
                                         std::max<size_t>(1, outcome.findings.size() + outcome.accepted.size()),
                                         Outcome{outcome.findings}.count(Severity::error));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
      "</testsuite>\n</testsuites>\n",
      counts, cases);
}

std::string outcome_github(const Outcome& outcome) {
  std::string text;
  for (const Finding& finding : with_accepted(outcome)) {
    text += fmt::format(
        "::{} file={},line={},title={}::{}\n",
        finding.severity == Severity::note || !finding.accepted_by.empty() ? "notice" : severity_name(finding.severity),
        workflow_text(repository_path(outcome, finding), "%\r\n:,"), std::max(1, finding.subject.where.line),
        finding.rule, workflow_text(full_text(finding), "%\r\n"));
  }
  for (const std::string& remark : outcome.remarks) text += "::notice::" + workflow_text(remark, "%\r\n") + "\n";
  return text;
}

}  // namespace bakewell
