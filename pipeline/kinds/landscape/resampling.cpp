#include "kinds/landscape/resampling.h"

#include <algorithm>
#include <cmath>

#include "sources/map_files.h"

namespace bakewell {
namespace {

/// What one tile is resampled from.
struct TileSurvey {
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

Resampled resample_tile(StepContext& step, const WorldFrame& world, const Layout& layout, const SurveyWindow& window,
                        const std::vector<SurveyPart>& parts, const std::vector<Hash>& /*digests*/,
                        const Unkeyed<std::vector<Read>>& digested) {
  Resampled result;
  try {
    MapRequest request{.task = MapRequest::Task::resample, .world = world, .windows = {window}};
    for (const SurveyPart& part : parts) {
      auto file = depend_on_map(step, part.path, result.heights.fault);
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
    result.void_count =
        std::count_if(image.metres.begin(), image.metres.end(), [](float height_m) { return std::isnan(height_m); });
    result.heights = store_metres(crop(image, {}, {layout.tile_size, layout.tile_size}), layout, step);
    step.drop_reads(digested.value);
  } catch (const FormatError& error) {
    result.heights.fault = {SourceFault::Kind::unreadable, parts.empty() ? "" : parts.front().path, error.what()};
  }
  return result;
}

constexpr Step digest_step({"digest", 1}, digest_part);
constexpr Step resample_step({"resample", 4}, resample_tile);

TileSurvey plan_tile(const LandscapeSpec& spec, const Layout& layout, const std::vector<SurveyPart>& parts, Cell tile) {
  const Box bounds = layout.tile_bounds(tile);
  const int join_samples = join_samples_of(parts, layout.spacing_m);
  const Cell first = layout.first_sample(tile);
  const Cell size{std::min(layout.tile_size, layout.samples.x - first.x),
                  std::min(layout.tile_size, layout.samples.y - first.y)};
  TileSurvey survey{{bounds.low, layout.spacing_m, size, spec.fill_m, join_samples}};
  for (int number = 0; number < count_of(parts); ++number) {
    // The spline reaches two cells each way, and those of a grid in degrees may be several times as long as wide.
    const double spline_m = 8 * std::max(parts[number].raster.cell_m, layout.spacing_m);
    if (parts[number].lies_on(bounds.grown(spline_m + spec.fill_m + 2 * join_samples * layout.spacing_m)))
      survey.parts.push_back(number);
  }
  return survey;
}

void add_digests(Build& build, const AssetId& landscape, const WorldFrame& world, const std::vector<SurveyPart>& parts,
                 std::vector<TileSurvey>& tiles) {
  std::vector<std::vector<SurveyWindow>> windows(parts.size());
  for (const TileSurvey& tile : tiles) {
    for (const int part : tile.parts) windows[part].push_back(tile.window);
  }
  std::vector<Computed<std::vector<WindowDigest>>> digests(parts.size());
  build.run_shared("Placing rasters", parts.size(), [&](size_t part) {
    if (!windows[part].empty())
      digests[part] = build.engine.run(landscape, digest_step, world, parts[part], windows[part]);
  });
  std::vector<size_t> taken(parts.size());
  for (TileSurvey& tile : tiles) {
    for (const int part : tile.parts) {
      const auto& [own, reads] = digests[part];
      const WindowDigest digest = own.empty() ? WindowDigest{} : own.at(taken[part]++);
      tile.digests.push_back(tile.parts.size() == 1 ? digest.alone : digest.among_others);
      if (!own.empty()) append(tile.reads, reads);
    }
  }
}

}  // namespace

std::vector<Resampled> resample_tiles(Build& build, const Declared<LandscapeSpec>& declared, const WorldFrame& world,
                                      const std::vector<SurveyPart>& parts, TiledLandscape& landscape) {
  std::vector<TileSurvey> surveys;
  for (const Tile& tile : landscape.tiles)
    surveys.push_back(plan_tile(declared.spec, landscape.layout, parts, tile.cell));
  add_digests(build, declared.subject.asset, world, parts, surveys);
  std::vector<Resampled> results(surveys.size());
  build.run_shared("Resampling terrain", results.size(), [&](size_t i) {
    const TileSurvey& survey = surveys[i];
    Tile& tile = landscape.tiles[i];
    std::vector<SurveyPart> own;
    for (const int number : survey.parts) {
      tile.file = own.emplace_back(parts[number]).path;
      append(tile.more_files, with_side_files(build.project(), tile.file));
    }
    results[i] = build.engine
                     .run(tile.subject.asset, resample_step, world, landscape.layout, survey.window, own,
                          survey.digests, {survey.reads})
                     .value;
    for (SurveyOverlap& overlap : results[i].overlaps) {
      overlap.under = survey.parts.at(overlap.under);
      overlap.over = survey.parts.at(overlap.over);
    }
  });
  return results;
}

}  // namespace bakewell
