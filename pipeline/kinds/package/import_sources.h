#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "kinds/package/package_files.h"
#include "kinds/package/spec.h"

namespace bakewell {

/// Finds the files that packages were imported from, most often on another machine.
class SourceFinder {
 public:
  explicit SourceFinder(const Project& project) : project_(project) {}

  /// For each of its imports, the file's path from the project's folder. It is empty if no folder here fits. The file
  /// itself is not looked for.
  Names sources_of(const PackageFile& file, const MountSpec& mount);

 private:
  /// `recorded` is absolute, or from the project's folder.
  std::optional<std::string> find_folder(const std::string& recorded, const MountSpec& mount) const;

  /// The one under `imports_from` whose path ends most like the recorded one. Empty if there is no such one.
  std::string find_by_name(const std::string& recorded, const MountSpec& mount);

  const Project& project_;
  std::map<const MountSpec*, std::multimap<std::string, std::string>> files_by_name_;
  std::unordered_map<std::string, std::optional<std::string>> folders_;
};

}  // namespace bakewell
