#pragma once

#include <map>
#include <set>
#include <string>

#include "assets/build.h"
#include "core/text.h"
#include "core/type_map.h"

namespace bakewell {

/// With what no file may have in its name made `_`. It gives `stand_in` if that is not enough.
std::string usable_name(std::string name, const char* stand_in);

/// The manifest that `init` writes, as the kinds fill it in.
class NewProject {
 public:
  /// `run` is over, and is of the project as it is so far. `left_out` are patterns that no wildcard may reach into.
  NewProject(Build& run, const Names& unclaimed, const Names& claimed, Names left_out);

  /// Those that nothing has taken yet, whose names are like that.
  Names files_left(const std::string& name_pattern) const;
  /// The same, with those that are taken.
  Names files_like(const std::string& name_pattern) const;
  /// Keeps a file from other wildcards, which will exclude it by that pattern.
  void take(const std::string& path, const std::string& pattern);

  /// Adds an entry under a usable name that no other has. `yaml` follows the name's colon. Returns that name.
  std::string add_entry(const std::string& section, const std::string& wanted_name, const std::string& yaml);
  /// Declares one file, under a name that is made from its path.
  std::string add_file(const std::string& section, const std::string& path, const std::string& more_keys = "",
                       const std::string& name_ending = "");

  enum class Reach {
    own_folders,  ///< Only folders that hold no other file with such a name.
    top_folders,  ///< Whole folders at the top of the project, so that files which are added later are found.
  };
  /// Takes those files, and declares them with as few wildcards as will do.
  void add_wildcards(const std::string& section, const Names& files, const std::string& name_pattern, Reach reach,
                     const std::string& more_keys = "");

  /// That of the asset which a file has been declared as. Empty if there is none.
  std::string name_given_to(const std::string& path) const;

  /// For the line that tells the user what was found.
  void count(size_t number, const std::string& noun);
  bool is_empty() const { return entries_.empty(); }
  std::string manifest_text() const;
  /// Such as "1 landscape and 12 models".
  std::string summary() const { return listed(counts_); }

  Build& build;
  TypeMap notes;               ///< What one kind has found out for another.
  std::string project_lines;   ///< For pipeline.yaml, if that is new.
  std::string closing_advice;  ///< Comments for the end of the manifest.
  std::string remarks;         ///< Lines for the user.

 private:
  Names exclusions_under(const std::string& folder, const std::string& name_pattern) const;

  std::set<std::string> left_;
  std::map<std::string, std::string> taken_;  ///< With each one's pattern, which is empty for what was claimed before.
  Names left_out_;
  std::map<std::string, std::string> entries_;          ///< By section.
  std::map<std::string, std::set<std::string>> names_;  ///< By section, in folded case.
  std::map<std::string, std::string> names_of_files_;
  std::set<std::string> earlier_names_;
  Names counts_;
};

}  // namespace bakewell
