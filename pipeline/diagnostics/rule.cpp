#include "diagnostics/rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <typeindex>

namespace bakewell {
namespace {

struct RegisteredCheck {
  const RuleEntry* entry = nullptr;
  std::function<void(const void*, RuleContext&)> run;
};

struct Registry {
  std::map<std::string, const RuleEntry*> entries;
  std::map<std::type_index, std::vector<RegisteredCheck>> checks;
};

Registry& registry() {
  static Registry all;
  return all;
}

double limit_in_force(const Rules& rules, const RuleEntry& entry, const Limit& limit) {
  const auto given = rules.limits.find({entry.id, limit.key});
  return given == rules.limits.end() ? limit.usual : given->second;
}

}  // namespace

double RuleContext::limit(const Limit& limit) const {
  const auto is_it = [&](const Limit& listed) { return std::string_view(listed.key) == limit.key; };
  if (std::none_of(entry_.limits.begin(), entry_.limits.end(), is_it))
    throw std::logic_error(fmt::format("{} uses a limit that its entry does not list", entry_.id));
  return limit_in_force(rules_, entry_, limit);
}

std::optional<Convention> RuleContext::convention(const ConventionKey& key, const std::string& class_name) const {
  return rules_.conventions.in_force(subject_.asset, key.key, class_name);
}

Finding& RuleContext::report_breach(const Convention& convention, const std::string& message, std::string better_fix) {
  const std::string reason = convention.reason.empty() ? "" : ": " + convention.reason;
  const std::string text = fmt::format("{} That is set at {}:{}{}{}", message, convention.where.file,
                                       convention.where.line, reason, reason.ends_with('.') ? "" : ".");
  Finding& finding = report_line(convention.where, text, std::move(better_fix));
  finding.severity = convention.severity;
  return finding;
}

Finding& RuleContext::report(std::string message, std::optional<Vec2> at, std::string better_fix) {
  std::string fix = better_fix.empty() ? entry_.fix : std::move(better_fix);
  return findings_.emplace_back(Finding{entry_.id, subject_, std::move(message), std::move(fix), at, entry_.severity});
}

Finding& RuleContext::report_line(const Location& where, std::string message, std::string better_fix) {
  Finding& finding = report(std::move(message), {}, std::move(better_fix));
  finding.subject.where = where;
  return finding;
}

void Rule::add_entry() const {
  if (!registry().entries.emplace(entry_.id, &entry_).second)
    throw std::logic_error(fmt::format("two rules have the id {}", entry_.id));
}

void Rule::add_check(const std::type_info& facts_type, std::function<void(const void*, RuleContext&)> check) const {
  registry().checks[facts_type].push_back({&entry_, std::move(check)});
}

Findings Rule::run_checks(const std::type_info& facts_type, const void* facts, const Rules& rules,
                          const Subject& subject) {
  Findings findings;
  const auto checks = registry().checks.find(facts_type);
  if (checks == registry().checks.end()) return findings;
  for (const RegisteredCheck& check : checks->second) {
    RuleContext context(*check.entry, rules, subject, findings);
    check.run(facts, context);
  }
  return findings;
}

const std::map<std::string, const RuleEntry*>& all_rules() { return registry().entries; }

const RuleEntry& entry_of(const std::string& rule_id) {
  static const RuleEntry studio_check{.harm = "It breaks a rule of this project."};
  const auto found = all_rules().find(rule_id);
  return found == all_rules().end() ? studio_check : *found->second;
}

std::string harm_of(const Finding& finding) {
  return finding.harm.empty() ? entry_of(finding.rule).harm : finding.harm;
}

double limit_of(const Rules& rules, const std::string& rule_id) {
  const RuleEntry& entry = *all_rules().at(rule_id);
  return limit_in_force(rules, entry, entry.limits.at(0));
}

}  // namespace bakewell
