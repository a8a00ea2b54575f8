#include "driver/stray_files.h"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_set>

#include "core/encoding.h"
#include "core/groups.h"
#include "driver/shown_findings.h"
#include "formats/picture_facts.h"
#include "os/files.h"
#include "os/real_files.h"
#include "sources/content_files.h"
#include "sources/files_in_use.h"

namespace bakewell {
namespace {

/// Only so that a waiver can name a file.
constexpr IdKind file_id("file");

constexpr UnitKind strays_unit{"stray files"};

constexpr Index<std::string> unread_index{"files in unread formats"};

/// Of a model or an image.
bool is_in_unread_format(const std::string& path) {
  return glob_matches(
      "*.{3ds,abc,avif,basis,blend,c4d,gif,kra,ktx,ktx2,lwo,ma,max,mb,ply,psb,stl,usd,usda,usdc,usdz,xcf}",
      file_name_of(path));
}

/// Whether an image has been exported from it, which the game is then given.
bool is_working_file(const ProjectSettings& project, const std::string& path) {
  if (!is_layered_image_file(path)) return false;
  const Names endings{".png", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".bmp", ".dds", ".exr", ".webp"};
  return std::any_of(endings.begin(), endings.end(), [&](const std::string& ending) {
    return is_file(join_path(project.root, without_extension(path) + ending));
  });
}

class Claimants {
 public:
  explicit Claimants(const Build& build)
      : build_(build), excluded_(build.project().excluded_files.begin(), build.project().excluded_files.end()) {
    for (const auto& [id, asset] : build.assets()) {
      sources_.insert(asset.sources.begin(), asset.sources.end());
      knows_all_images_ = knows_all_images_ && !(asset.has_unknown_sources && build.diagnostics.rejects(id));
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
    return folded_.contains(folded_case(path)) || !files_->readers_of(join_path(build_.settings.root, path)).empty();
  }

  bool exclude(const std::string& path) const {
    return excluded_.contains(path) || is_working_file(build_.settings, path);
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

Names searched_folders(const ProjectSettings& project) { return project.content.value_or(Names{"."}); }

bool is_searched(const ProjectSettings& project, const std::string& path) {
  const Names folders = searched_folders(project);
  const auto holds_it = [&](const std::string& folder) { return folder == "." || is_within(path, folder); };
  return stays_inside(path) && std::any_of(folders.begin(), folders.end(), holds_it) && !is_ignored(project, path) &&
         !is_within(path, project.output) && ("/" + path).find("/.") == std::string::npos &&
         !lies_in_another_project(project, path);
}

/// Reports each file once, by whatever paths it is found.
class StrayReporter {
 public:
  explicit StrayReporter(Build& build) : build_(build) {}

  void report(const std::string& path, const std::string& noun) {
    if (!build_.is_reported(path) && reported_.insert(real_path(join_path(build_.settings.root, path))).second)
      build_.diagnostics.validate({file_id(path), {path}}, UnclaimedSource{noun});
  }

  void report_file(const std::string& path) {
    const SourceFormat& format = *format_of_file(path);
    report(format.declared_folder != nullptr ? format.declared_folder(path) : path, format.noun);
  }

 private:
  Build& build_;
  std::set<std::string> reported_;
};

void validate_content(Build& build, StrayReporter& reporter) {
  const Claims claims = claims_on_content(build);
  for (const std::string& path : claims.unclaimed) reporter.report_file(path);
  for (const std::string& folder : claims.unseen) reporter.report(folder, "");
  for (const std::string& path : build.is_whole ? claims.unread : Names{}) build.graph.put(unread_index, "", path);
}

/// Those of the selection that are models, images or heightmaps, and that no asset is known to use.
Names possible_strays(const Build& build, const Selection& selection) {
  Names files = selection.files;
  append(files, selection.staged_files);
  sort_unique(files);
  std::erase_if(files, [&](const std::string& path) {
    const std::string whole_path = join_path(build.settings.root, path);
    if ((format_of_file(path) == nullptr && !is_in_unread_format(path)) || !is_file(whole_path)) return true;
    // A kept graph can tell without going through the assets.
    return build.graph.is_kept() && !FilesInUse(build).readers_of(whole_path).empty();
  });
  return files;
}

void validate_named_files(Build& build, const Selection& selection, Names files, StrayReporter& reporter) {
  const ProjectSettings& project = build.settings;
  Claimants claimants(build);
  std::erase_if(files, [&](const std::string& path) { return claimants.use(path); });
  for (const std::string& path : files) {
    const bool is_typed = contains(selection.typed_files, path);
    if (is_in_unread_format(path) && is_typed) {
      const char* cause = "Bakewell does not read that format, so export it as glTF, FBX or PNG and check that";
      build.diagnostics.validate({file_id(path), {path}}, SourceFault{SourceFault::Kind::unreadable, path, cause});
    } else if (is_in_unread_format(path) && is_searched(project, path)) {
      build.graph.put(unread_index, "", path);
    }
    const SourceFormat* format = format_of_file(path);
    if (format == nullptr) continue;
    const bool is_unclaimed = !claimants.exclude(path) && is_searched(project, path);
    if (is_unclaimed && !build.is_whole && !claimants.may_use(path)) reporter.report_file(path);
    if (build.goal == Goal::check && (is_unclaimed || is_typed) && format->check_stray != nullptr)
      format->check_stray(build, path);
  }
}

}  // namespace

Claims claims_on_content(const Build& build) {
  Listing listing = list_content(build.project(), searched_folders(build.project()));
  Claimants claimants(build);
  Claims claims{.unseen = std::move(listing.unseen)};
  for (std::string& path : listing.files) {
    if (format_of_file(path) == nullptr) {
      if (is_in_unread_format(path) && !claimants.exclude(path) && !claimants.use(path))
        claims.unread.push_back(std::move(path));
      continue;
    }
    if (claimants.exclude(path) || claimants.use(path)) {
      claims.claimed.push_back(std::move(path));
    } else if (is_file(join_path(build.settings.root, path)) && !lies_in_another_project(build.project(), path)) {
      (claimants.may_use(path) ? claims.in_doubt : claims.unclaimed).push_back(std::move(path));
    }
  }
  return claims;
}

void validate_stray_files(Build& build, const Selection& selection) {
  StrayReporter reporter(build);
  if (build.is_whole || (!selection.folders.empty() && build.has_all_declared))
    build.graph.update_one(strays_unit, "", [&] { validate_content(build, reporter); });
  const Names files = possible_strays(build, selection);
  constexpr bool makes_assets = true;
  if (!files.empty())
    validate_for_this_run(
        build, [&] { validate_named_files(build, selection, files, reporter); }, makes_assets);
}

Names files_in_unread_formats(const Build& build) {
  Names paths = build.graph.entries(unread_index);
  sort_unique(paths);
  return paths;
}

}  // namespace bakewell
