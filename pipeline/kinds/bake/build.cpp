#include "kinds/bake/build.h"

#include <algorithm>
#include <cmath>

#include "assets/build.h"
#include "geometry/survey/region.h"
#include "kinds/bake/facts.h"
#include "kinds/bake/map_ground.h"
#include "kinds/bake/run_step.h"
#include "kinds/bake/stamps.h"
#include "kinds/route/build.h"
#include "kinds/route/facts.h"
#include "os/run_program.h"
#include "programs/program_reads.h"
#include "sources/files_in_use.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

constexpr double most_samples = 3e8;

struct Surveyed {
  Hash heights;
  std::vector<Read> cells;
  AssetIds owners;
};

Surveyed survey_region(StepContext& step, const Region& region) {
  step.expect_memory(int64_t{region.columns()} * region.rows() * 3 * int64_t{sizeof(float)});
  const std::vector<int> starts = band_starts(region);
  std::vector<RegionHeights> bands(starts.size() - 1);
  step.in_parts(bands.size(), [&](size_t band, StepContext& part) {
    RecordedSurvey survey(part);
    bands[band] = survey_band(region, starts[band], starts[band + 1], survey);
  });
  const RegionHeights heights = join_bands(bands);
  return {step.store(bytes_of(heights.z)), heights.cells, heights.owners};
}

constexpr Step survey_step({"survey", 1}, survey_region);

Region region_of(const BakeSpec& spec, const Terrain& terrain, const std::vector<Vec2>& corridor) {
  Region region{spec.region, corridor, spec.width_m / 2, infinity};
  for (const Vec2 point : corridor) region.box.add(Box::around(point, region.half_width_m));
  for (const Landscape& landscape : terrain.landscapes()) {
    if (landscape.layout.bounds().overlaps(region.box))
      region.spacing_m = std::min(region.spacing_m, landscape.layout.spacing_m);
  }
  if (region.spacing_m == infinity) region.spacing_m = 1;
  if (!corridor.empty())
    region.box.low =
        Vec2{std::floor(region.box.low.x / region.spacing_m), std::floor(region.box.low.y / region.spacing_m)} *
        region.spacing_m;
  return region;
}

/// The hashes of a bake's own files. Reports those that are missing or cannot be read.
std::vector<Read> read_files(Build& build, const Declared<BakeSpec>& bake, Asset& asset, bool& complete) {
  std::vector<Read> reads;
  Names patterns = bake.spec.inputs;
  append(patterns, bake.spec.files);
  if (!bake.spec.is_traced) append(patterns, files_named_in(build.settings, bake.spec.run));
  const auto ground_files = files_of_map_ground(build, bake);
  complete = complete && ground_files;
  append(patterns, ground_files.value_or(Names{}));
  for (const std::string& pattern : patterns) {
    Names found = files_of_pattern(build.settings.root, pattern);
    std::erase_if(
        found, [&](const std::string& path) { return is_written_by_baking(build.settings.output, bake.name, path); });
    if (found.empty()) build.diagnostics.validate(bake.subject, SourceFault{SourceFault::Kind::missing, pattern});
    complete = complete && !found.empty();
    for (const std::string& path : found) {
      const Hash hash = build.engine.file_hashes().of_source(path);
      reads.push_back({file_read(path), hash});
      if (hash != Hash{} && hash != FileHashes::unreadable()) continue;
      std::optional<SourceFault> fault;
      StepContext(build.engine).read_source(path, fault);
      build.diagnostics.validate(bake.subject,
                                 fault.value_or(SourceFault{.path = path, .detail = "it changed as it was read"}));
      complete = false;
    }
    append(asset.sources, found);
  }
  return reads;
}

void check_stamp(Build& build, const Declared<BakeSpec>& bake, const std::vector<Read>& reads, Asset& asset) {
  asset.has_outputs = false;
  if (const auto staleness = compare_with_stamp(build, bake, reads))
    build.diagnostics.validate(bake.subject, *staleness);
}

/// Where its program has not run, the files that it read when it was published are the best guess.
void add_files_from_receipt(const Build& build, Asset& asset) {
  const auto receipt = read_receipt(join_path(build.settings.root, build.settings.output), asset.subject.asset);
  for (const Read& read : receipt ? receipt->reads : std::vector<Read>{}) {
    if (read.id.is(file_read)) asset.source_patterns.push_back(read.id.name());
  }
}

void add_files_read(const Build& build, const std::vector<Read>& step_reads, Asset& asset) {
  const std::set<std::string> listed_files(asset.sources.begin(), asset.sources.end());
  for (const Read& read : project_files_among(build.project(), program_reads_behind(build, step_reads))) {
    if (listed_files.contains(read.id.name())) continue;
    asset.product.value().reads.push_back(read);
    asset.source_patterns.push_back(read.id.name());
  }
}

/// Empty unless its region follows a route that has a path.
std::vector<Vec2> corridor_of(const Build& build, const BakeSpec& bake) {
  const auto* route = bake.along_route.empty() ? nullptr : build.facts_of<RouteFacts>(route_id(bake.along_route));
  return route == nullptr ? std::vector<Vec2>{} : route->path;
}

}  // namespace

void build_bake(Build& build, const Declared<BakeSpec>& bake, Asset& asset) {
  const BakeSpec& spec = bake.spec;
  const AssetId& id = bake.subject.asset;
  const std::vector<Vec2> corridor = corridor_of(build, spec);
  bool complete = spec.along_route.empty() || !corridor.empty();
  std::vector<Read> reads = read_files(build, bake, asset, complete);
  if (!spec.has_region()) {
    if (!complete) return;
    asset.product = {.settings = hash_values(spec), .reads = reads};
    return check_stamp(build, bake, reads, asset);
  }
  const Region region = region_of(spec, build.world().terrain, corridor);
  if (complete && (region.box.high.x - region.box.low.x) * (region.box.high.y - region.box.low.y) >
                      most_samples * square(region.spacing_m)) {
    build.emit(asset, BakeFacts{"its region holds over 300 million samples, so it must be split"});
    complete = false;
  }
  if (!complete) return build.engine.skip(id, survey_step);
  const auto surveyed = build.engine.run(id, survey_step, region);
  asset.uses = surveyed.value.owners;
  append(reads, surveyed.value.cells);
  asset.product = {.bounds = region.box, .settings = hash_values(spec), .reads = reads};
  if (spec.run.empty()) return check_stamp(build, bake, reads, asset);

  const auto ran = result_of_program(build, bake, region, surveyed.value.heights, reads);
  if (!ran) return add_files_from_receipt(build, asset);
  asset.product->files = ran->value.files;
  add_files_read(build, ran->reads, asset);
  if (!ran->value.failure.empty()) asset.product.reset();
  build.emit(asset, BakeFacts{ran->value.failure, ran->value.output});
}

std::vector<Box> ground_under_bake(Build& build, const BakeSpec& bake) {
  if (!bake.has_region()) return {};
  if (const auto* route = build.project().find<RouteSpec>(bake.along_route))
    return ground_around(route_places(build, *route), bake.width_m / 2);
  Box land;
  for (const Landscape& landscape : build.world().terrain.landscapes())
    land.add(landscape.layout.bounds().grown(road_cell_m));
  return {overlap_of(bake.region.grown(road_cell_m), land)};
}

}  // namespace bakewell
