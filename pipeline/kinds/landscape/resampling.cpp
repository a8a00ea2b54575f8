#include "kinds/landscape/resampling.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "programs/workers.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

// A tile is resampled in squares of at most this many samples a side. Each costs the worker a few milliseconds more.
constexpr int most_square_samples = 192;

/// What one square of a tile is resampled from.
struct SquareSurvey {
  size_t tile = 0;
  Cell first;  ///< In the tile.
  SurveyWindow window;
  std::vector<int> parts;
  std::vector<Hash> digests;  ///< For each of those. Zeros if it cannot be read.
  std::vector<Read> reads;    ///< That the digests stand for.
};

/// Two of the coarsest cells, which is as sharp a bend as that survey could show.
int join_samples_of(const std::vector<SurveyPart>& parts, double spacing_m) {
  constexpr double fewest = 4;
  constexpr double most = 64;
  if (parts.front().raster.grid == parts.back().raster.grid) return static_cast<int>(fewest);
  return ceil_int(std::clamp(2 * parts.front().raster.cell_m / spacing_m, fewest, most));
}

/// None if the raster cannot be read, which resampling it will then report.
std::vector<WindowDigest> digest_part(StepContext& step, const WorldFrame& world, const SurveyPart& part,
                                      const std::vector<SurveyWindow>& windows) {
  try {
    std::optional<SourceFault> fault;
    auto file = depend_on_map(step, part.path, fault);
    if (!file) return {};
    file->member = part.raster.member;
    return ask_map_worker(step, {MapRequest::Task::digest, {std::move(*file)}, world, windows}).digests;
  } catch (const FormatError&) {
    return {};
  }
}

struct ResampledSquare {
  std::optional<SourceFault> fault;
  Hash heights;
  std::vector<SurveyOverlap> overlaps;
};

ResampledSquare resample_square(StepContext& step, const WorldFrame& world, const SurveyWindow& window,
                                const std::vector<SurveyPart>& parts, const std::vector<Hash>& /*digests*/,
                                const Unkeyed<std::vector<Read>>& digested) {
  ResampledSquare result;
  try {
    MapRequest request{.task = MapRequest::Task::resample, .world = world, .windows = {window}};
    for (const SurveyPart& part : parts) {
      auto file = depend_on_map(step, part.path, result.fault);
      if (!file) return result;
      file->member = part.raster.member;
      file->height_factor = part.height_factor;
      request.files.push_back(std::move(*file));
    }
    MapReply reply = ask_map_worker(step, request);
    result.overlaps = std::move(reply.overlaps);
    HeightImage& image = reply.heights.image;
    // So that a processor's last digits do not reach the roads.
    for (float& height_m : image.metres) height_m = static_cast<float>(round_mm(height_m));
    result.heights = step.store(to_bytes(image));
    step.drop_reads(digested.value);
  } catch (const FormatError& error) {
    result.fault = {SourceFault::Kind::unreadable, parts.empty() ? "" : parts.front().path, error.what()};
  }
  return result;
}

/// `squares` are by their places in the tile. Those of its neighbours give it its last row and column.
Resampled assemble_tile(StepContext& step, const Layout& layout, Cell size, const std::map<Cell, Hash>& squares) {
  HeightImage image{size.x, size.y};
  image.metres.resize(image.index(0, size.y));
  for (const auto& [first, blob] : squares) paste(step.blobs().load<HeightImage>(blob), first, image);
  return {store_metres(crop(image, {}, {layout.tile_size, layout.tile_size}), layout, step),
          std::count_if(image.metres.begin(), image.metres.end(), [](float height_m) { return std::isnan(height_m); })};
}

constexpr Step digest_step({"digest", 1}, digest_part);
constexpr Step resample_step({"resample", 4}, resample_square);
constexpr Step assemble_step({"assemble", 1}, assemble_tile);

/// The last tiles reach beyond the landscape.
Cell samples_inside(const Layout& layout, Cell tile) {
  const Cell first = layout.first_sample(tile);
  return {std::min(layout.tile_size, layout.samples.x - first.x),
          std::min(layout.tile_size, layout.samples.y - first.y)};
}

/// A shared edge belongs to the tile that it starts.
Cell samples_owned(const Layout& layout, Cell tile) {
  const Cell inside = samples_inside(layout, tile);
  return {inside.x - int{tile.x + 1 < layout.grid.x}, inside.y - int{tile.y + 1 < layout.grid.y}};
}

/// The tiles that hold some of a square, by their numbers, each with the square's place in it.
std::vector<std::pair<size_t, Cell>> tiles_holding(const TiledLandscape& landscape, const SquareSurvey& square) {
  const Layout& layout = landscape.layout;
  const Cell tile = landscape.tiles[square.tile].cell;
  std::vector<std::pair<size_t, Cell>> tiles;
  for (int up = 0; up <= int{square.first.y == 0 && tile.y > 0}; ++up) {
    for (int back = 0; back <= int{square.first.x == 0 && tile.x > 0}; ++back) {
      tiles.emplace_back(layout.tile_index({tile.x - back, tile.y - up}),
                         Cell{square.first.x + back * layout.tile_cells(), square.first.y + up * layout.tile_cells()});
    }
  }
  return tiles;
}

