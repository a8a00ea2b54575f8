#include "kinds/landscape/orphans.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/tile_pattern.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/reading.h"
#include "kinds/landscape/show.h"
#include "kinds/landscape/survey.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/real_files.h"
#include "sources/content_files.h"
#include "sources/files_in_use.h"
#include "world/world.h"

namespace bakewell {
namespace {

Names content_folders(const Project& project) {
  if (project.content) return *project.content;
  Names folders;
  const auto add_top_of = [&](const std::string& path) {
    const std::string folder = folder_of(path.substr(0, path.find('{')));
    folders.push_back(stays_inside(folder) ? split(folder, '/').front() : folder);
  };
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    if (landscape.spec.survey.empty()) add_top_of(landscape.spec.heightmap + landscape.spec.tile_pattern);
  }
  for (const auto& tile : project.declared<TileSpec>()) add_top_of(tile.spec.file);
  return folders;
}

Listing tile_files(const Project& project) {
  Listing all = list_content(project, content_folders(project));
  std::erase_if(all.files, [](const std::string& path) { return !parse_tile_name(path); });
  return all;
}

/// Says whether a file has a use, or may have one that this project cannot know of.
class Uses {
 public:
  explicit Uses(const Build& build) : build_(build) {
    for (const Inputs& landscape : landscape_sources(build.project())) {
      for (const std::string& path : landscape.sources) named_.insert(folded_case(path));
    }
  }

  bool include(const std::string& path) {
    // A file in the wrong case is its landscape's, and is reported as that.
    if (named_.contains(folded_case(path))) return true;
    // Most runs never get this far.
    if (!files_) {
      files_.emplace(build_);
      for (const auto& entry : build_.assets()) {
        for (const std::string& source : entry.second.sources) named_.insert(folded_case(source));
      }
      return include(path);
    }
    return !files_->readers_of(join_path(build_.settings.root, path)).empty() ||
           lies_in_another_project(build_.project(), path) || is_lent(path);
  }

  Names lent;  ///< Those that only another project uses.

 private:
  bool is_lent(const std::string& path) {
    if (!build_.is_used_by_another_project(join_path(build_.settings.root, path))) return false;
    lent.push_back(path);
    return true;
  }

  const Build& build_;
  std::set<std::string> named_;
  std::optional<FilesInUse> files_;
};

std::string parent_of(const Project& project, const std::string& path, const TileName& name) {
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    if (tile_path(counting_from_0(landscape.spec.tile_pattern), name.cell) == path) return landscape.name;
  }
  return name.stem;
}

/// The landscape that a group seems made for: its parent, or else the first whose tiles are that size.
const Landscape* frame_for(const Terrain& terrain, const OrphanGroup& group, Cell size) {
  const Landscape* frame = nullptr;
  for (const Landscape& landscape : terrain.landscapes()) {
    if (landscape.name == group.parent ||
        (frame == nullptr && size == Cell{landscape.layout.file_size(), landscape.layout.file_size()}))
      frame = &landscape;
  }
  return frame;
}

}  // namespace

std::vector<Inputs> landscape_sources(const Project& project) {
  std::vector<Inputs> all;
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    const LandscapeSpec& spec = landscape.spec;
    Names files = spec.layer_patterns;
    files.push_back(spec.heightmap);
    append(files, survey_files(project, spec));
    for (const Tile& tile : declared_tiles(project, landscape)) {
      append(files, {tile.file, tile_path(spec.tile_pattern, tile.cell)});
      for (const std::string& layer : spec.layer_patterns) files.push_back(tile_path(layer, tile.cell));
    }
    std::erase(files, "");
    sort_unique(files);
    all.push_back({landscape.subject, std::move(files)});
  }
  return all;
}

