#include "manifest/setting.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/groups.h"
#include "core/paths.h"
#include "manifest/mistake.h"

namespace bakewell {

Setting::Setting(const YamlNode* node, Subject owner, std::string label, Findings& mistakes)
    : node_(node), owner_(std::move(owner)), label_(std::move(label)), mistakes_(&mistakes) {
  if (node_ != nullptr && node_->line > 0) owner_.where.line = node_->line;
}

Setting Setting::owned_by(const AssetId& asset) const {
  Setting owned = *this;
  owned.owner_.asset = asset;
  return owned;
}

Setting Setting::stand_in(ValueForm& form, Guise guise) const {
  Setting setting(nullptr, {}, "", *mistakes_);
  setting.form_ = &form;
  setting.guise_ = guise;
  return setting;
}

void Setting::note_numbers(Range range, bool takes_fractions) const {
  if (form_ == nullptr) return;
  const Range known = form_->numbers.value_or(range);
  form_->numbers = {std::min(known.least, range.least), std::max(known.most, range.most)};
  form_->takes_fractions = form_->takes_fractions || takes_fractions;
}

const Setting& Setting::described(const std::string& help) const {
  if (form_ != nullptr) form_->help = help;
  return *this;
}

const Setting& Setting::takes_other_keys() const {
  if (form_ != nullptr) form_->entry.resize(1);
  return *this;
}

bool Setting::is_word(std::string_view word) const {
  if (form_ != nullptr && !contains(form_->words, word)) form_->words.emplace_back(word);
  return node_ != nullptr && node_->text == word;
}

void Setting::reject(const std::string& message, const std::string& fix) const {
  mistakes_->push_back(manifest_mistake(owner_, message, fix));
}

void Setting::reject_form(const std::string& form) const {
  std::string found = fmt::format("'{}'", node_->text.substr(0, 60));
  if (node_->kind == YamlNode::Kind::null) found = "empty";
  if (node_->kind == YamlNode::Kind::list) found = "a list of " + counted(node_->children.size(), "item");
  if (node_->kind == YamlNode::Kind::map) found = "a set of keys";
  reject(fmt::format("{} is {}, but it takes {}.", label_, found, form), fmt::format("Give it {}.", form));
}

bool Setting::expect(YamlNode::Kind kind, const std::string& form) const {
  if (node_ == nullptr) return false;
  const bool empty_collection = node_->kind == YamlNode::Kind::null && kind != YamlNode::Kind::scalar;
  if (node_->kind != kind && !empty_collection) reject_form(form);
  return node_->kind == kind || empty_collection;
}

void Setting::read(double& target, Range range) const {
  note_numbers(range, true);
  if (node_ == nullptr) return;
  const auto value = parse_number(node_->text);
  if (!value || *value < range.least || *value > range.most)
    return reject_form(fmt::format("a number from {} to {}", range.least, range.most));
  target = *value;
}

void Setting::read(int& target, Range range) const {
  note_numbers(range, false);
  if (node_ == nullptr) return;
  const auto value = parse_number(node_->text);
  if (!value || *value < range.least || *value > range.most || *value != std::floor(*value)) {
    return reject_form(fmt::format("a whole number from {} to {}", range.least, range.most));
  }
  target = static_cast<int>(*value);
}

void Setting::read(bool& target) const {
  if (form_ != nullptr) form_->takes_flag = true;
  if (node_ == nullptr) return;
  const std::string word = lower_case(node_->text);
  const bool yes = word == "true" || word == "yes" || word == "on";
  if (!yes && word != "false" && word != "no" && word != "off") return reject_form("true or false");
  target = yes;
}

void Setting::read(std::string& target) const {
  if (form_ != nullptr) form_->takes_text = true;
  if (!expect(YamlNode::Kind::scalar, "text")) return;
  if (node_->text.empty()) return reject_form("some text");
  if (node_->text.starts_with("“") || node_->text.starts_with("‘"))
    return reject(fmt::format("{} is in curly quotes.", label_), "Use straight quotes, or none.");
  target = node_->text;
}

void Setting::read(Names& target) const {
  if (!*this) return;
  target.clear();
  if (kind() == YamlNode::Kind::scalar) return read(target.emplace_back());
  for (const Setting& item : items()) item.read(target.emplace_back());
}

void Setting::read_path(std::string& target) const {
  read(target);
  if (node_ == nullptr || target.empty()) return;
  target = normal_path(target);
  if (is_absolute_anywhere(target)) {
    reject(fmt::format("{} is the absolute path '{}', which other machines will not have.", label_, target),
           "Give the path from the folder of pipeline.yaml.");
  }
}

void Setting::read_paths(Names& target) const {
  if (!*this) return;
  target.clear();
  if (kind() == YamlNode::Kind::scalar) return read_path(target.emplace_back());
  for (const Setting& item : items()) item.read_path(target.emplace_back());
}

std::optional<size_t> Setting::choice(const Names& words, bool are_examples) const {
  if (form_ != nullptr) {
    for (const std::string& word : words) is_word(word);
    form_->words_are_examples = are_examples;
  }
  if (!expect(YamlNode::Kind::scalar, "one of " + joined(words, ", "))) return std::nullopt;
  const auto found = std::find(words.begin(), words.end(), node_->text);
  if (found != words.end()) return found - words.begin();
  reject(fmt::format("{} cannot be '{}'.{}", label_, node_->text, did_you_mean(node_->text, words)),
         "Use one of " + joined(words, ", ") + ".");
  return std::nullopt;
}

std::vector<double> Setting::numbers(size_t least, size_t most, const std::string& example) const {
  if (form_ != nullptr) {
    form_->list_length = {static_cast<double>(least), static_cast<double>(most)};
    items().front().note_numbers(coordinate_range, true);
  }
  if (node_ == nullptr) return {};
  if (!is_list() || node_->children.size() < least || node_->children.size() > most) {
    reject_form("numbers in brackets, as in " + example);
    return {};
  }
  const size_t mistakes_before = mistakes_->size();
  std::vector<double> values;
  for (const Setting& item : items()) item.read(values.emplace_back(), coordinate_range);
  return mistakes_->size() == mistakes_before ? values : std::vector<double>{};
}

std::vector<Setting> Setting::items() const {
  if (form_ != nullptr) {
    form_->item.resize(1);
    return {stand_in(form_->item.front(), YamlNode::Kind::scalar), stand_in(form_->item.front(), YamlNode::Kind::map)};
  }
  std::vector<Setting> result;
  if (!expect(YamlNode::Kind::list, "a list, as in [a, b]")) return result;
  for (const YamlNode& child : node_->children) {
    result.emplace_back(&child, owner_, fmt::format("Item {} of {}", result.size() + 1, label_), *mistakes_);
  }
  return result;
}

std::vector<Setting> Setting::entries() const {
  if (form_ != nullptr) {
    form_->takes_map = true;
    form_->entry.resize(1);
    return {stand_in(form_->entry.front(), YamlNode::Kind::scalar),
            stand_in(form_->entry.front(), YamlNode::Kind::list)};
  }
  std::vector<Setting> result;
  if (!expect(YamlNode::Kind::map, "keys with values, as in `key: value`")) return result;
  for (const YamlNode& child : node_->children) result.emplace_back(&child, owner_, "`" + child.key + "`", *mistakes_);
  return result;
}

void Setting::read_map(const std::function<void(Settings&)>& read_keys) const {
  if (form_ != nullptr) {
    form_->takes_map = true;
    using enum YamlNode::Kind;
    for (const Guise guise : {Guise{}, Guise{scalar}, Guise{list}, Guise{map}}) {
      Settings settings(*this);
      settings.guise_ = guise;
      read_keys(settings);
    }
  }
  if (!expect(YamlNode::Kind::map, "keys with values, as in `key: value`")) return;
  Settings settings(*this);
  read_keys(settings);
  for (const YamlNode& child : node_->children) {
    if (contains(settings.known_, child.key)) continue;
    const Setting entry(&child, owner_, "`" + child.key + "`", *mistakes_);
    if (contains(settings.known_, split(entry.key(), ':').front())) {
      entry.reject(fmt::format("'{}' is read as one word.", entry.key()), "Put a space after the colon.");
      continue;
    }
    entry.reject(fmt::format("{} has no key '{}'.{}", label_, entry.key(), did_you_mean(entry.key(), settings.known_)),
                 "The keys here are " + listed(settings.known_, 30) + ".");
  }
}

Setting Settings::operator[](const std::string& key) {
  if (map_.form_ != nullptr) {
    std::list<ValueForm>& forms = map_.form_->keys;
    const auto known = std::find_if(forms.begin(), forms.end(), [&](const ValueForm& form) { return form.key == key; });
    return map_.stand_in(known != forms.end() ? *known : forms.emplace_back(ValueForm{key}), guise_);
  }
  if (!contains(known_, key)) known_.push_back(key);
  const auto& children = map_.node_->children;
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const YamlNode& child) { return child.key == key; });
  return {found == children.end() ? nullptr : &*found, map_.owner_, "`" + key + "`", *map_.mistakes_};
}

