#include "kinds/landscape/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "assets/content_files.h"
#include "assets/map_files.h"
#include "core/errors.h"
#include "core/json.h"
#include "geometry/terrain/tiles.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/facts.h"
#include "os/listing.h"

namespace bakewell {
namespace {

constexpr StepKind locate_step{"locate", 1};
constexpr StepKind resample_step{"resample", 1};

struct LocatedFile {
  std::optional<SourceFault> fault;
  std::vector<LocatedRaster> rasters;
};

struct SurveyPart {
  std::string path;
  LocatedRaster raster;
};

struct Resampled {
  DecodedHeights heights;
  int64_t void_count = 0;
};

LocatedFile locate_file(Build& build, const WorldFrame& world, const std::string& path, StepContext& step) {
  LocatedFile located;
  try {
    if (const auto file = depend_on_map(build, step, path, located.fault))
      located.rasters = ask_map_worker(build, step, {MapRequest::Task::locate_rasters, {*file}, world}).rasters;
  } catch (const FormatError& error) {
    located.fault = {SourceFault::Kind::unreadable, path, error.what()};
  }
  return located;
}

bool lies_on(const LocatedRaster& raster, const Box& area) { return raster.area && raster.area->overlaps(area); }

/// The coarsest first, so that the finer lie over them. Nothing if any file is faulty, as its ground would be missed.
std::optional<std::vector<SurveyPart>> locate_parts(Build& build, const Subject& subject, const WorldFrame& world,
                                                    const Names& paths) {
  std::vector<LocatedFile> files(paths.size());
  build.run_shared("Placing rasters", paths.size(), [&](size_t i) {
    const auto locate = [&](StepContext& step) { return locate_file(build, world, paths[i], step); };
    files[i] =
        build.engine.run(subject.asset, locate_step, hash_values(paths[i], world, map_library_versions()), locate)
            .value;
  });
  std::vector<SurveyPart> parts;
  bool is_whole = true;
  for (size_t i = 0; i < paths.size(); ++i) {
    if (const auto& fault = files[i].fault) build.verdict.judge(subject, *fault);
    is_whole = is_whole && !files[i].fault;
    for (const LocatedRaster& raster : files[i].rasters) parts.push_back({paths[i], raster});
  }
  if (!is_whole) return std::nullopt;
  if (std::none_of(parts.begin(), parts.end(),
                   [&](const SurveyPart& part) { return lies_on(part.raster, world.bounds()); })) {
    const Vec2 centre = parts.front().raster.centre_deg;
    const std::string cause = fmt::format(
        "it lies about [{:g}, {:g}], and no raster is in the world; check the world's `centre`, which has its "
        "longitude first",
        centre.x, centre.y);
    build.verdict.judge(subject, SourceFault{SourceFault::Kind::unreadable, parts.front().path, cause});
    return std::nullopt;
  }
  std::stable_sort(parts.begin(), parts.end(), [](const SurveyPart& a, const SurveyPart& b) {
    return std::round(4 * std::log2(a.raster.cell_m)) > std::round(4 * std::log2(b.raster.cell_m));
  });
  return parts;
}

Resampled resample_tile(Build& build, const WorldFrame& world, const Layout& layout, const SurveyWindow& window,
                        const std::vector<SurveyPart>& parts, StepContext& step) {
  Resampled result;
  try {
    MapRequest request{.task = MapRequest::Task::resample, .world = world, .window = window};
    for (const SurveyPart& part : parts) {
      auto file = depend_on_map(build, step, part.path, result.heights.fault);
      if (!file) return result;
      file->member = part.raster.member;
      request.files.push_back(std::move(*file));
    }
    HeightImage image = ask_map_worker(build, step, request).heights.image;
    // So that a processor's last digits do not reach the roads.
    for (float& height_m : image.metres) height_m = static_cast<float>(round_mm(height_m));
    result.void_count =
        std::count_if(image.metres.begin(), image.metres.end(), [](float height_m) { return std::isnan(height_m); });
    result.heights = store_metres(crop(image, {}, {layout.tile_size, layout.tile_size}), layout, step);
  } catch (const FormatError& error) {
    result.heights.fault = {SourceFault::Kind::unreadable, parts.empty() ? "" : parts.front().path, error.what()};
  }
  return result;
}

Resampled survey_tile(Build& build, const LandscapeSpec& spec, const WorldFrame& world, const Layout& layout,
                      std::vector<SurveyPart> parts, Tile& tile) {
  const Box bounds = layout.tile_bounds(tile.cell);
  std::erase_if(parts, [&](const SurveyPart& part) {
    // The spline reaches two cells each way, and those of a grid in degrees may be several times as long as wide.
    const double reach_m = 8 * std::max(part.raster.cell_m, layout.spacing_m) + spec.fill_m;
    return !lies_on(part.raster, bounds.grown(reach_m));
  });
  for (const SurveyPart& part : parts) append(tile.more_files, with_side_files(build.project, part.path));
  if (!parts.empty()) tile.file = parts.back().path;
  const Cell first = layout.first_sample(tile.cell);
  const Cell size{std::min(layout.tile_size, layout.samples.x - first.x),
                  std::min(layout.tile_size, layout.samples.y - first.y)};
  const SurveyWindow window{bounds.low, layout.spacing_m, size, spec.fill_m};
  const Hash settings = hash_values(world, layout, window, parts, map_library_versions());
  const auto compute = [&](StepContext& step) { return resample_tile(build, world, layout, window, parts, step); };
  return build.engine.run(tile.subject.asset, resample_step, settings, compute).value;
}

}  // namespace

Names survey_files(const Project& project, const LandscapeSpec& spec) {
  Names paths;
  for (const std::string& pattern : spec.survey) {
    Names found = glob_files(project.root, pattern);
    // A wide pattern takes these in too.
    for (const std::string& path : Names(found)) {
      const Names own = with_side_files(project, path);
      std::erase_if(found, [&](const std::string& other) { return other != path && contains(own, other); });
    }
    append(paths, found.empty() ? Names{pattern} : found);
  }
  sort_unique(paths);
  return paths;
}

std::optional<Landscape> read_survey(Build& build, const Declared<LandscapeSpec>& declared, Asset& asset) {
  const LandscapeSpec& spec = declared.spec;
  const WorldFrame world = world_frame(build.project).value_or(WorldFrame{});
  const Names paths = survey_files(build.project, spec);
  for (const std::string& path : paths) append(asset.sources, with_side_files(build.project, path));
  asset.source_patterns = spec.survey;
  const auto parts = locate_parts(build, declared.subject, world, paths);
  if (!parts) return std::nullopt;

  const double spacing_m = spec.spacing_m.value_or(1);
  const auto samples_over = [&](double length_m) { return ceil_int(length_m / spacing_m - 1e-9) + 1; };
  Landscape landscape{declared.name,
                      Layout::cut({samples_over(world.size_m.x), samples_over(world.size_m.y)}, spec.tile_size, true)};
  Layout& layout = landscape.layout;
  layout.spacing_m = spacing_m;
  layout.holds_metres = true;
  for (int number = 0; number < layout.grid.x * layout.grid.y; ++number) {
    const Cell cell{number % layout.grid.x, number / layout.grid.x};
    landscape.tiles.push_back(
        {{tile_id(declared.name + "/" + tile_suffix(cell)), declared.subject.where}, cell, paths.front()});
  }
  std::vector<Resampled> results(landscape.tiles.size());
  build.run_shared("Resampling terrain", results.size(),
                   [&](size_t i) { results[i] = survey_tile(build, spec, world, layout, *parts, landscape.tiles[i]); });

  SurveyCover cover{.fills_voids = spec.fill_m > 0};
  double sample_count = 0;
  for (size_t i = 0; i < results.size(); ++i) {
    const auto& [heights, void_count] = results[i];
    Tile& tile = landscape.tiles[i];
    const Box bounds = overlap_of(layout.tile_bounds(tile.cell), layout.bounds());
    sample_count += ((bounds.high.x - bounds.low.x) / spacing_m + 1) * ((bounds.high.y - bounds.low.y) / spacing_m + 1);
    if (heights.fault) {
      build.verdict.judge(tile.subject, *heights.fault);
      continue;
    }
    tile.source = heights.parts.front().stored;
    tile.mean_z = heights.parts.front().mean_m;
    landscape.extremes = {std::min(landscape.extremes.lowest_m, heights.extremes.lowest_m),
                          std::max(landscape.extremes.highest_m, heights.extremes.highest_m)};
    cover.void_share += static_cast<double>(void_count);
    if (void_count > 0) cover.void_area.add(bounds);
  }
  cover.void_share /= sample_count;
  if (!cover.void_area.empty()) layout.void_sample = 0;
  build.verdict.judge(declared.subject, cover);
  return landscape;
}

void adopt_survey(NewProject& project) {
  const Project& known = project.build.project;
  const auto& [world, where] = known.contents.get<WorldSection>();
  if (!world || !where.file.empty()) return;
  project.add_entry("world", "centre", fmt::format(" [{}, {}]\n", world->longitude_deg, world->latitude_deg));
  project.add_entry("world", "size", fmt::format(" [{}, {}]\n", world->size_m.x, world->size_m.y));
  Names quoted;
  for (const std::string& path : list_content(known, {"."}).files) {
    if (!contains(Names{".tif", ".tiff", ".hgt", ".asc", ".img", ".dem", ".bil", ".flt", ".dt0", ".dt1", ".dt2", ".zip",
                        ".gz"},
                  extension_of(path)))
      continue;
    if (lower_case(path).ends_with(".osm.gz")) continue;
    StepContext unrecorded(project.build.engine);
    const LocatedFile file = locate_file(project.build, *world, path, unrecorded);
    const auto is_in_world = [](const LocatedRaster& raster) { return raster.area.has_value(); };
    for (const std::string& own : file.fault ? Names{} : with_side_files(known, path)) project.take(own, own);
    if (std::any_of(file.rasters.begin(), file.rasters.end(), is_in_world)) {
      quoted.push_back(json_quoted(path));
    } else {
      project.remarks += printable(fmt::format("{} is not in the survey: {}.", path,
                                               file.fault ? file.fault->detail : "it lies outside the world")) +
                         "\n";
    }
  }
  if (quoted.empty()) return;
  project.add_entry("landscapes", "land",
                    fmt::format("\n    survey: [{}]\n    spacing: 2\n    fill_voids: true\n", joined(quoted, ", ")));
  project.count(quoted.size(), "survey file");
}

}  // namespace bakewell
