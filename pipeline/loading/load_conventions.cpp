#include "loading/load_conventions.h"

#include <fmt/format.h>

#include <memory>
#include <regex>

#include "assets/asset_kind.h"
#include "diagnostics/rule.h"

namespace bakewell {
namespace {

constexpr size_t most_expression_bytes = 1000;

void read_asset_patterns(Settings& keys, Names& patterns) {
  const Setting setting = keys.required("for", "mesh/props/**");
  setting.read(patterns);
  if (setting.is_list() && patterns.empty()) setting.reject("`for` names no asset.", "Write it as `for: mesh/**`.");
  Names kinds;
  for (const IdTraits& traits : all_id_traits()) kinds.emplace_back(traits.kind.word());
  for (const std::string& pattern : patterns) {
    if (pattern.find('{') != std::string::npos && pattern.find(',') != std::string::npos)
      setting.reject(fmt::format("'{}' has braces, which `for` does not take.", pattern), "Give a list of patterns.");
    const std::string kind = split(pattern, '/').front();
    if (pattern.empty() || has_wildcard(kind) || (kind != pattern && contains(kinds, kind))) continue;
    setting.reject(fmt::format("'{}' can match no asset's id.{}", pattern, did_you_mean(kind, kinds)),
                   "Start it with a kind, as in `mesh/props/**`. `bakewell graph` lists the ids.");
  }
}

void read_expression(const Setting& setting, Convention& convention) {
  setting.read(convention.words.emplace_back());
  const std::string& text = convention.words.front();
  if (text.size() > most_expression_bytes)
    return setting.reject(fmt::format("It is over {} bytes long.", most_expression_bytes), "Shorten it.");
  try {
    // Without backtracking, which a pattern as plain as `([a-z]+_?)+` would keep up for hours.
    const auto expression =
        std::make_shared<const std::regex>(text, std::regex::ECMAScript | std::regex_constants::__polynomial);
    convention.matches = [expression](const std::string& name) { return std::regex_match(name, *expression); };
  } catch (const std::regex_error&) {
    setting.reject(fmt::format("'{}' is not a regular expression that Bakewell can use.", text),
                   "Close every bracket, write `.*` for any text, and use no back-reference, as in 'SM_[A-Z].*'.");
  }
}

/// Nothing if it lifts the key.
std::optional<Convention> read_convention(const Setting& setting, const ConventionKey& key) {
  using Form = ConventionKey::Form;
  if (setting.is_word("off")) return std::nullopt;
  Convention convention{setting.subject().where};
  switch (key.form) {
    case Form::whole_number: {
      int number = 0;
      setting.read(number, key.range);
      convention.numbers = {static_cast<double>(number)};
      break;
    }
    case Form::size:
      convention.numbers = {static_cast<double>(read_size(setting).value_or(0))};
      break;
    case Form::least_and_most:
      convention.numbers = setting.numbers(2, 2, key.example);
      if (!convention.numbers.empty() && (convention.numbers[0] < 0 || convention.numbers[0] > convention.numbers[1]))
        setting.reject(fmt::format("`{}` must rise, from 0 or more.", key.key),
                       fmt::format("Give the least and then the most, as in {}.", key.example));
      break;
    case Form::word:
      if (const Names words = split(key.words, ' '); const auto index = setting.choice(words))
        convention.words = {words[*index]};
      break;
    case Form::patterns:
      setting.read(convention.words);
      break;
    case Form::regular_expression:
      read_expression(setting, convention);
      break;
    case Form::flag: {
      bool is_wanted = true;
      setting.read(is_wanted);
      if (!is_wanted) return std::nullopt;
    }
  }
  return convention;
}

void read_convention_entry(Settings& keys, ConventionEntry& entry) {
  read_asset_patterns(keys, entry.patterns);
  keys["class"].read(entry.classes);
  keys["optional"].read(entry.is_optional);
  for (const auto& [id, rule] : all_rules()) {
    for (const ConventionKey& key : rule->conventions) {
      const Setting setting = keys[key.key].described(fmt::format("For `{}`: {}.", id, key.meaning));
      if (setting) entry.keys[key.key] = read_convention(setting, key);
    }
  }
  if (keys["severity"]) read_severity_word(keys["severity"], entry.severity.emplace());
  if (keys["reason"]) keys["reason"].read(entry.reason.emplace());
}

void read_check(Settings& keys, StudioCheck& check) {
  read_asset_patterns(keys, check.patterns);
  // One text is refused here: there is no shell to split it.
  for (const Setting& word : keys.required("run", "[python3, tools/check.py]").items())
    word.read(check.run.emplace_back());
  if (keys["run"] && check.run.empty())
    keys["run"].reject("`run` names no program.", "List the program, then its arguments: [python3, tools/check.py].");
  keys["inputs"].read_paths(check.inputs);
  read_severity_word(keys["severity"], check.severity);
  keys["why"].read(check.why);
  keys["trace"].read(check.is_traced);
  keys["timeout"].read(check.timeout_s, {0.001, 1e6});
}

void check_id_of_check(const Setting& entry, const Rules& rules) {
  const std::string& id = entry.key();
  const char* letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
  if (id.empty() || id.find_first_not_of(letters) != std::string::npos) {
    entry.reject(fmt::format("'{}' cannot be a rule's id.", id), "Use letters, digits and hyphens, as in no-temp.");
  } else if (all_rules().contains(id)) {
    entry.reject(fmt::format("`{}` is one of Bakewell's own rules.", id), "Give the check another name.");
  } else if (const auto first = rules.checks.find(id); first != rules.checks.end() && !first->second.run.empty()) {
    entry.reject(
        fmt::format("`{}` is already declared at {}:{}.", id, first->second.where.file, first->second.where.line),
        "Rename or remove one of them.");
  }
}

}  // namespace

void read_severity_word(const Setting& setting, Severity& severity) {
  setting.choose(severity, {{"error", Severity::error},
                            {"warning", Severity::warning},
                            {"note", Severity::note},
                            {"off", Severity::off},
                            {"false", Severity::off}});
}

std::optional<int64_t> read_size(const Setting& setting) {
  if (!setting) return std::nullopt;
  std::string text;
  setting.read(text);
  const auto bytes = parse_size(text);
  if (!bytes && !text.empty()) setting.reject(fmt::format("'{}' is not a size.", text), "Write it as 512M or 8G.");
  return bytes;
}

void read_conventions(const Setting& list, Rules& rules) {
  for (const Setting& item : list.items()) {
    ConventionEntry entry{item.subject().where};
    item.read_map([&](Settings& keys) { read_convention_entry(keys, entry); });
    rules.conventions.add(std::move(entry));
  }
}

void read_checks(const Setting& map, Rules& rules) {
  for (const Setting& entry : map.entries()) {
    check_id_of_check(entry, rules);
    StudioCheck& check = rules.checks[entry.key()] = {entry.subject().where};
    entry.read_map([&](Settings& keys) { read_check(keys, check); });
  }
}

}  // namespace bakewell
