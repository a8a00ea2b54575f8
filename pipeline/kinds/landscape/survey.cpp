#include "kinds/landscape/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/errors.h"
#include "core/json.h"
#include "formats/survey_names.h"
#include "geometry/terrain/tiles.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/facts.h"
#include "kinds/landscape/resampling.h"
#include "kinds/landscape/survey_parts.h"
#include "os/listing.h"
#include "sources/content_files.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

std::vector<SurveyConflict> conflicts_of(const std::vector<Resampled>& tiles, const std::vector<SurveyPart>& parts) {
  // Fewer say nothing of the rasters, as where two touch at a corner.
  constexpr int64_t fewest_disagreements = 10;
  std::map<std::tuple<int, int, bool>, SurveyOverlap> sums;
  for (const Resampled& tile : tiles) {
    for (const SurveyOverlap& overlap : tile.overlaps) {
      SurveyOverlap& sum = sums[{overlap.under, overlap.over, overlap.is_seam}];
      if (sum.disagreements == 0) sum.at = overlap.at;
      sum.tolerance_m = overlap.tolerance_m;
      sum.samples += overlap.samples;
      sum.disagreements += overlap.disagreements;
      sum.sum_of_disagreements_m += overlap.sum_of_disagreements_m;
    }
  }
  std::vector<SurveyConflict> conflicts;
  for (const auto& [pair, sum] : sums) {
    const auto [lower, upper, is_seam] = pair;
    if (sum.disagreements < fewest_disagreements) continue;
    // Common ground says more than an edge.
    const auto common = sums.find({lower, upper, false});
    if (is_seam && common != sums.end() && common->second.samples >= fewest_disagreements) continue;
    const SurveyPart& under = parts[lower];
    const SurveyPart& over = parts[upper];
    const auto count = static_cast<double>(sum.disagreements);
    conflicts.push_back({under.name(), over.name(), over.coarseness() < under.coarseness(),
                         count / static_cast<double>(sum.samples), sum.sum_of_disagreements_m / count, sum.at,
                         sum.tolerance_m, is_seam});
  }
  return conflicts;
}

std::string why_left_out(const LocatedFile& file) {
  if (file.fault) return file.fault->detail;
  const auto holds_heights = [](const LocatedRaster& raster) { return raster.holds_heights; };
  return std::any_of(file.rasters.begin(), file.rasters.end(), holds_heights)
             ? "it lies outside the world"
             : "it is named as a download's masks and counts are";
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

std::optional<TiledLandscape> read_survey(Build& build, const Declared<LandscapeSpec>& declared, Asset& asset) {
  const LandscapeSpec& spec = declared.spec;
  const WorldFrame world = world_frame(build.project()).value_or(WorldFrame{});
  const Names paths = survey_files(build.project(), spec);
  for (const std::string& path : paths) append(asset.sources, with_side_files(build.project(), path));
  asset.source_patterns = spec.survey;
  const auto parts = locate_parts(build, declared, world, paths);
  if (!parts) return std::nullopt;

  const double spacing_m = spec.spacing_m.value_or(1);
  const auto samples_over = [&](double length_m) { return ceil_int(length_m / spacing_m - 1e-9) + 1; };
  TiledLandscape landscape{
      {declared.name, Layout::cut({samples_over(world.size_m.x), samples_over(world.size_m.y)}, spec.tile_size, true)}};
  Layout& layout = landscape.layout;
  layout.spacing_m = spacing_m;
  layout.holds_metres = true;
  for (int number = 0; number < layout.grid.x * layout.grid.y; ++number) {
    const Cell cell{number % layout.grid.x, number / layout.grid.x};
    landscape.tiles.push_back(
        {{tile_id(declared.name + "/" + tile_suffix(cell)), declared.subject.where}, cell, paths.front()});
  }
  const std::vector<Resampled> results = resample_tiles(build, declared, world, *parts, landscape);
  SurveyCover cover{.fills_voids = spec.fill_m > 0};
  double sample_count = 0;
  for (size_t i = 0; i < results.size(); ++i) {
    const auto& [heights, void_count, overlaps] = results[i];
    Tile& tile = landscape.tiles[i];
    const Box bounds = overlap_of(layout.tile_bounds(tile.cell), layout.bounds());
    sample_count += ((bounds.high.x - bounds.low.x) / spacing_m + 1) * ((bounds.high.y - bounds.low.y) / spacing_m + 1);
    if (heights.fault) {
      build.diagnostics.validate(tile.subject, *heights.fault);
      continue;
    }
    tile.source = heights.parts.front().blob;
    tile.mean_z = heights.parts.front().mean_m;
    landscape.extremes = {std::min(landscape.extremes.lowest_m, heights.extremes.lowest_m),
                          std::max(landscape.extremes.highest_m, heights.extremes.highest_m)};
    cover.void_share += static_cast<double>(void_count);
    if (void_count > 0) cover.void_area.add(bounds);
  }
  cover.void_share /= sample_count;
  if (!cover.void_area.empty()) layout.void_sample = 0;
  build.diagnostics.validate(declared.subject, cover);
  for (const SurveyConflict& conflict : conflicts_of(results, *parts))
    build.diagnostics.validate(declared.subject, conflict);
  return landscape;
}

void adopt_survey(NewProject& project) {
  const Project& known = project.build.project();
  const auto& [world, where] = known.contents.get<WorldSection>();
  if (!world || !where.file.empty()) return;
  project.add_entry("world", "centre", fmt::format(" [{}, {}]\n", world->longitude_deg, world->latitude_deg));
  project.add_entry("world", "size", fmt::format(" [{}, {}]\n", world->size_m.x, world->size_m.y));
  Names quoted;
  for (const std::string& path : list_content(known, {"."}).files) {
    if (!is_raster_file(path) && !contains(Names{".zip", ".gz"}, extension_of(path))) continue;
    if (lower_case(path).ends_with(".osm.gz")) continue;
    StepContext unrecorded(project.build.engine);
    const LocatedFile file = locate_file(unrecorded, *world, path);
    const auto is_in_world = [](const LocatedRaster& raster) { return raster.area.has_value(); };
    for (const std::string& own : file.fault ? Names{} : with_side_files(known, path)) project.take(own, own);
    if (std::any_of(file.rasters.begin(), file.rasters.end(), is_in_world)) {
      quoted.push_back(json_quoted(path));
    } else {
      project.remarks += printable(fmt::format("{} is not in the survey: {}.", path, why_left_out(file))) + "\n";
    }
  }
  if (quoted.empty()) return;
  project.add_entry("landscapes", "land",
                    fmt::format("\n    survey: [{}]\n    spacing: 2\n    fill_voids: true\n", joined(quoted, ", ")));
  project.count(quoted.size(), "survey file");
}

}  // namespace bakewell
