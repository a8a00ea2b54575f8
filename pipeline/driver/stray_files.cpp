#include "driver/stray_files.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_set>

#include "assets/content_files.h"
#include "assets/files_in_use.h"
#include "core/encoding.h"
#include "core/groups.h"
#include "formats/picture_facts.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// Only so that a waiver can name a file.
constexpr IdKind file_id("file");

/// Of a model or an image.
bool is_in_unread_format(const std::string& path) {
  return glob_matches(
      "*.{3ds,abc,avif,basis,blend,c4d,gif,kra,ktx,ktx2,lwo,ma,max,mb,ply,psb,stl,usd,usda,usdc,usdz,xcf}",
      file_name_of(path));
}

/// Whether an image has been exported from it, which the game is then given.
bool is_working_file(const Project& project, const std::string& path) {
  if (!is_layered_image_file(path)) return false;
  const Names endings{".png", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".bmp", ".dds", ".exr", ".webp"};
  return std::any_of(endings.begin(), endings.end(), [&](const std::string& ending) {
    return stamp_of(join_path(project.root, without_extension(path) + ending)).has_value();
  });
}

class Claimants {
 public:
  explicit Claimants(const Build& build)
      : build_(build), excluded_(build.project.excluded_files.begin(), build.project.excluded_files.end()) {
    for (const auto& [id, asset] : build.assets()) {
      sources_.insert(asset.sources.begin(), asset.sources.end());
      knows_all_images_ = knows_all_images_ && !(asset.has_unknown_sources && build.verdict.rejects(id));
    }
  }

  bool use(const std::string& path) {
    if (sources_.contains(path)) return true;
    // Most runs never get this far.
    if (!files_) {
      files_.emplace(build_);
      for (const std::string& source : sources_) folded_.insert(folded_case(source));
    }
    // A file in the wrong case is reported as that.
    return folded_.contains(folded_case(path)) || !files_->readers_of(join_path(build_.project.root, path)).empty();
  }

  bool exclude(const std::string& path) const {
    return excluded_.contains(path) || is_working_file(build_.project, path);
  }
  /// A model that cannot be read cannot name its textures. They wait only while its error stands.
  bool may_use(const std::string& path) const { return !knows_all_images_ && !is_found_only_by_declaration(path); }

 private:
  const Build& build_;
  std::unordered_set<std::string> sources_;
  std::unordered_set<std::string> folded_;
  std::unordered_set<std::string> excluded_;
  std::optional<FilesInUse> files_;
  bool knows_all_images_ = true;
};

Names searched_folders(const Project& project) { return project.content.value_or(Names{"."}); }

bool is_searched(const Project& project, const std::string& path) {
  const Names folders = searched_folders(project);
  const auto holds_it = [&](const std::string& folder) { return folder == "." || is_within(path, folder); };
  return stays_inside(path) && std::any_of(folders.begin(), folders.end(), holds_it) && !is_ignored(project, path) &&
         !is_within(path, project.output) && ("/" + path).find("/.") == std::string::npos &&
         !lies_in_another_project(project, path);
}

void report_unclaimed(Build& build, const std::string& path, const std::string& noun) {
  if (build.note_reported(path)) build.verdict.judge({file_id(path), {path}}, UnclaimedSource{noun});
}

void report_unclaimed_file(Build& build, const std::string& path) {
  const AssetKind& kind = *kind_for_file(path);
  report_unclaimed(build, kind.unit_for_file(path), kind.noun_for_file(path));
}

/// A glTF file says little without its buffers.
Hash content_of(const Read& file, const std::vector<Read>& reads) {
  std::vector<Hash> hashes{file.hash};
  for (const Read& other : reads) {
    if (extension_of(file.id.text()) == ".gltf" && extension_of(other.id.text()) == ".bin")
      hashes.push_back(other.hash);
  }
  return hashes.size() == 1 ? file.hash : hash_values(hashes);
}

}  // namespace

Claims claims_on_content(const Build& build) {
  Listing listing = list_content(build.project, searched_folders(build.project));
  Claimants claimants(build);
  Claims claims{.unseen = std::move(listing.unseen)};
  for (std::string& path : listing.files) {
    if (kind_for_file(path) == nullptr) {
      if (is_in_unread_format(path) && !claimants.exclude(path) && !claimants.use(path))
        claims.unread.push_back(std::move(path));
      continue;
    }
    if (claimants.exclude(path) || claimants.use(path)) {
      claims.claimed.push_back(std::move(path));
    } else if (stamp_of(join_path(build.project.root, path)) && !lies_in_another_project(build.project, path)) {
      (claimants.may_use(path) ? claims.in_doubt : claims.unclaimed).push_back(std::move(path));
    }
  }
  return claims;
}

void judge_stray_files(Build& build, const Selection& selection) {
  const Project& project = build.project;
  if (selection.whole || (!selection.folders.empty() && build.has_all_declared)) {
    const Claims claims = claims_on_content(build);
    for (const std::string& path : claims.unclaimed) report_unclaimed_file(build, path);
    for (const std::string& folder : claims.unseen) report_unclaimed(build, folder, "");
    if (selection.whole) build.files_in_unread_formats = claims.unread;
  }
  Names files = selection.files;
  append(files, selection.staged_files);
  if (files.empty()) return;
  Claimants claimants(build);
  sort_unique(files);
  for (const std::string& path : files) {
    if (!is_in_unread_format(path) || !stamp_of(join_path(project.root, path)) || claimants.use(path)) continue;
    if (contains(selection.typed_files, path)) {
      const char* cause = "Bakewell does not read that format, so export it as glTF, FBX or PNG and check that";
      build.verdict.judge({file_id(path), {path}}, SourceFault{SourceFault::Kind::unreadable, path, cause});
    } else if (is_searched(project, path) && !contains(build.files_in_unread_formats, path)) {
      build.files_in_unread_formats.push_back(path);
    }
  }
  std::erase_if(files, [&](const std::string& path) {
    return kind_for_file(path) == nullptr || !stamp_of(join_path(project.root, path)) || claimants.use(path);
  });
  for (const std::string& path : files) {
    const bool is_unclaimed = !claimants.exclude(path) && is_searched(project, path);
    if (is_unclaimed && !claimants.may_use(path)) report_unclaimed_file(build, path);
    if (build.goal == Goal::check && (is_unclaimed || contains(selection.typed_files, path)))
      kind_for_file(path)->check_stray_file(build, path);
  }
}

void judge_duplicates(Build& build) {
  std::map<Hash, std::map<std::string, const Asset*>> by_content;
  for (const auto& [id, asset] : build.assets()) {
    const IdTraits* traits = traits_of(id);
    if (!asset.product || traits == nullptr || !traits->minds_duplicates) continue;
    for (const Read& read : asset.product->reads) {
      if (read.id.is(file_read) && read.hash != Hash{})
        by_content[content_of(read, asset.product->reads)].try_emplace(read.id.name(), &asset);
    }
  }
  for (const auto& [content, files] : by_content) {
    if (files.size() < 2) continue;
    DuplicateSources copies;
    std::set<std::string> real_paths;
    for (const auto& [path, asset] : files) {
      if (kind_for_file(path) != nullptr && real_paths.insert(real_path(join_path(build.project.root, path))).second)
        copies.paths.push_back(path);
    }
    if (copies.paths.size() > 1)
      build.verdict.judge({files.at(copies.paths[1])->subject.asset, {copies.paths[1]}}, copies);
  }
}

}  // namespace bakewell
