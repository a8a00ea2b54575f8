#include "steps/landscapes.h"

#include <numeric>

#include "core/files.h"
#include "formats/png_writer.h"
#include "formats/worker_messages.h"
#include "validators/input/rules.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

constexpr StepKind decode_step{"decode", 1};

Cell grid_for(Cell samples, int tile_size) {
  return {(samples.x + tile_size - 3) / (tile_size - 1), (samples.y + tile_size - 3) / (tile_size - 1)};
}

Layout layout_of(const LandscapeSpec& spec, Cell samples) {
  return {grid_for(samples, spec.tile_size),
          spec.tile_size,
          samples,
          spec.spacing_m,
          spec.origin,
          spec.lowest_m,
          spec.highest_m};
}

Tile tile_of(const Declared<LandscapeSpec>& landscape, Cell cell, const std::string& file) {
  return {{"tile/" + landscape.name + "/" + tile_suffix(cell), landscape.subject.where}, cell, file};
}

DecodedHeights::Part store_part(const HeightImage& image, int block_cells, StepContext& step) {
  const auto& samples = image.samples;
  return {{step.store(to_bytes(image)), hash_blocks(image, block_cells)},
          edges_of(image),
          std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size())};
}

void fill(Tile& tile, const Layout& layout, const DecodedHeights::Part& part) {
  tile.source = part.stored;
  tile.mean_z = layout.metres(part.mean_sample);
}

std::optional<Landscape> cut_landscape(Build& build, const Declared<LandscapeSpec>& declared,
                                       const DecodedHeights& decoded) {
  if (decoded.fault) {
    build.verdict.add(report_source_fault(declared.subject, *decoded.fault));
    return std::nullopt;
  }
  if (decoded.carved) build.verdict.add(report_carved_source(declared.subject, declared.spec.heightmap));
  Landscape landscape{declared.name, layout_of(declared.spec, decoded.size)};
  for (int number = 0; number < count_of(decoded.parts); ++number) {
    Tile& tile = landscape.tiles.emplace_back(tile_of(
        declared, {number % landscape.layout.grid.x, number / landscape.layout.grid.x}, declared.spec.heightmap));
    fill(tile, landscape.layout, decoded.parts[number]);
  }
  build.verdict.add(check_terrain_precision(declared.subject, declared.spec.heightmap, decoded.bits, landscape.layout));
  return landscape;
}

/// A seam is laid to whichever of its two tiles has more of them.
void check_seams(Build& build, Landscape& landscape, const std::vector<const TileEdges*>& edges) {
  const std::vector<Seam> seams = find_seams(landscape.layout, edges);
  std::map<Cell, int> counts;
  for (const Seam& seam : seams) {
    ++counts[seam.first];
    ++counts[seam.second];
  }
  for (const Seam& seam : seams) {
    const bool first_is_worse = counts[seam.first] > counts[seam.second];
    Tile& tile = landscape.tiles[landscape.layout.tile_index(first_is_worse ? seam.first : seam.second)];
    const Tile& neighbour = landscape.tiles[landscape.layout.tile_index(first_is_worse ? seam.second : seam.first)];
    build.verdict.add(report_seam(tile.subject, tile.file, neighbour.file, seam));
    if (build.verdict.rejects(tile.subject.asset)) tile.source.reset();
  }
}

Landscape join_tiles(Build& build, const Declared<LandscapeSpec>& declared, std::vector<Tile> tiles,
                     const std::vector<DecodedHeights>& decoded) {
  const LandscapeSpec& spec = declared.spec;
  Landscape landscape{declared.name,
                      layout_of(spec, {spec.grid.x * (spec.tile_size - 1) + 1, spec.grid.y * (spec.tile_size - 1) + 1}),
                      std::move(tiles)};
  std::vector<const TileEdges*> edges(decoded.size());
  Findings coarse;
  for (size_t number = 0; number < decoded.size(); ++number) {
    Tile& tile = landscape.tiles[number];
    const DecodedHeights& file = decoded[number];
    const Box bounds = landscape.layout.tile_bounds(tile.cell);
    if (file.fault) {
      const bool absent = file.fault->kind == SourceFault::Kind::missing;
      build.verdict.add(absent ? report_missing_tile(tile.subject, tile.file, bounds)
                               : report_source_fault(tile.subject, *file.fault));
    } else if (file.size != Cell{spec.tile_size, spec.tile_size}) {
      build.verdict.add(report_tile_size(tile.subject, tile.file, file.size, spec.tile_size, bounds));
    } else {
      fill(tile, landscape.layout, file.parts.front());
      edges[number] = &file.parts.front().edges;
      if (file.carved) build.verdict.add(report_carved_source(tile.subject, tile.file));
      if (coarse.empty()) coarse = check_terrain_precision(declared.subject, tile.file, file.bits, landscape.layout);
    }
  }
  build.verdict.add(coarse);
  check_seams(build, landscape, edges);
  return landscape;
}

}  // namespace

