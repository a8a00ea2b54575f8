#include "kinds/landscape/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "core/json.h"
#include "core/tile_pattern.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/facts.h"
#include "kinds/landscape/survey.h"
#include "sources/files_in_use.h"
#include "sources/map_files.h"
#include "world/world.h"

namespace bakewell {
namespace {

Product describe_landscape(Build& build, const Landscape& landscape) {
  const Layout& layout = landscape.layout;
  Json facts{{"version", 1},
             {"grid", {layout.grid.x, layout.grid.y}},
             {"tile_size", layout.file_size()},
             {"spacing", layout.spacing_m},
             {"origin", {layout.origin.x, layout.origin.y}},
             {"height", layout.holds_metres ? Json() : Json{layout.lowest_m, layout.highest_m}},
             {"shared_edges", layout.shared_edges},
             {"size", {layout.samples.x, layout.samples.y}}};
  if (const auto& world = world_frame(build.project()))
    facts["world"] = {{"centre", {world->longitude_deg, world->latitude_deg}},
                      {"size", {world->size_m.x, world->size_m.y}}};
  if (layout.void_sample && !layout.holds_metres) facts["nodata"] = *layout.void_sample;
  const std::string text = json_text(facts);
  return {landscape_id(landscape.name),
          {{"terrain/" + landscape.name + "/landscape.json", build.engine.blobs().keep(text)}},
          layout.bounds(),
          hash_values(layout)};
}

Tile tile_of(const Declared<LandscapeSpec>& landscape, Cell cell, const std::string& file) {
  return {{tile_id(landscape.name + "/" + tile_suffix(cell)), landscape.subject.where}, cell, file};
}

/// Gathers one landscape from its decoded files.
class LandscapeReader {
 public:
  LandscapeReader(Build& build, const Declared<LandscapeSpec>& declared)
      : build_(build),
        declared_(declared),
        spec_(declared.spec),
        files_(is_one_file() ? std::vector{Tile{declared.subject, {}, spec_.heightmap}}
                             : declared_tiles(build.project(), declared)),
        decoded_(files_.size()) {}

  size_t file_count() const { return files_.size(); }

  void decode(size_t file) {
    decoded_[file] = decode_heights(
        build_, files_[file].subject.asset,
        {files_[file].file, spec_.format, spec_.spacing_m, is_one_file() ? spec_.tile_size : 0, spec_.shared_edges});
  }

  /// Call once every file is decoded.
  std::optional<TiledLandscape> finish() {
    Asset asset{{declared_.subject, is_one_file() ? with_side_files(build_.project(), spec_.heightmap) : Names{}}};
    const auto sound =
        std::find_if(decoded_.begin(), decoded_.end(), [](const DecodedHeights& file) { return !file.fault; });
    if (is_one_file() && sound == decoded_.end()) {
      build_.diagnostics.validate(declared_.subject, *decoded_.front().fault);
      build_.add(std::move(asset));
      return std::nullopt;
    }
    TiledLandscape landscape{{declared_.name, Layout::cut(is_one_file() ? sound->size : spec_.samples_in_tiles(),
                                                          spec_.tile_size, spec_.shared_edges)}};
    landscape.layout.samples = spec_.samples.value_or(landscape.layout.samples);
    landscape.layout.spacing_m = spec_.spacing_m.value_or(1);
    landscape.layout.origin = spec_.origin.value_or(Vec2{});
    set_heights(landscape);
    LandscapeFacts facts;
    if (sound != decoded_.end()) facts = take_from_first(*sound, files_[sound - decoded_.begin()], landscape.layout);
    facts.layout = landscape.layout;
    if (is_one_file()) {
      cut(landscape);
      build_.emit(asset, facts);
    } else {
      const AllEdges edges = join(landscape);
      facts.misfit = find_misfit(landscape.layout, edges);
      build_.emit(asset, facts);
      make_holes_at_bad_edges(landscape, edges, facts.misfit);
    }
    asset.product = describe_landscape(build_, landscape);
    build_.add(std::move(asset));
    return landscape;
  }

 private:
  bool is_one_file() const { return !spec_.heightmap.empty(); }

