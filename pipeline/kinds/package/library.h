#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/unreal/core_redirects.h"
#include "kinds/package/package_files.h"
#include "kinds/package/spec.h"

namespace bakewell {

/// Where a reference leads.
struct ReferenceEnd {
  enum class Kind {
    found,
    elsewhere,  ///< In the engine, or in a plug-in that the project does not declare.
    unseen,     ///< In a folder that cannot be listed.
    other_case,
    missing,
    circle,
  };
  Kind kind = Kind::found;
  std::string name;                     ///< As the last link spells it. Empty if it is found.
  const PackageFile* file = nullptr;    ///< Where it is found, in any letter case.
  std::vector<const PackageFile*> via;  ///< Redirectors.
};

/// The external actors and objects of one map.
struct ExternalFiles {
  std::string map;
  std::vector<const PackageFile*> files;
};

/// Every package under a project's `unreal` entries.
class PackageLibrary {
 public:
  PackageLibrary() = default;
  /// Lists and reads them.
  explicit PackageLibrary(const Project& project);
  PackageLibrary(const PackageLibrary&) = delete;
  PackageLibrary& operator=(const PackageLibrary&) = delete;
  ~PackageLibrary() = default;

  /// Empty before the project's wildcards are expanded.
  static const PackageLibrary& of(const Project& project);

  const std::vector<PackageFile>& files() const { return files_; }
  /// In any letter case, as the editor does. Null if there is none.
  const PackageFile* find(std::string_view name) const;
  ReferenceEnd follow(std::string_view name) const;
  /// Those that are under a mount, and that lead to no package spelt so or to one with another asset in it.
  const Names& broken_references_of(const PackageFile& file) const { return broken_references_[&file - files_.data()]; }

  /// Null for a name that is not under any.
  const MountSpec* mount_of(std::string_view name) const;
  /// Where that package's file would be, less its extension. It must be under a mount.
  std::string stem_of(std::string_view name) const;

  /// The map that an external actor or object belongs to. Empty for another package.
  std::string owner_of(const PackageFile& file) const;
  /// By the map's name, in folded case.
  const std::map<std::string, ExternalFiles>& external_files() const { return external_files_; }
  /// The map must be under a mount.
  std::string actors_folder_of(const std::string& map) const;
  /// Folders that could not be listed, and that may hold external files of that map.
  Names unseen_folders_of(const std::string& map) const;

  /// For each file that a package was imported from, where it would be here. Empty for one that has no such place.
  const Names& sources_of(const PackageFile& file) const { return sources_[&file - files_.data()]; }

  Names unseen_folders;
  Names hidden_files;    ///< Each has the name of another package, as X.umap has beside X.uasset.
  Names settings_files;  ///< Those that may hold core redirects.
  std::vector<SourceFault> unread_settings;

 private:
  void list_mounts(const Project& project);
  void find_broken_references();
  void list_packages(const Project& project, const MountSpec& mount);
  void read_redirects(const Project& project, const MountSpec& mount);

  std::vector<MountSpec> mounts_;
  std::vector<PackageFile> files_;
  std::vector<Names> sources_;
  std::vector<Names> broken_references_;
  /// Sorted, by the hash of the name.
  std::vector<std::pair<size_t, const PackageFile*>> by_name_;
  // A sound project never needs these.
  mutable std::once_flag has_folded_names_;
  mutable std::unordered_map<std::string, const PackageFile*> by_folded_name_;
  std::map<std::string, ExternalFiles> external_files_;
  CoreRedirects redirects_;
};

/// Makes the library that `PackageLibrary::of` gives.
void load_packages(Project& project);

}  // namespace bakewell
