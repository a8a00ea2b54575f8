#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "os/console.h"
#include "validators/rule.h"

namespace bakewell {

ExitStatus rules_command(const Options& options) {
  const std::string wanted = options.targets.empty() ? "" : options.targets.front();
  if (!wanted.empty() && !all_rules().contains(wanted)) {
    throw UsageError(fmt::format("there is no rule '{}'.{} `bakewell rules` lists them", wanted,
                                 did_you_mean(wanted, keys_of(all_rules()))));
  }
  const bool markdown = options.format == "markdown";
  std::string text =
      markdown
          ? "# Rules\n\nEach rule with its default severity. `bakewell rules --format markdown` writes this page.\n"
          : "";
  Json list = Json::array();
  for (const auto& [id, rule] : all_rules()) {
    if (!wanted.empty() && id != wanted) continue;
    const char* severity = severity_name(default_rules().severities.at(id));
    list.push_back(
        {{"id", id}, {"severity", severity}, {"finds", rule->finds}, {"harm", rule->harm}, {"fix", rule->fix}});
    if (markdown) {
      text += fmt::format("\n## `{}` ({})\n\n{} {}\n\nFix: {}\n", id, severity, rule->finds, rule->harm, rule->fix);
    } else {
      text += wanted.empty()
                  ? fmt::format("{:<22} {:<8} {}\n", id, severity, rule->finds)
                  : fmt::format("{} ({})\n\n{}\n{}\n\nFix: {}\n", id, severity, rule->finds, rule->harm, rule->fix);
    }
  }
  print(options.json() ? json_text({{"version", 1}, {"rules", list}}) : text);
  return exit_clean;
}

}  // namespace bakewell
