#include "kinds/landscape/orphans.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/groups.h"
#include "core/tile_pattern.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/reading.h"
#include "os/files.h"

namespace bakewell {
namespace {

Names content_folders(const Project& project) {
  if (project.content) return *project.content;
  Names folders;
  const auto add_top_of = [&](const std::string& path) {
    const std::string folder = folder_of(path.substr(0, path.find('{')));
    folders.push_back(stays_inside(folder) ? split(folder, '/').front() : folder);
  };
  for (const auto& landscape : project.declared<LandscapeSpec>())
    add_top_of(landscape.spec.heightmap + landscape.spec.tile_pattern);
  for (const auto& tile : project.declared<TileSpec>()) add_top_of(tile.spec.file);
  return folders;
}

Names tile_files(const Project& project) {
  const auto ignored = [&](const std::string& path) {
    return std::any_of(project.ignore.begin(), project.ignore.end(), [&](const std::string& pattern) {
      return glob_matches(pattern, path) ||
             (pattern.find('/') == std::string::npos && name_matches(pattern, file_name_of(path)));
    });
  };
  // A copy of a build's output holds carved tiles, which are nobody's source.
  const auto enter = [&](const std::string& folder) {
    return folder != project.output && !ignored(folder) &&
           !stamp_of(join_path(project.root, folder + "/landscape.json"));
  };
  Names files;
  for (const std::string& folder : content_folders(project))
    append(files, list_files(project.root, folder == "." ? "" : folder, enter));
  std::erase_if(files, [&](const std::string& path) { return !parse_tile_name(path) || ignored(path); });
  sort_unique(files);
  return files;
}

/// In lower case: a file in the wrong case is its landscape's, and is reported as that.
std::set<std::string> owned_files(const Project& project) {
  std::set<std::string> owned;
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    owned.insert(lower_case(landscape.spec.heightmap));
    for (const std::string& layer : landscape.spec.layer_patterns) owned.insert(lower_case(layer));
    for (const Tile& tile : declared_tiles(project, landscape)) {
      owned.insert({lower_case(tile.file), lower_case(tile_path(landscape.spec.tile_pattern, tile.cell))});
      for (const std::string& layer : landscape.spec.layer_patterns)
        owned.insert(lower_case(tile_path(layer, tile.cell)));
    }
  }
  return owned;
}

std::string parent_of(const Project& project, const std::string& path, const TileName& name) {
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    if (tile_path(landscape.spec.tile_pattern, name.cell) == path) return landscape.name;
  }
  return name.stem;
}

/// The landscape that a group seems made for: its parent, or else the first whose tiles are that size.
const Landscape* frame_for(const Terrain& terrain, const OrphanGroup& group, Cell size) {
  const Landscape* frame = nullptr;
  for (const Landscape& landscape : terrain.landscapes) {
    if (landscape.name == group.parent ||
        (frame == nullptr && size == Cell{landscape.layout.file_size(), landscape.layout.file_size()}))
      frame = &landscape;
  }
  return frame;
}

}  // namespace

std::vector<OrphanGroup> find_orphans(const Project& project) {
  const std::set<std::string> in_use = owned_files(project);
  std::set<std::string> owned = in_use;
  std::map<std::string, OrphanGroup> groups;
  const auto add = [&](const std::string& parent, const Location& where, const std::string& path, Cell cell) {
    OrphanGroup& group = groups.try_emplace(parent, OrphanGroup{{landscape_id(parent), where}, parent}).first->second;
    if (const auto* landscape = project.find<LandscapeSpec>(parent)) group.parent_grid = landscape->spec.grid;
    group.tiles.push_back({path, cell, in_use.contains(lower_case(path))});
  };
  for (const auto& entry : project.declared<TileSpec>()) {
    const auto* parent = project.find<LandscapeSpec>(entry.spec.parent);
    const Cell grid = parent != nullptr ? parent->spec.grid : Cell{};
    const Cell cell = entry.spec.cell;
    if (cell.x < 0 || cell.y < 0 || cell.x >= grid.x || cell.y >= grid.y)
      add(entry.spec.parent, entry.subject.where, entry.spec.file, cell);
    owned.insert(lower_case(entry.spec.file));
  }
  for (const std::string& path : tile_files(project)) {
    const auto name = parse_tile_name(path);
    if (name && !owned.contains(lower_case(path))) add(parent_of(project, path, *name), {path}, path, name->cell);
  }
  std::vector<OrphanGroup> all;
  all.reserve(groups.size());
  for (auto& entry : groups) all.push_back(std::move(entry.second));
  return all;
}

void check_orphans(Build& build, const Terrain& terrain) {
  for (OrphanGroup& group : find_orphans(build.project)) {
    std::vector<DecodedHeights> decoded(group.tiles.size());
    run_each("Reading orphans", build.progress, decoded.size(), [&](size_t i) {
      decoded[i] = decode_heights(build, tile_id(group.parent + "/" + tile_suffix(group.tiles[i].cell)),
                                  {group.tiles[i].path, {.range = HeightRange{0, 65535}}, 0.05});
    });
    if (const Landscape* frame = frame_for(terrain, group, decoded.front().size)) {
      const Layout& layout = group.frame.emplace(frame->layout);
      group.frame_name = frame->name;
      if (group.parent_grid) group.parent_grid = layout.grid;
      for (size_t i = 0; i < decoded.size(); ++i) {
        OrphanGroup::Tile& tile = group.tiles[i];
        const Tile& real = frame->tiles[layout.tile_index(
            {std::clamp(tile.cell.x, 0, layout.grid.x - 1), std::clamp(tile.cell.y, 0, layout.grid.y - 1)})];
        // They were read on a range that makes their metres their samples.
        if (const auto mean = decoded[i].fault ? std::nullopt : decoded[i].parts.front().mean_m;
            mean && !layout.holds_metres)
          tile.mean_z = layout.metres(*mean);
        if (real.source) tile.ground_z = real.mean_z;
      }
    }
    build.verdict.judge(group.subject, group);
  }
}

}  // namespace bakewell
