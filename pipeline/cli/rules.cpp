#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "diagnostics/rule.h"
#include "loading/load_project.h"
#include "os/console.h"

namespace bakewell {
namespace {

std::string usual_text(const Limit& limit) {
  return limit.usual == infinity ? "none" : fmt::format("{:g}", limit.usual);
}

/// Each limit as a rules file would set it, and what it means.
std::string limits_text(const RuleEntry& rule) {
  std::string text = rule.limits.empty() ? "" : "\nIts `limits`, with their defaults:\n\n";
  for (const Limit& limit : rule.limits) {
    const std::string value = std::string_view(limit.key).empty()
                                  ? usual_text(limit)
                                  : fmt::format("{{{}: {}}}", limit.key, usual_text(limit));
    text += fmt::format("- `{}: {}`: {}\n", rule.id, value, limit.meaning);
  }
  if (!rule.conventions.empty()) text += "\nUnder `conventions`:\n\n";
  for (const ConventionKey& key : rule.conventions)
    text += fmt::format("- `{}: {}`: {}\n", key.key, key.example, key.meaning);
  return text;
}

Json rule_json(const RuleEntry& rule) {
  Json limits = Json::array();
  for (const Limit& limit : rule.limits)
    limits.push_back({{"key", limit.key}, {"default", limit.usual}, {"meaning", limit.meaning}});
  return {{"id", rule.id},       {"severity", severity_name(rule.severity)},
          {"finds", rule.finds}, {"harm", rule.harm},
          {"fix", rule.fix},     {"limits", limits}};
}

}  // namespace

ExitStatus rules_command(const Options& options) {
  const bool markdown = options.format == "markdown";
  Findings ignored;
  Rules own = !markdown && has_project(options.folder) ? load_project(find_project_root(options.folder), ignored).rules
                                                       : Rules{};
  std::map<std::string, RuleEntry> rules;
  for (const auto& [id, rule] : all_rules()) rules[id] = *rule;
  for (auto& [id, check] : own.checks) {
    if (!options.json()) check.why = printable(check.why);
    rules.try_emplace(id, RuleEntry{.id = id.c_str(),
                                    .severity = check.severity,
                                    .finds = "Whatever this project's own check finds.",
                                    .harm = check.why.c_str(),
                                    .fix = "Each finding says."});
  }
  const std::string wanted = options.targets.empty() ? "" : options.targets.front();
  if (!wanted.empty() && !rules.contains(wanted)) {
    throw UsageError(fmt::format("there is no rule '{}'.{} `bakewell rules` lists them", wanted,
                                 did_you_mean(wanted, keys_of(rules))));
  }
  std::string text =
      markdown
          ? "# Rules\n\nEach rule with its default severity. `bakewell rules --format markdown` writes this page.\n"
          : "";
  Json list = Json::array();
  for (const auto& [id, rule] : rules) {
    if (!wanted.empty() && id != wanted) continue;
    const char* severity = severity_name(rule.severity);
    list.push_back(rule_json(rule));
    if (markdown) {
      text += fmt::format("\n## `{}` ({})\n\n{} {}\n\nFix: {}\n{}", id, severity, rule.finds, rule.harm, rule.fix,
                          limits_text(rule));
    } else if (wanted.empty()) {
      text += fmt::format("{:<22} {:<8} {}\n", printable(id), severity, rule.finds);
    } else {
      text += fmt::format("{} ({})\n\n{}\n{}\n\nFix: {}\n{}", id, severity, rule.finds, rule.harm, rule.fix,
                          limits_text(rule));
    }
  }
  print(options.json() ? json_text({{"version", 1}, {"rules", list}}) : text);
  return exit_clean;
}

}  // namespace bakewell
