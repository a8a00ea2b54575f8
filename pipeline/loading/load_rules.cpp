#include "loading/load_rules.h"

#include <fmt/format.h>
#include <array>
#include <future>

#include "assets/asset_kind.h"
#include "loading/built_in_rules.h"

#include "diagnostics/rule.h"
#include "loading/load_conventions.h"

namespace bakewell {
namespace {

void read_limit(const Setting& setting, const RuleEntry& rule, const Limit& limit, Rules& rules) {
  if (!setting.described(fmt::format("For `{}`: {}.", rule.id, limit.meaning))) return;
  double& value = rules.limits[{rule.id, limit.key}];
  if (limit.usual == infinity && setting.is_word("none")) {
    value = infinity;
  } else if (limit.is_whole) {
    int whole = 0;
    setting.read(whole, limit.range);
    value = whole;
  } else {
    setting.read(value, limit.range);
  }
}

void read_limits_of(const RuleEntry& rule, const Setting& setting, Rules& rules) {
  const bool is_bare_number = std::string_view(rule.limits.front().key).empty();
  if (is_bare_number) return read_limit(setting, rule, rule.limits.front(), rules);
  setting.described(rule.finds).read_map([&](Settings& keys) {
    for (const Limit& limit : rule.limits) read_limit(keys[limit.key], rule, limit, rules);
  });
}

void read_all_limits(Settings& keys, Rules& rules) {
  for (const AssetKind* kind : all_kinds()) {
    if (const auto read = kind->settings_keys().of_limits) read(keys, rules);
  }
  for (const auto& [id, rule] : all_rules()) {
    if (!rule->limits.empty()) read_limits_of(*rule, keys[id], rules);
  }
  keys["import_seconds"].read(rules.import_limit_s, {0.001, 86400});
  keys["bake_seconds"].read(rules.program_limit_s, {0.001, 1e6});
  keys["check_seconds"].read(rules.check_limit_s, {0.001, 1e6});
}

bool is_date(const std::string& text) {
  const Names parts = split(text, '-');
  if (text.size() != 10 || parts.size() != 3 || parts[0].size() != 4 || parts[1].size() != 2) return false;
  const double month = parse_number(parts[1]).value_or(0);
  const double day = parse_number(parts[2]).value_or(0);
  return parse_number(parts[0]) && month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

bool is_always_an_error(const std::string& id) {
  return all_rules().contains(id) && all_rules().at(id)->is_always_an_error;
}

bool check_rule_id(const Setting& setting, const std::string& id, const Rules& rules) {
  Names ids = keys_of(all_rules());
  append(ids, keys_of(rules.checks));
  if (is_always_an_error(id)) {
    setting.reject(fmt::format("`{}` is always an error, as Bakewell cannot safely go on past it.", id),
                   "Remove this entry.");
  } else if (!contains(ids, id)) {
    setting.reject(fmt::format("There is no rule '{}'.{}", id, did_you_mean(id, ids)), "`bakewell rules` lists them.");
  } else {
    return true;
  }
  return false;
}

void read_waiver(Settings& keys, const Rules& rules, Waiver& waiver) {
  keys.required("rule", "road-radius").read(waiver.rule);
  if (!waiver.rule.empty()) check_rule_id(keys["rule"], waiver.rule, rules);
  keys.required("asset", "road/mill_lane").read(waiver.asset_pattern);
  keys.required("reason", "the hairpin is deliberate").read(waiver.reason);
  keys["until"].read(waiver.until);
  if (!waiver.until.empty() && !is_date(waiver.until)) {
    keys["until"].reject(fmt::format("'{}' is not a date.", waiver.until),
                         "Write it as year, month and day: 2027-03-31.");
  }
}

void read_severity(const Setting& entry, Rules& rules) {
  Severity severity = Severity::error;
  read_severity_word(entry, severity);
  if (is_always_an_error(entry.key()) && severity == Severity::error) return;
  if (check_rule_id(entry, entry.key(), rules)) rules.severities[entry.key()] = severity;
}

}  // namespace

const Rules& default_rules() {
  static const Rules defaults = [] {
    static constexpr const char* file = "built-in rules";
    std::array<Findings, built_in_rules.size()> mistakes;
    std::array<std::future<YamlNode>, built_in_rules.size()> trees;
    // Side by side, as every command waits for them.
    for (size_t i = 0; i < trees.size(); ++i)
      trees[i] = std::async([i, &mistakes] { return parse_yaml(file, built_in_rules[i], mistakes[i]); });
    Rules rules;
    for (size_t i = 0; i < trees.size(); ++i) {
      const YamlNode tree = trees[i].get();
      Setting(&tree, {{}, {file, 1}}, "A rules file", mistakes[i]).read_map([&](Settings& keys) {
        read_rules_keys(keys, rules);
      });
      if (!mistakes[i].empty()) throw MachineError("the built-in rules are invalid: " + mistakes[i].front().message);
    }
    return rules;
  }();
  return defaults;
}

Names read_rules(const std::vector<RulesFile>& files, Rules& rules, Findings& mistakes, const std::string& state) {
  std::vector<YamlNode> roots;
  for (const RulesFile& file : files) {
    // A waiver may be of a check that a later file declares.
    for (const YamlNode& section :
         roots.emplace_back(parse_or_recall_yaml(file.path, file.text, state, mistakes)).children) {
      if (section.key != "checks") continue;
      for (const YamlNode& check : section.children) rules.checks.try_emplace(check.key);
    }
  }
  Names blank;
  for (size_t i = 0; i < files.size(); ++i) {
    if (roots[i].children.empty()) blank.push_back(files[i].path);
    const Setting root(&roots[i], {{}, {files[i].path, 1}}, "A rules file", mistakes);
    root.read_map([&](Settings& keys) { read_rules_keys(keys, rules); });
  }
  return blank;
}

void read_rules_keys(Settings& keys, Rules& rules) {
  keys.read_version();
  for (const AssetKind* kind : all_kinds()) {
    if (const auto read = kind->settings_keys().of_rules) read(keys, rules);
  }
  keys["limits"].read_map([&](Settings& limits) { read_all_limits(limits, rules); });
  read_conventions(keys["conventions"], rules);
  read_checks(keys["checks"], rules);
  for (const Setting& entry : keys["severities"].entries()) read_severity(entry, rules);
  for (const Setting& item : keys["waivers"].items()) {
    Waiver waiver{item.subject().where};
    item.read_map([&](Settings& waiver_keys) { read_waiver(waiver_keys, rules, waiver); });
    rules.waivers.push_back(waiver);
  }
}

}  // namespace bakewell
