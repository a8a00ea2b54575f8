#include "steps/landscapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/tile_pattern.h"
#include "steps/height_decoding.h"
#include "validators/input/rules.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

constexpr StepKind stitch_step{"stitch", 1};

Tile tile_of(const Declared<LandscapeSpec>& landscape, Cell cell, const std::string& file) {
  return {{"tile/" + landscape.name + "/" + tile_suffix(cell), landscape.subject.where}, cell, file};
}

/// Gathers one landscape from its decoded files.
class LandscapeReader {
 public:
  LandscapeReader(Build& build, const Declared<LandscapeSpec>& declared)
      : build_(build),
        declared_(declared),
        spec_(declared.spec),
        files_(is_one_file() ? std::vector{Tile{declared.subject, {}, spec_.heightmap}}
                             : declared_tiles(build.project, declared)),
        decoded_(files_.size()) {}

  size_t file_count() const { return files_.size(); }

  void decode(size_t file) {
    decoded_[file] = decode_heights(
        build_, files_[file].subject.asset,
        {files_[file].file, spec_.format, spec_.spacing_m, is_one_file() ? spec_.tile_size : 0, spec_.shared_edges});
  }

  /// Call once every file is decoded.
  std::optional<Landscape> finish() {
    build_.add({declared_.subject, is_one_file() ? Names{spec_.heightmap} : Names{}});
    const auto sound =
        std::find_if(decoded_.begin(), decoded_.end(), [](const DecodedHeights& file) { return !file.fault; });
    if (is_one_file() && sound == decoded_.end()) {
      build_.verdict.add(report_source_fault(declared_.subject, *decoded_.front().fault));
      return std::nullopt;
    }
    Landscape landscape{declared_.name, Layout::cut(is_one_file() ? sound->size : spec_.samples_in_tiles(),
                                                    spec_.tile_size, spec_.shared_edges)};
    landscape.layout.samples = spec_.samples.value_or(landscape.layout.samples);
    landscape.layout.spacing_m = spec_.spacing_m.value_or(1);
    landscape.layout.origin = spec_.origin.value_or(Vec2{});
    set_heights(landscape);
    if (sound != decoded_.end()) take_from_first(*sound, files_[sound - decoded_.begin()], landscape.layout);
    is_one_file() ? cut(landscape) : join(landscape);
    return landscape;
  }

 private:
  bool is_one_file() const { return !spec_.heightmap.empty(); }

  void set_heights(Landscape& landscape) const {
    Layout& layout = landscape.layout;
    for (const DecodedHeights& file : decoded_) {
      landscape.extremes = {std::min(landscape.extremes.lowest_m, file.extremes.lowest_m),
                            std::max(landscape.extremes.highest_m, file.extremes.highest_m)};
      if (!layout.void_sample) layout.void_sample = file.void_sample;
    }
    layout.holds_metres = !spec_.format.range;
    if (!spec_.format.range) return;
    // Floats often stray a little beyond 0 and 1. The range grows to hold them, as clipping would flatten the peaks.
    const auto [lowest_m, highest_m] = *spec_.format.range;
    layout.lowest_m =
        landscape.extremes.lowest_m < lowest_m - 0.001 ? std::floor(landscape.extremes.lowest_m) : lowest_m;
    layout.highest_m =
        landscape.extremes.highest_m > highest_m + 0.001 ? std::ceil(landscape.extremes.highest_m) : highest_m;
  }

  void take_from_first(const DecodedHeights& file, const Tile& tile, Layout& layout) const {
    layout.spacing_m = file.spacing_m;
    build_.verdict.add(check_terrain_precision(declared_.subject, tile.file, file.bits, layout));
    // A file's own position means nothing at another spacing.
    if (!file.place || spec_.spacing_m) return;
    if (!file.place->spacing_m) build_.verdict.add(report_unknown_spacing(declared_.subject, tile.file));
    if (file.place->origin && !spec_.origin && !spec_.format.flip_y)
      layout.origin = *file.place->origin - layout.tile_bounds(tile.cell).low;
  }

  static void fill(Tile& tile, const DecodedHeights::Part& part) {
    tile.source = part.stored;
    tile.mean_z = part.mean_m;
  }

  void cut(Landscape& landscape) const {
    const DecodedHeights& file = decoded_.front();
    for (int number = 0; number < count_of(file.parts); ++number) {
      Tile& tile = landscape.tiles.emplace_back(
          tile_of(declared_, {number % landscape.layout.grid.x, number / landscape.layout.grid.x}, spec_.heightmap));
      fill(tile, file.parts[number]);
    }
    if (file.carved) landscape.tiles.front().marked_as_carved = true;
  }

  Findings faults_of(const Tile& tile, const DecodedHeights& file, const Layout& layout) const {
    const Box bounds = layout.tile_bounds(tile.cell);
    if (file.fault && file.fault->kind == SourceFault::Kind::missing)
      return report_missing_tile(tile.subject, tile.file, bounds);
    if (file.fault) return report_source_fault(tile.subject, *file.fault);
    if (file.size != Cell{spec_.tile_size, spec_.tile_size})
      return report_tile_size(tile.subject, tile.file, file.size, spec_.tile_size, bounds);
    if (file.spacing_m == layout.spacing_m) return {};
    return report_source_fault(
        tile.subject,
        {SourceFault::Kind::unreadable, tile.file,
         fmt::format("its cells are {:g} m, and those of the first tile {:g} m; give its landscape `spacing`",
                     file.spacing_m, layout.spacing_m)});
  }

