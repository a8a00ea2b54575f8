#include "kinds/mesh/texture_finder.h"

#include <algorithm>

#include <tuple>

#include "os/listing.h"

namespace bakewell {

const Names& TextureFinder::files_named(const std::string& lower_name) {
  std::call_once(listed_, [&] {
    const Project& project = build_.project;
    for (const std::string& path :
         list_files(project.root, "", [&](const std::string& folder) { return folder != project.output; })) {
      by_name_[lower_case(file_name_of(path))].push_back(path);
    }
  });
  static const Names none;
  const auto found = by_name_.find(lower_name);
  return found == by_name_.end() ? none : found->second;
}

std::string TextureFinder::find(const std::string& stored_path, const std::string& model_path, Names& looked_at) {
  const std::string name = file_name_of(stored_path);
  for (const std::string& path : {stored_path, join_path(folder_of(model_path), name)}) {
    if (path.starts_with('/')) continue;
    looked_at.push_back(path);
    if (stamp_of(join_path(build_.project.root, path)) && !build_.engine.file_hashes().is_misspelt(path)) return path;
  }
  const Names& candidates = files_named(lower_case(name));
  const Names folders = split(model_path, '/');
  const Names stored = split(lower_case(stored_path), '/');
  // First by how many of its folders are those of the stored path, and then by how near the model it is.
  const auto nearness = [&](const std::string& path) {
    const Names parts = split(path, '/');
    const Names lower = split(lower_case(path), '/');
    const auto same_ending =
        std::mismatch(lower.rbegin(), lower.rend(), stored.rbegin(), stored.rend()).first - lower.rbegin();
    const auto same_start =
        std::mismatch(parts.begin(), parts.end(), folders.begin(), folders.end()).first - parts.begin();
    // One folder in common, such as `textures`, says little.
    return std::tuple(same_ending > 2 ? same_ending : 0, same_start, same_ending, -count_of(parts));
  };
  const auto nearest =
      std::max_element(candidates.begin(), candidates.end(),
                       [&](const std::string& a, const std::string& b) { return nearness(a) < nearness(b); });
  return nearest == candidates.end() ? "" : *nearest;
}

}  // namespace bakewell
