#pragma once

#include <map>
#include <set>
#include <string>

#include "core/text.h"
#include "core/type_map.h"

namespace bakewell {

/// The project that `init` writes, as the kinds fill it in.
class NewProject {
 public:
  explicit NewProject(std::string folder) : root(std::move(folder)) {}

  /// Adds an entry under a usable name, which no other entry that is counted as that `noun` has. `yaml` follows the
  /// name's colon.
  void add_entry(const std::string& section, const std::string& noun, const std::string& wanted_name,
                 const std::string& yaml);
  /// Has the summary say how many of those were found, even if it is none.
  void count_in_summary(const std::string& noun) { counted_nouns_.push_back(noun); }

  std::string manifest_text() const;
  /// Such as "1 landscape and 12 models".
  std::string summary() const;

  const std::string root;
  TypeMap notes;               ///< What a kind keeps from one file to the next.
  std::string project_lines;   ///< For pipeline.yaml.
  std::string closing_advice;  ///< Comments for the end of the manifest.
  std::string remarks;         ///< Lines for the user.

 private:
  std::map<std::string, std::string> entries_;          ///< By section.
  std::map<std::string, std::set<std::string>> names_;  ///< By noun, in lower case.
  Names counted_nouns_;
};

}  // namespace bakewell
