#include "kinds/package/import_sources.h"

#include <algorithm>
#include "core/encoding.h"
#include "core/paths.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {

Names SourceFinder::sources_of(const PackageFile& file, const MountSpec& mount) {
  Names paths;
  for (const ImportedFile& imported : file.reading.package.imported_files) {
    const bool is_absolute = is_absolute_anywhere(imported.path);
    const std::string recorded =
        folder_of(is_absolute ? imported.path : join_path(folder_of(file.path), imported.path));
    const auto [entry, is_new] = folders_.try_emplace(recorded);
    if (is_new) entry->second = find_folder(normal_path(recorded), mount);
    paths.push_back(entry->second ? join_path(*entry->second, file_name_of(imported.path)) : "");
    if (mount.imports_from.empty() || (entry->second && stamp_of(join_path(project_.root, paths.back())))) continue;
    paths.back() = find_by_name(imported.path, mount);
  }
  if (const auto given = mount.sources.find(file.name); given != mount.sources.end()) {
    paths.resize(std::max<size_t>(paths.size(), 1));
    paths.front() = given->second;
  }
  return paths;
}

std::string SourceFinder::find_by_name(const std::string& recorded, const MountSpec& mount) {
  const auto [entry, is_new] = files_by_name_.try_emplace(&mount);
  for (const std::string& folder : is_new ? mount.imports_from : Names{}) {
    for (const std::string& path : glob_files(project_.root, folder + "/**"))
      entry->second.emplace(folded_case(file_name_of(path)), path);
  }
  const Names wanted = split(folded_case(recorded), '/');
  std::string best;
  ptrdiff_t most_shared = 0;
  for (auto [file, end] = entry->second.equal_range(wanted.back()); file != end; ++file) {
    const Names parts = split(folded_case(file->second), '/');
    const ptrdiff_t shared =
        std::mismatch(parts.rbegin(), parts.rend(), wanted.rbegin(), wanted.rend()).first - parts.rbegin();
    if (shared >= most_shared) best = shared > most_shared ? file->second : "";
    most_shared = std::max(most_shared, shared);
  }
  return best;
}

std::optional<std::string> SourceFinder::find_folder(const std::string& recorded, const MountSpec& mount) const {
  const auto is_here = [&](const std::string& folder) { return is_folder(join_path(project_.root, folder)); };
  const bool is_relative = !is_absolute_anywhere(recorded);
  if (is_relative && is_here(recorded)) return recorded;
  // Another checkout's path ends as this one's does. One folder's name, such as `exports`, is too little to go by.
  for (size_t slash = recorded.find('/'); slash != std::string::npos; slash = recorded.find('/', slash + 1)) {
    const std::string ending = recorded.substr(slash + 1);
    if (!stays_inside(ending) || ending.find('/') == std::string::npos) continue;
    for (const std::string& folder : {ending, join_path(folder_of(mount.content), ending)}) {
      if (is_here(folder)) return folder;
    }
  }
  // To ask for a server's folder would hand it the user's credentials.
  return is_whole_path(recorded) && !recorded.starts_with("//") && is_here(recorded) ? std::optional(recorded)
                                                                                     : std::nullopt;
}

}  // namespace bakewell