Orphans find_orphans(const Build& build) {
  const Project& project = build.project();
  Uses uses(build);
  // Through links, one entry of a folder may have several paths.
  std::set<std::string> judged;
  const auto is_new = [&](const std::string& path) {
    return judged.insert(join_path(real_path(join_path(project.root, folder_of(path))), file_name_of(path))).second;
  };
  std::map<std::string, OrphanGroup> groups;
  const auto add = [&](const std::string& parent, const Location& where, const std::string& path, Cell cell) {
    OrphanGroup& group = groups.try_emplace(parent, OrphanGroup{{landscape_id(parent), where}, parent}).first->second;
    if (const auto* landscape = project.find<LandscapeSpec>(parent)) group.parent_grid = landscape->spec.grid;
    group.tiles.push_back({path, cell, uses.include(path)});
  };
  for (const auto& entry : project.declared<TileSpec>()) {
    const auto* parent = project.find<LandscapeSpec>(entry.spec.parent);
    const Cell grid = parent != nullptr ? parent->spec.grid : Cell{};
    const Cell cell = entry.spec.cell;
    if (cell.x < 0 || cell.y < 0 || cell.x >= grid.x || cell.y >= grid.y)
      add(entry.spec.parent, entry.subject.where, entry.spec.file, cell);
    is_new(entry.spec.file);
  }
  const Listing tiles = tile_files(project);
  for (const std::string& path : tiles.files) {
    const auto name = parse_tile_name(path);
    if (name && !uses.include(path) && is_new(path)) add(parent_of(project, path, *name), {path}, path, name->cell);
  }
  Orphans orphans{.unseen_folders = tiles.unseen, .lent = uses.lent};
  Names unread_models;
  for (const auto& [id, asset] : build.assets()) {
    if (asset.has_unknown_sources) unread_models.push_back(id.text());
  }
  for (auto& entry : groups) {
    entry.second.unread_models = unread_models;
    orphans.groups.push_back(std::move(entry.second));
  }
  return orphans;
}

void check_orphans(Build& build) {
  Orphans orphans = find_orphans(build);
  const Project& project = build.project();
  const auto is_there = [&](const std::string& folder) { return is_folder(join_path(project.root, folder)); };
  if (project.content && !project.content->empty() &&
      std::none_of(project.content->begin(), project.content->end(), is_there)) {
    const char* remark = "It is the folder that `content` names, so nothing was searched for leftover tiles.";
    build.diagnostics.validate({{}, {project_file}},
                               SourceFault{SourceFault::Kind::missing, project.content->front(), remark});
  }
  for (const std::string& path : orphans.lent) build.note_reported(path);
  for (const std::string& folder : orphans.unseen_folders) {
    build.note_reported(folder);
    const char* cause =
        "it cannot be listed, so it was not searched for leftover tiles. If it holds none, put it under `ignore`";
    build.diagnostics.validate({{}, {project_file}}, SourceFault{SourceFault::Kind::unreadable, folder, cause});
  }
  for (OrphanGroup& group : orphans.groups) {
    std::vector<DecodedHeights> decoded(group.tiles.size());
    run_each("Reading orphans", build.progress, decoded.size(), [&](size_t i) {
      decoded[i] = decode_heights(build, tile_id(group.parent + "/" + tile_suffix(group.tiles[i].cell)),
                                  {group.tiles[i].path, {.range = HeightRange{0, 65535}}, 0.05});
    });
    if (const Landscape* frame = frame_for(build.world().terrain, group, decoded.front().size)) {
      const Layout& layout = group.frame.emplace(frame->layout);
      group.frame_name = frame->name;
      if (group.parent_grid) group.parent_grid = layout.grid;
      for (size_t i = 0; i < decoded.size(); ++i) {
        OrphanGroup::Tile& tile = group.tiles[i];
        const Tile& real = build.world().terrain.tile(
            *frame, {std::clamp(tile.cell.x, 0, layout.grid.x - 1), std::clamp(tile.cell.y, 0, layout.grid.y - 1)});
        // They were read on a range that makes their metres their samples.
        if (const auto mean = decoded[i].fault ? std::nullopt : decoded[i].parts.front().mean_m;
            mean && !layout.holds_metres)
          tile.mean_z = layout.metres(*mean);
        if (real.source) tile.ground_z = real.mean_z;
      }
    }
    for (const OrphanGroup::Tile& tile : group.tiles) build.note_reported(tile.path);
    build.diagnostics.validate(group.subject, group);
    exhibit_orphans(build, group);
  }
}

}  // namespace bakewell
