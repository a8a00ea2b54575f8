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

/// Reports bad syntax, repeated keys and runaway aliases in `mistakes`. Gives a null node if it cannot go on.
YamlNode parse_yaml(const std::string& file, const std::string& bytes, Findings& mistakes);

/// The same, but a large file's tree is kept in the folder `state`, if there is one, as yaml-cpp reads only about a
/// megabyte a second.
YamlNode parse_or_recall_yaml(const std::string& file, const std::string& bytes, const std::string& state,
                              Findings& mistakes);

}  // namespace bakewell