  void set_heights(TiledLandscape& landscape) const {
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

  LandscapeFacts take_from_first(const DecodedHeights& file, const Tile& tile, Layout& layout) const {
    layout.spacing_m = file.spacing_m;
    LandscapeFacts facts{.first_file = tile.file, .bits = file.bits, .guessed_unit_m = file.guessed_unit_m};
    // A file's own position means nothing at another spacing.
    if (!file.place || spec_.spacing_m) return facts;
    facts.spacing_is_unknown = !file.place->spacing_m;
    facts.stretched_by = file.place->stretched_by;
    if (file.place->origin && !spec_.origin && !spec_.format.flip_y)
      layout.origin = *file.place->origin - layout.tile_bounds(tile.cell).low;
    return facts;
  }

  static void fill(Tile& tile, const DecodedHeights::Part& part) {
    tile.source = part.blob;
    tile.mean_z = part.mean_m;
  }

  void cut(TiledLandscape& landscape) const {
    const DecodedHeights& file = decoded_.front();
    for (int number = 0; number < count_of(file.parts); ++number) {
      Tile& tile = landscape.tiles.emplace_back(
          tile_of(declared_, {number % landscape.layout.grid.x, number / landscape.layout.grid.x}, spec_.heightmap));
      fill(tile, file.parts[number]);
    }
    if (file.carved) landscape.tiles.front().marked_as_carved = true;
  }

  /// Returns whether the file can fill its cell.
  bool judge_file(const Tile& tile, const DecodedHeights& file, const Layout& layout) const {
    if (file.fault && file.fault->kind != SourceFault::Kind::missing) {
      build_.diagnostics.validate(tile.subject, *file.fault);
      return false;
    }
    const std::optional<Cell> size = file.fault ? std::nullopt : std::optional(file.size);
    build_.diagnostics.validate(tile.subject,
                                TileFacts{tile.file, layout.tile_bounds(tile.cell), size, spec_.tile_size});
    if (size != Cell{spec_.tile_size, spec_.tile_size}) return false;
    if (file.spacing_m == layout.spacing_m) return true;
    const std::string cause =
        fmt::format("its cells are {:g} m, and those of the first tile {:g} m; give its landscape `spacing`",
                    file.spacing_m, layout.spacing_m);
    build_.diagnostics.validate(tile.subject, SourceFault{SourceFault::Kind::unreadable, tile.file, cause});
    return false;
  }

  AllEdges join(TiledLandscape& landscape) const {
    landscape.tiles = files_;
    AllEdges edges(files_.size());
    for (size_t number = 0; number < files_.size(); ++number) {
      Tile& tile = landscape.tiles[number];
      if (decoded_[number].place) {
        tile.more_files = with_side_files(build_.project(), tile.file);
        put_files_in_use(build_, {declared_.subject, tile.more_files});
      }
      if (!judge_file(tile, decoded_[number], landscape.layout)) continue;
      fill(tile, decoded_[number].parts.front());
      tile.marked_as_carved = decoded_[number].carved;
      edges[number] = &decoded_[number].edges;
    }
    return edges;
  }

  /// Only an error makes a hole, so a project can waive a seam and keep the ground.
  void make_holes_at_bad_edges(TiledLandscape& landscape, const AllEdges& edges, Misfit misfit) const {
    if (build_.diagnostics.rejects(declared_.subject.asset) && misfit != Misfit::none) {
      for (Tile& tile : landscape.tiles) tile.source.reset();
    } else if (spec_.shared_edges) {
      check_seams(landscape, edges);
    }
  }

  /// A seam is laid to whichever of its two tiles has more of them.
  void check_seams(TiledLandscape& landscape, const AllEdges& edges) const {
    const std::vector<Seam> seams = find_seams(landscape.layout, edges);
    std::map<Cell, int> counts;
    for (const Seam& seam : seams) {
      ++counts[seam.first];
      ++counts[seam.second];
    }
    for (const Seam& seam : seams) {
      const bool first_is_worse = counts[seam.first] > counts[seam.second];
      Tile& tile = landscape.tile(first_is_worse ? seam.first : seam.second);
      const Tile& neighbour = landscape.tile(first_is_worse ? seam.second : seam.first);
      build_.diagnostics.validate(tile.subject, SeamFacts{tile.file, neighbour.file, seam});
      if (build_.diagnostics.rejects(tile.subject.asset)) tile.source.reset();
    }
  }

  Build& build_;
  const Declared<LandscapeSpec>& declared_;
  const LandscapeSpec& spec_;
  std::vector<Tile> files_;
  std::vector<DecodedHeights> decoded_;
};

Hash store_window(StepContext& step, const TerrainWindow& window) {
  return step.store(to_bytes(load_window(step, window)));
}

constexpr Step stitch_step({"stitch", 2}, store_window);

std::vector<Hash> hash_stored_blocks(StepContext& step, const Hash& blob, int block_cells) {
  return hash_blocks(*load_heights(step, blob), block_cells);
}

constexpr Step blocks_step({"blocks", 1}, hash_stored_blocks);

/// Gives each tile of a landscape without shared edges the first row and column of its neighbours.
void stitch(Build& build, TiledLandscape& landscape) {
  const std::vector<Tile> loose = landscape.tiles;
  const auto loose_heights = [&](Cell cell) { return loose[landscape.layout.tile_index(cell)].source; };
  const Layout& layout = landscape.layout;
  const Cell size{layout.tile_size, layout.tile_size};
  build.run_shared("Joining tiles", landscape.tiles.size(), [&](size_t number) {
    Tile& tile = landscape.tiles[number];
    if (!tile.source) return;
    const Cell first = layout.first_sample(tile.cell);
    tile.source =
        build.engine.run(tile.subject.asset, stitch_step, window_of(layout, first, size, loose_heights)).value;
  });
}

std::optional<TiledLandscape> finish_survey(Build& build, const Declared<LandscapeSpec>& declared) {
  Asset asset{{declared.subject}};
  auto landscape = read_survey(build, declared, asset);
  if (landscape) {
    build.emit(asset, LandscapeFacts{.layout = landscape->layout, .bits = 32});
    asset.product = describe_landscape(build, *landscape);
  }
  build.add(std::move(asset));
  return landscape;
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
  for (const auto& entry : project.declared<TileSpec>()) {
    const Cell cell = turned(entry.spec.cell);
    if (entry.spec.parent != landscape.name || cell.x < 0 || cell.y < 0 || cell.x >= spec.grid.x ||
        cell.y >= spec.grid.y)
      continue;
    tiles[cell.y * spec.grid.x + cell.x].file = entry.spec.file;
    tiles[cell.y * spec.grid.x + cell.x].subject.where = entry.subject.where;
  }
  return tiles;
}

void hash_source_blocks(Build& build, const AssetId& id) {
  Terrain& terrain = build.world().terrain;
  const Tile* tile = terrain.find_tile(id);
  if (tile == nullptr) return;
  if (!tile->source) return terrain.put_source(id, std::nullopt);
  const int block_cells = terrain.landscape_of(id).layout.block_cells();
  terrain.put_source(id,
                     StoredTile{*tile->source, build.engine.run(id, blocks_step, *tile->source, block_cells).value});
}

void read_terrain(Build& build) {
  const auto& declared = build.project().declared<LandscapeSpec>();
  std::vector<LandscapeReader> readers;
  std::vector<std::pair<size_t, size_t>> files;
  for (size_t i = 0; i < declared.size(); ++i) {
    const LandscapeReader& reader = readers.emplace_back(build, declared[i]);
    for (size_t file = 0; file < reader.file_count(); ++file) files.emplace_back(i, file);
  }
  build.run_shared("Reading terrain", files.size(), [&](size_t i) { readers[files[i].first].decode(files[i].second); });

  Terrain& terrain = build.world().terrain;
  std::vector<Landscape> landscapes;
  for (size_t i = 0; i < declared.size(); ++i) {
    const LandscapeSpec& spec = declared[i].spec;
    auto landscape = spec.survey.empty() ? readers[i].finish() : finish_survey(build, declared[i]);
    if (!landscape) continue;
    if (spec.survey.empty() && spec.heightmap.empty() && !spec.shared_edges) stitch(build, *landscape);
    for (Tile& tile : landscape->tiles) terrain.put_tile(std::move(tile));
    landscapes.push_back({landscape->name, landscape->layout, landscape->extremes});
  }
  terrain.put_landscapes(std::move(landscapes));
}

}  // namespace bakewell
