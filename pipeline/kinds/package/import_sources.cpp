#include "kinds/package/import_sources.h"

#include <algorithm>
#include "core/paths.h"
#include "os/files.h"

namespace bakewell {

Names SourceFinder::sources_of(const PackageFile& file, const MountSpec& mount) {
  Names paths;
  for (const ImportedFile& imported : file.reading.package.imported_files) {
    const bool is_absolute = imported.path.starts_with('/') || imported.path.find(":/") == 1;
    const std::string recorded =
        folder_of(is_absolute ? imported.path : join_path(folder_of(file.path), imported.path));
    const auto [entry, is_new] = folders_.try_emplace(recorded);
    if (is_new) entry->second = find_folder(normal_path(recorded), mount);
    paths.push_back(entry->second ? join_path(*entry->second, file_name_of(imported.path)) : "");
  }
  if (const auto given = mount.sources.find(file.name); given != mount.sources.end()) {
    paths.resize(std::max<size_t>(paths.size(), 1));
    paths.front() = given->second;
  }
  return paths;
}

std::optional<std::string> SourceFinder::find_folder(const std::string& recorded, const MountSpec& mount) const {
  const auto is_here = [&](const std::string& folder) { return is_folder(join_path(project_.root, folder)); };
  const bool is_relative = !recorded.starts_with('/') && recorded.find(':') != 1;
  if (is_relative && is_here(recorded)) return recorded;
  // Another checkout's path ends as this one's does.
  for (size_t slash = recorded.find('/'); slash != std::string::npos; slash = recorded.find('/', slash + 1)) {
    const std::string ending = recorded.substr(slash + 1);
    if (!stays_inside(ending)) continue;
    for (const std::string& folder : {ending, join_path(folder_of(mount.content), ending)}) {
      if (is_here(folder)) return folder;
    }
  }
  return !is_relative && recorded.starts_with('/') && is_here(recorded) ? std::optional(recorded) : std::nullopt;
}

}  // namespace bakewell
