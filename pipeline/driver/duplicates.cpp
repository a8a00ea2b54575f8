#include "driver/duplicates.h"

#include <set>

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

/// By the hash of its content: a file, and an asset that is made from it.
constexpr Index<std::pair<std::string, AssetId>> contents_index{"contents"};
constexpr UnitKind duplicates_unit{"duplicates"};

/// A glTF file says little without its buffers.
Hash content_of(const Read& file, const std::vector<Read>& reads) {
  std::vector<Hash> hashes{file.hash};
  for (const Read& other : reads) {
    if (extension_of(file.id.text()) == ".gltf" && extension_of(other.id.text()) == ".bin")
      hashes.push_back(other.hash);
  }
  return hashes.size() == 1 ? file.hash : hash_values(hashes);
}

void validate_files_of(Build& build, const std::string& content) {
  auto files = build.graph.entries(contents_index, content);
  sort_unique(files);
  DuplicateSources copies;
  AssetIds assets;
  std::set<std::string> real_paths;
  for (const auto& [path, asset] : files) {
    if (!copies.paths.empty() && copies.paths.back() == path) continue;

    if (!real_paths.insert(real_path(join_path(build.settings.root, path))).second) continue;
    copies.paths.push_back(path);
    assets.push_back(asset);
  }
  if (copies.paths.size() > 1) build.diagnostics.validate({assets[1], {copies.paths[1]}}, copies);
}

}  // namespace

void follow_contents(Graph& graph) { graph.follow(contents_index, duplicates_unit, 2); }

void put_contents(Build& build, const Asset& asset) {
  if (!asset.product || !traits_of(asset.subject.asset)->minds_duplicates) return;
  for (const Read& read : asset.product->reads) {
    if (read.id.is(file_read) && read.hash != Hash{} && format_of_file(read.id.name()) != nullptr)
      build.graph.put(contents_index, to_bytes(content_of(read, asset.product->reads)),
                      {read.id.name(), asset.subject.asset});
  }
}

void validate_duplicates(Build& build) {
  build.graph.update(duplicates_unit, [&](const std::string& content) { validate_files_of(build, content); });
}

}  // namespace bakewell