DecodedHeights decode_heights(Build& build, const std::string& asset, const std::string& path, int cut_size,
                              int block_cells) {
  return build.engine
      .run(asset, decode_step, hash_values(path, cut_size, block_cells),
           [&](StepContext& step) {
             DecodedHeights decoded;
             auto bytes = step.read_source(path, decoded.fault);
             if (!bytes) return decoded;
             decoded.carved = is_marked_as_carved(*bytes);
             ImageReply reply = ask<ImageReply>(
                 build.image_workers, ImageRequest{ImageRequest::Task::decode_heights, path, std::move(*bytes)}, step);
             decoded.size = {reply.heights.width, reply.heights.height};
             decoded.bits = reply.bits;
             if (reply.error.empty() && std::min(decoded.size.x, decoded.size.y) < 2)
               reply.error = "it is under 2 samples across";
             const Cell grid = cut_size > 0 ? grid_for(decoded.size, cut_size) : Cell{1, 1};
             if (reply.error.empty() && std::max(grid.x, grid.y) > 256)
               reply.error = "it would be cut into over 256 tiles a side; raise `tile_size`";
             if (!reply.error.empty())
               return DecodedHeights{SourceFault{SourceFault::Kind::unreadable, path, reply.error}};
             for (int y = 0; y < grid.y; ++y) {
               for (int x = 0; x < grid.x; ++x)
                 decoded.parts.push_back(store_part(
                     cut_size > 0 ? cut_tile(reply.heights, {x, y}, cut_size) : reply.heights, block_cells, step));
             }
             return decoded;
           })
      .value;
}

std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape) {
  const Cell grid = landscape.spec.grid;
  std::vector<Tile> tiles;
  for (int y = 0; y < grid.y; ++y) {
    for (int x = 0; x < grid.x; ++x)
      tiles.push_back(tile_of(landscape, {x, y}, tile_path(landscape.spec.tile_pattern, {x, y})));
  }
  for (const auto& entry : project.tiles) {
    const Cell cell = entry.spec.cell;
    if (entry.spec.parent != landscape.name || cell.x < 0 || cell.y < 0 || cell.x >= grid.x || cell.y >= grid.y)
      continue;
    tiles[cell.y * grid.x + cell.x].file = entry.spec.file;
    tiles[cell.y * grid.x + cell.x].subject.where = entry.subject.where;
  }
  return tiles;
}

void read_landscapes(Build& build, Terrain& terrain) {
  const auto& declared = build.project.landscapes;
  std::vector<std::vector<Tile>> tiles(declared.size());
  std::vector<std::vector<DecodedHeights>> decoded(declared.size());
  TaskGraph graph;
  for (size_t i = 0; i < declared.size(); ++i) {
    const LandscapeSpec& spec = declared[i].spec;
    const bool cut = !spec.heightmap.empty();
    tiles[i] =
        cut ? std::vector{Tile{declared[i].subject, {}, spec.heightmap}} : declared_tiles(build.project, declared[i]);
    decoded[i].resize(tiles[i].size());
    for (size_t k = 0; k < tiles[i].size(); ++k) {
      graph.add([&, i, k, cut] {
        decoded[i][k] = decode_heights(build, tiles[i][k].subject.asset, tiles[i][k].file, cut ? spec.tile_size : 0,
                                       Layout{.spacing_m = spec.spacing_m}.block_cells());
      });
    }
  }
  graph.run("Reading terrain", build.progress);
  for (size_t i = 0; i < declared.size(); ++i) {
    const bool cut = !declared[i].spec.heightmap.empty();
    build.add({declared[i].subject, cut ? Names{declared[i].spec.heightmap} : Names{}});
    auto landscape = cut ? cut_landscape(build, declared[i], decoded[i].front())
                         : join_tiles(build, declared[i], std::move(tiles[i]), decoded[i]);
    if (landscape) terrain.landscapes.push_back(std::move(*landscape));
  }
}

}  // namespace bakewell
