#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"

namespace bakewell {

/// A YAML value with its aliases and merge keys resolved.
struct YamlNode {
  enum class Kind { null, scalar, list, map };
  Kind kind = Kind::null;
  int line = 0;  ///< Of the key, for a map's entry.
  std::string key;
  std::string text;
  std::vector<YamlNode> children;
};

/// Raise it when `parse_yaml` would give another tree for the same text.
inline constexpr int yaml_tree_version = 1;

/// Reports bad syntax, repeated keys and runaway aliases in `mistakes`. Gives a null node if it cannot go on.
YamlNode parse_yaml(const std::string& file, const std::string& bytes, Findings& mistakes);

}  // namespace bakewell
