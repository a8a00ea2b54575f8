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

Setting Setting::owned_by(const AssetId& asset) const { return {node_, {asset, owner_.where}, label_, *mistakes_}; }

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
  if (node_ == nullptr) return;
  const auto value = parse_number(node_->text);
  if (!value || *value < range.least || *value > range.most)
    return reject_form(fmt::format("a number from {} to {}", range.least, range.most));
  target = *value;
}

void Setting::read(int& target, Range range) const {
  if (node_ == nullptr) return;
  const auto value = parse_number(node_->text);
  if (!value || *value < range.least || *value > range.most || *value != std::floor(*value)) {
    return reject_form(fmt::format("a whole number from {} to {}", range.least, range.most));
  }
  target = static_cast<int>(*value);
}

void Setting::read(bool& target) const {
  if (node_ == nullptr) return;
  const std::string word = lower_case(node_->text);
  const bool yes = word == "true" || word == "yes" || word == "on";
  if (!yes && word != "false" && word != "no" && word != "off") return reject_form("true or false");
  target = yes;
}

void Setting::read(std::string& target) const {
  if (!expect(YamlNode::Kind::scalar, "text")) return;
  if (node_->text.empty()) return reject_form("some text");
  if (node_->text.starts_with("“") || node_->text.starts_with("‘"))
    return reject(fmt::format("{} is in curly quotes.", label_), "Use straight quotes, or none.");
  target = node_->text;
}

void Setting::read(Names& target) const {
  if (node_ == nullptr) return;
  target.clear();
  if (node_->kind == YamlNode::Kind::scalar) return read(target.emplace_back());
  for (const Setting& item : items()) item.read(target.emplace_back());
}

void Setting::read_path(std::string& target) const {
  read(target);
  if (node_ == nullptr || target.empty()) return;
  target = normal_path(target);
  if (target.starts_with('/') || target.find(":/") == 1) {
    reject(fmt::format("{} is the absolute path '{}', which other machines will not have.", label_, target),
           "Give the path from the folder of pipeline.yaml.");
  }
}

void Setting::read_paths(Names& target) const {
  if (node_ == nullptr) return;
  target.clear();
  if (node_->kind == YamlNode::Kind::scalar) return read_path(target.emplace_back());
  for (const Setting& item : items()) item.read_path(target.emplace_back());
}

std::optional<size_t> Setting::choice(const Names& words, bool are_examples) const {
  if (listed_ != nullptr) *listed_ = {words, are_examples};
  if (!expect(YamlNode::Kind::scalar, "one of " + joined(words, ", "))) return std::nullopt;
  const auto found = std::find(words.begin(), words.end(), node_->text);
  if (found != words.end()) return found - words.begin();
  reject(fmt::format("{} cannot be '{}'.{}", label_, node_->text, did_you_mean(node_->text, words)),
         "Use one of " + joined(words, ", ") + ".");
  return std::nullopt;
}

std::vector<double> Setting::numbers(size_t least, size_t most, const std::string& example) const {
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
  std::vector<Setting> result;
  if (!expect(YamlNode::Kind::list, "a list, as in [a, b]")) return result;
  for (const YamlNode& child : node_->children) {
    result.emplace_back(&child, owner_, fmt::format("Item {} of {}", result.size() + 1, label_), *mistakes_);
  }
  return result;
}

std::vector<Setting> Setting::entries() const {
  std::vector<Setting> result;
  if (!expect(YamlNode::Kind::map, "keys with values, as in `key: value`")) return result;
  for (const YamlNode& child : node_->children) result.emplace_back(&child, owner_, "`" + child.key + "`", *mistakes_);
  return result;
}

void Setting::read_map(const std::function<void(Settings&)>& read_keys) const {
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
  if (!contains(known_, key)) known_.push_back(key);
  const auto& children = map_.node_->children;
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const YamlNode& child) { return child.key == key; });
  Setting setting(found == children.end() ? nullptr : &*found, map_.owner_, "`" + key + "`", *map_.mistakes_);
  if (listed_words_ != nullptr) setting.listed_ = &(*listed_words_)[key];
  return setting;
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

std::vector<ListedKey> Settings::list(const std::function<void(Settings&)>& read_keys) {
  const YamlNode empty{.kind = YamlNode::Kind::map};
  Findings ignored;
  const Setting map(&empty, {}, "", ignored);
  std::map<std::string, ListedWords> words;
  Settings settings(map);
  settings.listed_words_ = &words;
  read_keys(settings);
  std::vector<ListedKey> keys;
  keys.reserve(settings.known_.size());
  for (const std::string& key : settings.known_) keys.push_back({key, words[key]});
  return keys;
}

void Settings::read_version() {
  const Setting version = (*this)["version"];
  if (version && parse_number(version.node_->text) != 1.0) {
    version.reject(fmt::format("This file says version '{}', and this Bakewell reads version 1.", version.node_->text),
                   "Write `version: 1`, or use the newer Bakewell that the file was made for.");
  }
}

}  // namespace bakewell
