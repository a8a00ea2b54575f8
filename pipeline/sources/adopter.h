#pragma once

#include <string>

#include "sources/new_project.h"

namespace bakewell {

/// Files and folders that are checked with no project, by their paths.
struct LooseFiles {
  Names files;
  std::string body;  ///< If there is one, the files are its outfits.
  Names taken;       ///< Those that a kind has declared, and that are no models.
  Names scope;       ///< What to report on, if that kind had to declare more than those.
};

/// Among a project's `contents`: a model that is to be judged as if it were saved in one of the project's folders, in
/// place of any there of its name. Both paths are from the project's folder.
struct TrialFile {
  std::string path;  ///< Empty for none.
  std::string folder;
};

/// The role of a kind that can declare files which no manifest names: for `init`, and for `check` with no project.
class Adopter {
 public:
  Adopter() = default;
  Adopter(const Adopter&) = delete;
  Adopter& operator=(const Adopter&) = delete;
  virtual ~Adopter() = default;

  /// Folders that tools fill, which a new project is to ignore.
  virtual Names scratch_folders(const Project& /*project*/) const { return {}; }
  /// Takes the files whose content shows that they are of this kind.
  virtual void adopt_by_content(NewProject& /*project*/) const {}
  /// And then those that are left, by their names.
  virtual void finish_adopting(NewProject& /*project*/) const {}
  /// In order of name.
  virtual void declare_loose_files(LooseFiles& /*loose*/, Project& /*project*/) const {}
};

}  // namespace bakewell