  void join(Landscape& landscape) const {
    landscape.tiles = files_;
    AllEdges edges(files_.size());
    for (size_t number = 0; number < files_.size(); ++number) {
      Tile& tile = landscape.tiles[number];
      const Findings faults = faults_of(tile, decoded_[number], landscape.layout);
      build_.verdict.add(faults);
      if (!faults.empty()) continue;
      fill(tile, decoded_[number].parts.front());
      tile.marked_as_carved = decoded_[number].carved;
      edges[number] = &decoded_[number].edges;
    }
    const Misfit misfit = find_misfit(landscape.layout, edges);
    build_.verdict.add(report_misfit(declared_.subject, misfit));
    if (build_.verdict.rejects(declared_.subject.asset) && misfit != Misfit::none) {
      for (Tile& tile : landscape.tiles) tile.source.reset();
    } else if (spec_.shared_edges) {
      check_seams(landscape, edges);
    }
  }

  /// A seam is laid to whichever of its two tiles has more of them.
  void check_seams(Landscape& landscape, const AllEdges& edges) const {
    const std::vector<Seam> seams = find_seams(landscape.layout, edges);
    std::map<Cell, int> counts;
    for (const Seam& seam : seams) {
      ++counts[seam.first];
      ++counts[seam.second];
    }
    for (const Seam& seam : seams) {
      const bool first_is_worse = counts[seam.first] > counts[seam.second];
      Tile& tile = landscape.tile(first_is_worse ? seam.first : seam.second);
      build_.verdict.add(
          report_seam(tile.subject, tile.file, landscape.tile(first_is_worse ? seam.second : seam.first).file, seam));
      if (build_.verdict.rejects(tile.subject.asset)) tile.source.reset();
    }
  }

  Build& build_;
  const Declared<LandscapeSpec>& declared_;
  const LandscapeSpec& spec_;
  std::vector<Tile> files_;
  std::vector<DecodedHeights> decoded_;
};

/// Gives each tile of a landscape without shared edges the first row and column of its neighbours.
void stitch(Build& build, Terrain& terrain, Landscape& landscape) {
  const Landscape loose = landscape;
  const Layout& layout = landscape.layout;
  const Cell size{layout.tile_size, layout.tile_size};
  build.run_shared("Joining tiles", landscape.tiles.size(), [&](size_t number) {
    Tile& tile = landscape.tiles[number];
    if (!tile.source) return;
    const Cell first = layout.first_sample(tile.cell);
    tile.source =
        build.engine
            .run(tile.subject.asset, stitch_step, hash_values(layout, loose.blobs_gathered(Stage::source, first, size)),
                 [&](StepContext& step) {
                   return store_tile(terrain.gather(loose, Stage::source, first, size), layout, step);
                 })
            .value;
  });
}

}  // namespace

std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape) {
  const LandscapeSpec& spec = landscape.spec;
  // From the world's rows to the files', and back.
  const auto turned = [&](Cell cell) {
    return Cell{cell.x, spec.rows_count_up != spec.format.flip_y ? spec.grid.y - 1 - cell.y : cell.y};
  };
  std::vector<Tile> tiles;
  for (int y = 0; y < spec.grid.y; ++y) {
    for (int x = 0; x < spec.grid.x; ++x)
      tiles.push_back(tile_of(landscape, {x, y}, tile_path(spec.tile_pattern, turned({x, y}))));
  }
  for (const auto& entry : project.tiles) {
    const Cell cell = turned(entry.spec.cell);
    if (entry.spec.parent != landscape.name || cell.x < 0 || cell.y < 0 || cell.x >= spec.grid.x ||
        cell.y >= spec.grid.y)
      continue;
    tiles[cell.y * spec.grid.x + cell.x].file = entry.spec.file;
    tiles[cell.y * spec.grid.x + cell.x].subject.where = entry.subject.where;
  }
  return tiles;
}

void read_landscapes(Build& build, Terrain& terrain) {
  const auto& declared = build.project.landscapes;
  std::vector<LandscapeReader> readers;
  std::vector<std::pair<size_t, size_t>> files;
  for (size_t i = 0; i < declared.size(); ++i) {
    readers.emplace_back(build, declared[i]);
    for (size_t file = 0; file < readers[i].file_count(); ++file) files.emplace_back(i, file);
  }
  build.run_shared("Reading terrain", files.size(), [&](size_t i) { readers[files[i].first].decode(files[i].second); });
  for (size_t i = 0; i < declared.size(); ++i) {
    auto landscape = readers[i].finish();
    if (!landscape) continue;
    if (!declared[i].spec.shared_edges && declared[i].spec.heightmap.empty()) stitch(build, terrain, *landscape);
    terrain.landscapes.push_back(std::move(*landscape));
  }
}

}  // namespace bakewell
