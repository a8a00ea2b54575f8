#include "tests/support/rule_check.h"

#include <fmt/format.h>

#include "loading/load_rules.h"

namespace bakewell {

RuleCheck::RuleCheck(std::string id, const std::string& limits) : id_(std::move(id)), rules_(default_rules()) {
  REQUIRE(all_rules().contains(id_));
  if (limits.empty()) return;
  Findings mistakes;
  read_rules({{"rules.yaml", fmt::format("limits:\n  {}: {}\n", id_, limits)}}, rules_, mistakes);
  REQUIRE(mistakes.empty());
}

RuleCheck RuleCheck::with_convention(std::string id, const std::string& keys) {
  RuleCheck check(std::move(id));
  Findings mistakes;
  read_rules({{"rules.yaml", fmt::format("conventions:\n  - {{for: '*', {}}}\n", keys)}}, check.rules_, mistakes);
  REQUIRE(mistakes.empty());
  return check;
}

Findings RuleCheck::own(Findings findings) const {
  std::erase_if(findings, [&](const Finding& finding) { return finding.rule != id_; });
  return findings;
}

Finding RuleCheck::only(const Findings& findings) {
  REQUIRE(findings.size() == 1);
  return findings.front();
}

}  // namespace bakewell