std::vector<int> parts_under(const SurveyWindow& window, const std::vector<SurveyPart>& parts) {
  const Box bounds{window.first, window.first + Vec2{window.size.x - 1.0, window.size.y - 1.0} * window.spacing_m};
  std::vector<int> numbers;
  for (int number = 0; number < count_of(parts); ++number) {
    // The spline reaches two cells each way, and those of a grid in degrees may be several times as long as wide.
    const double spline_m = 8 * std::max(parts[number].raster.cell_m, window.spacing_m);
    if (parts[number].lies_on(bounds.grown(spline_m + window.fill_m + 2 * window.join_samples * window.spacing_m)))
      numbers.push_back(number);
  }
  return numbers;
}

std::vector<SquareSurvey> plan_squares(const LandscapeSpec& spec, const TiledLandscape& landscape,
                                       const std::vector<SurveyPart>& parts) {
  const Layout& layout = landscape.layout;
  const int join_samples = join_samples_of(parts, layout.spacing_m);
  const int count = ceil_int(1.0 * layout.tile_size / most_square_samples);
  const int side = ceil_int(1.0 * layout.tile_size / count);
  std::vector<SquareSurvey> squares;
  for (size_t tile = 0; tile < landscape.tiles.size(); ++tile) {
    const Cell first = layout.first_sample(landscape.tiles[tile].cell);
    const Cell size = samples_owned(layout, landscape.tiles[tile].cell);
    for (int top = 0; top < size.y; top += side) {
      for (int left = 0; left < size.x; left += side) {
        const SurveyWindow window{layout.position(first.x + left, first.y + top),
                                  layout.spacing_m,
                                  {std::min(side, size.x - left), std::min(side, size.y - top)},
                                  spec.fill_m,
                                  join_samples};
        squares.push_back({tile, {left, top}, window, parts_under(window, parts)});
      }
    }
  }
  return squares;
}

void add_digests(Build& build, const AssetId& landscape, const WorldFrame& world, const std::vector<SurveyPart>& parts,
                 std::vector<SquareSurvey>& squares) {
  std::vector<std::vector<SurveyWindow>> windows(parts.size());
  for (const SquareSurvey& square : squares) {
    for (const int part : square.parts) windows[part].push_back(square.window);
  }
  std::vector<Computed<std::vector<WindowDigest>>> digests(parts.size());
  build.run_shared("Placing rasters", parts.size(), [&](size_t part) {
    if (!windows[part].empty())
      digests[part] = build.engine.run(landscape, digest_step, world, parts[part], windows[part]);
  });
  std::vector<size_t> taken(parts.size());
  for (SquareSurvey& square : squares) {
    for (const int part : square.parts) {
      const auto& [own, reads] = digests[part];
      const WindowDigest digest = own.empty() ? WindowDigest{} : own.at(taken[part]++);
      square.digests.push_back(square.parts.size() == 1 ? digest.alone : digest.among_others);
      if (!own.empty()) append(square.reads, reads);
    }
  }
}

void note_files(const Project& project, const std::vector<SquareSurvey>& squares, const std::vector<SurveyPart>& parts,
                std::vector<Tile>& tiles) {
  std::vector<std::set<int>> numbers(tiles.size());
  for (const SquareSurvey& square : squares) numbers[square.tile].insert(square.parts.begin(), square.parts.end());
  for (size_t i = 0; i < tiles.size(); ++i) {
    for (const int number : numbers[i]) {
      tiles[i].file = parts[number].path;
      append(tiles[i].more_files, with_side_files(project, tiles[i].file));
    }
  }
}

}  // namespace

std::vector<Resampled> resample_tiles(Build& build, const Declared<LandscapeSpec>& declared, const WorldFrame& world,
                                      const std::vector<SurveyPart>& parts, TiledLandscape& landscape) {
  std::vector<SquareSurvey> squares = plan_squares(declared.spec, landscape, parts);
  add_digests(build, declared.subject.asset, world, parts, squares);
  note_files(build.project(), squares, parts, landscape.tiles);
  std::vector<ResampledSquare> results(squares.size());
  build.run_shared("Resampling terrain", squares.size(), [&](size_t i) {
    const SquareSurvey& square = squares[i];
    std::vector<SurveyPart> own;
    for (const int number : square.parts) own.push_back(parts[number]);
    const AssetId& tile = landscape.tiles[square.tile].subject.asset;
    results[i] = build.engine.run(tile, resample_step, world, square.window, own, square.digests, {square.reads}).value;
  });

  std::vector<Resampled> tiles(landscape.tiles.size());
  std::vector<std::map<Cell, Hash>> blobs(tiles.size());
  for (size_t i = 0; i < squares.size(); ++i) {
    for (const auto& [tile, place] : tiles_holding(landscape, squares[i])) {
      blobs[tile][place] = results[i].heights;
      if (results[i].fault) tiles[tile].heights.fault = results[i].fault;
    }
  }
  build.run_shared("Resampling terrain", tiles.size(), [&](size_t i) {
    if (tiles[i].heights.fault) return;
    const Tile& tile = landscape.tiles[i];
    const Cell size = samples_inside(landscape.layout, tile.cell);
    tiles[i] = build.engine.run(tile.subject.asset, assemble_step, landscape.layout, size, blobs[i]).value;
  });
  for (size_t i = 0; i < squares.size(); ++i) {
    for (SurveyOverlap overlap : results[i].overlaps) {
      overlap.under = squares[i].parts.at(overlap.under);
      overlap.over = squares[i].parts.at(overlap.over);
      tiles[squares[i].tile].overlaps.push_back(overlap);
    }
  }
  return tiles;
}

}  // namespace bakewell