Setting Settings::required(const std::string& key, const std::string& example) {
  Setting setting = (*this)[key];
  if (!setting)
    map_.reject(fmt::format("{} needs `{}`.", map_.label_, key), fmt::format("Add it, as in `{}: {}`.", key, example));
  return setting;
}

void Settings::require_one_of(const Names& keys) {
  const auto given =
      std::count_if(keys.begin(), keys.end(), [&](const std::string& key) { return static_cast<bool>((*this)[key]); });
  if (given == 1) return;
  map_.reject(fmt::format("{} needs exactly one of `{}`, and has {}.", map_.label_, joined(keys, "`, `"), given),
              given == 0 ? "Add one of them." : "Keep one and remove the rest.");
}

ValueForm Settings::form_of(const std::function<void(Settings&)>& read_keys) {
  ValueForm form;
  Findings ignored;
  Setting(nullptr, {}, "", ignored).stand_in(form, YamlNode::Kind::map).read_map(read_keys);
  return form;
}

void Settings::read_version() {
  const Setting version = (*this)["version"];
  version.note_numbers({1, 1}, false);
  if (version.node_ != nullptr && parse_number(version.node_->text) != 1.0) {
    version.reject(fmt::format("This file says version '{}', and this Bakewell reads version 1.", version.node_->text),
                   "Write `version: 1`, or use the newer Bakewell that the file was made for.");
  }
}

}  // namespace bakewell
