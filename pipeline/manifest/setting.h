#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/finding.h"
#include "core/serial.h"
#include "core/text.h"
#include "manifest/value_form.h"
#include "manifest/yaml_tree.h"

namespace bakewell {

inline constexpr Range coordinate_range{-1e7, 1e7};

class Settings;

/// One value of a YAML file, which may be absent. Reading it as the wrong kind reports a mistake and leaves the
/// target as it was, so that a reader runs to the end and reports all of a file's mistakes at once.
class Setting {
 public:
  Setting(const YamlNode* node, Subject owner, std::string label, Findings& mistakes);

  explicit operator bool() const { return kind().has_value(); }
  bool is_map() const { return kind() == YamlNode::Kind::map; }
  bool is_list() const { return kind() == YamlNode::Kind::list; }
  bool is_word(std::string_view word) const;
  const std::string& key() const { return form_ != nullptr ? form_->key : node_->key; }
  /// Gives the key its help in the schema.
  const Setting& described(const std::string& help) const;
  /// Tells the schema that another project may have other keys in this map.
  const Setting& takes_other_keys() const;
  const Subject& subject() const { return owner_; }
  /// The same value, as the declaration of that asset.
  Setting owned_by(const AssetId& asset) const;

  void reject(const std::string& message, const std::string& fix) const;

  void read(double& target, Range range) const;
  void read(int& target, Range range) const;
  void read(bool& target) const;
  void read(std::string& target) const;
  /// A list, or one text that stands for a list of one.
  void read(Names& target) const;
  void read_path(std::string& target) const;
  void read_paths(Names& target) const;

  template <class Number>
  void read(std::optional<Number>& target, Range range) const {
    if (*this) read(target.emplace(), range);
  }

  template <class T>
  void choose(T& target, std::initializer_list<std::pair<const char*, T>> options) const {
    Names words;
    for (const auto& option : options) words.emplace_back(option.first);
    if (const auto index = choice(words)) target = (options.begin() + *index)->second;
  }
  /// The index of the word that it holds. `are_examples` tells the schema that another project may have other words.
  std::optional<size_t> choice(const Names& words, bool are_examples = false) const;

  /// Empty unless it is a list of that many numbers. `example` shows the form.
  std::vector<double> numbers(size_t least, size_t most, const std::string& example) const;
  std::vector<Setting> items() const;
  std::vector<Setting> entries() const;
  /// Lets `read_keys` ask for the keys of a map, then rejects those that it did not ask for.
  void read_map(const std::function<void(Settings&)>& read_keys) const;

 private:
  friend class Settings;
  using Guise = std::optional<YamlNode::Kind>;

  Guise kind() const { return node_ != nullptr ? node_->kind : guise_; }
  /// A value that is not there, and that notes in `form` whatever it is asked to be.
  Setting stand_in(ValueForm& form, Guise guise) const;
  void note_numbers(Range range, bool takes_fractions) const;
  bool expect(YamlNode::Kind kind, const std::string& form) const;
  void reject_form(const std::string& form) const;

  const YamlNode* node_;
  Subject owner_;
  std::string label_;
  Findings* mistakes_;
  ValueForm* form_ = nullptr;
  Guise guise_;  ///< What a stand-in says that it is.
};

/// The keys of one map.
class Settings {
 public:
  Setting operator[](const std::string& key);
  /// As `[]`, and rejects the map if the key is absent.
  Setting required(const std::string& key, const std::string& example);
  /// Rejects the map unless exactly one of the keys is there.
  void require_one_of(const Names& keys);

  /// Rejects a `version` that this Bakewell cannot read.
  void read_version();

  /// What a reader takes, found by running it on stand-ins of each kind, so that it goes down each of its branches.
  static ValueForm form_of(const std::function<void(Settings&)>& read_keys);

 private:
  friend class Setting;
  explicit Settings(const Setting& map) : map_(map) {}

  const Setting& map_;
  Names known_;
  Setting::Guise guise_;  ///< Of its values, if the map is a stand-in.
};

}  // namespace bakewell
