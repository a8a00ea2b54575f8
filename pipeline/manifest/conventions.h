#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/pattern_index.h"
#include "core/text.h"

namespace bakewell {

/// Whether an asset is among those that an entry's `for` names. One that has gained its file's ending, to tell it from
/// a namesake, still is.
bool is_among(const Names& patterns, const AssetId& asset);

/// One key of one entry under `conventions`.
struct Convention {
  Location where;
  std::vector<double> numbers;
  Names words;
  std::function<bool(const std::string&)> matches;  ///< For a regular expression.
  Severity severity = Severity::error;
  std::string reason;
};

struct ConventionEntry {
  Location where;
  Names patterns;
  std::map<std::string, std::optional<Convention>> keys;  ///< Nothing for one that is lifted.
  std::optional<Severity> severity;
  std::optional<std::string> reason;
  Names classes;             ///< If there are any, it is only for packages of these.
  bool is_optional = false;  ///< Nothing is said if it matches no asset.

  /// In any letter case, and with or without its module.
  static bool names_class(const std::string& pattern, const std::string& class_name);
  bool covers(const AssetId& asset, const std::string& class_name) const;
};

/// All the entries of a project, in order.
class Conventions {
 public:
  void add(ConventionEntry entry);
  const std::vector<ConventionEntry>& entries() const { return entries_; }
  /// Those whose `for` may name that asset, in order.
  std::vector<const ConventionEntry*> candidates_for(const AssetId& asset) const;
  /// As the last entry for that asset sets it. Its severity and reason are that entry's, or else those of the key that
  /// it overrides. An entry that sets no key gives its own to all before it.
  std::optional<Convention> in_force(const AssetId& asset, const std::string& key,
                                     const std::string& class_name = "") const;

 private:
  std::vector<ConventionEntry> entries_;
  PatternIndex index_;
};

/// A studio's own program, under `checks`.
struct StudioCheck {
  Location where;
  Names patterns;
  Names run;
  Names inputs;
  Severity severity = Severity::error;
  std::string why;
  std::optional<double> timeout_s;
  bool is_traced = true;
};

}  // namespace bakewell
