#include "kinds/bake/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "assets/build.h"
#include "assets/files_in_use.h"
#include "assets/program_reads.h"
#include "core/encoding.h"
#include "core/json.h"
#include "engine/output_index.h"
#include "geometry/survey/region.h"
#include "kinds/bake/facts.h"
#include "kinds/bake/map_ground.h"
#include "kinds/bake/stamps.h"
#include "kinds/route/build.h"
#include "kinds/route/facts.h"
#include "os/listing.h"
#include "os/real_files.h"
#include "os/run_program.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

constexpr StepKind survey_step{"survey", 1};
constexpr StepKind run_step{"run", 3, true};
constexpr double most_samples = 3e8;
constexpr size_t output_bytes_shown = 2000;

struct Surveyed {
  Hash heights;
  std::vector<Read> cells;
  AssetIds owners;
};

struct Ran {
  std::string failure;
  std::string output;
  std::vector<OutputFile> files;
};

Region region_of(const BakeSpec& spec, const Terrain& terrain, const std::vector<Vec2>& corridor) {
  Region region{spec.region, corridor, spec.width_m / 2, infinity};
  for (const Vec2 point : corridor) region.box.add(Box::around(point, region.half_width_m));
  for (const Landscape& landscape : terrain.landscapes) {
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

/// A wide pattern takes these in, and the bake would then be its own input.
bool is_written_by_baking(const Project& project, const Declared<BakeSpec>& bake, const std::string& path) {
  const auto output = [&](const std::string& name) { return join_path(project.output, name); };
  return path.ends_with(".stamp") || is_within(path, output("bakes/" + bake.name)) ||
         path == output(receipt_path(bake.subject.asset)) || path == output(index_name);
}

/// The hashes of a bake's own files. Reports those that are missing or cannot be read.
std::vector<Read> read_files(Build& build, const Declared<BakeSpec>& bake, Asset& asset, bool& complete) {
  std::vector<Read> reads;
  Names patterns = bake.spec.inputs;
  append(patterns, bake.spec.files);
  if (!bake.spec.is_traced) append(patterns, files_named_in(build.project, bake.spec.run));
  const auto ground_files = files_of_map_ground(build, bake);
  complete = complete && ground_files;
  append(patterns, ground_files.value_or(Names{}));
  for (const std::string& pattern : patterns) {
    Names found = files_of_pattern(build.project.root, pattern);
    std::erase_if(found, [&](const std::string& path) { return is_written_by_baking(build.project, bake, path); });
    if (found.empty()) build.verdict.judge(bake.subject, SourceFault{SourceFault::Kind::missing, pattern});
    complete = complete && !found.empty();
    for (const std::string& path : found) {
      const Hash hash = build.engine.file_hashes().of_source(path);
      reads.push_back({file_read(path), hash});
      if (hash != Hash{} && hash != FileHashes::unreadable()) continue;
      std::optional<SourceFault> fault;
      StepContext(build.engine).read_source(path, fault);
      build.verdict.judge(bake.subject,
                          fault.value_or(SourceFault{.path = path, .detail = "it changed as it was read"}));
      complete = false;
    }
    append(asset.sources, found);
  }
  return reads;
}

Ran collect_files(const Project& project, const Declared<BakeSpec>& bake, const std::string& out, StepContext& step) {
  Ran ran;
  for (const std::string& path : list_files(out, "", [](const std::string&) { return true; })) {
    const auto refusal = [&](const std::string& cause) {
      return Ran{fmt::format("wrote '{}', which cannot be published: {}", path, cause)};
    };
    if (const auto fault = name_fault(path)) return refusal(*fault);
    try {
      const auto bytes = read_file(join_path(out, path));
      if (!bytes) return refusal("it is a link that leads nowhere");
      // The program need not have read what it linked to.
      if (const std::string real = real_path(join_path(out, path)); !is_within(real, real_path(folder_of(out))))
        step.saw(file_read(relative_path(real, real_path(project.root))), hash_bytes(*bytes));
      ran.files.push_back({join_path("bakes/" + bake.name, path_to_utf8(path)), step.store(*bytes)});
    } catch (const FormatError& error) {
      step.mark_failed();
      return refusal(error.what());
    }
  }
  return ran;
}

Ran run_bake(Build& build, const Declared<BakeSpec>& bake, const Region& region, const Hash& heights,
             StepContext& step) {
  // A new name each time, as the children of a program whose build was killed may still be writing.
  const std::string work = build.engine.scratch_folder() + "/" + unique_token();
  make_folders(work + "/out");
  write_file(work + "/heights.tif",
             encode_floats(build, "heights.tif", build.engine.blobs().get(heights), region.columns()));
  write_file(work + "/heights.json",
             json_text({{"version", 1},
                        {"origin", {region.box.low.x, region.box.low.y}},
                        {"spacing", region.spacing_m},
                        {"size", {region.columns(), region.rows()}},
                        {"region", {region.box.low.x, region.box.low.y, region.box.high.x, region.box.high.y}}}));
  Names command = bake.spec.run;
  const std::string heights_path = work + "/heights.tif";
  const std::string out = work + "/out";
  for (std::string& word : command) word = replace_all(replace_all(word, "{heights}", heights_path), "{out}", out);
  const auto is_own_output = [&](const std::string& path) { return is_written_by_baking(build.project, bake, path); };
  const ProgramRun run =
      run_project_program(build, {command, bake.spec.timeout_s.value_or(build.project.rules.program_limit_s), "",
                                  bake.spec.is_traced, is_own_output});
  const ProgramResult& result = run.result;
  depend_on_program_reads(step, run.reads);
  if (!run.can_be_cached) step.mark_failed();
  Ran ran;
  if (result.failure.empty()) {
    ran = collect_files(build.project, bake, out, step);
    if (!ran.failure.empty()) ran.failure.insert(0, command.front() + " ");
  } else {
    // It may have failed for a reason that Bakewell cannot see, so it gets another chance next time.
    step.mark_failed();
    const std::string all = result.output + result.errors;
    ran = {fmt::format("{} {}", command.front(), result.failure),
           std::string(trimmed(all.substr(all.size() - std::min(all.size(), output_bytes_shown))))};
  }
  remove_tree(work);
  return ran;
}

void check_stamp(Build& build, const Declared<BakeSpec>& bake, const std::vector<Read>& reads, Asset& asset) {
  asset.has_outputs = false;
  if (const auto staleness = compare_with_stamp(build.project, build.world(), bake, reads))
    build.verdict.judge(bake.subject, *staleness);
}

/// Where its program has not run, the files that it read when it was published are the best guess.
void add_files_from_receipt(const Build& build, Asset& asset) {
  const auto receipt = read_receipt(join_path(build.project.root, build.project.output), asset.subject.asset);
  for (const Read& read : receipt ? receipt->reads : std::vector<Read>{}) {
    if (read.id.is(file_read)) asset.source_patterns.push_back(read.id.name());
  }
}

void add_files_read(const Build& build, const std::vector<Read>& step_reads, Asset& asset) {
  const std::set<std::string> listed_files(asset.sources.begin(), asset.sources.end());
  for (const Read& read : project_files_among(build.project, program_reads_behind(build, step_reads))) {
    if (listed_files.contains(read.id.name())) continue;
    asset.product.value().reads.push_back(read);
    asset.source_patterns.push_back(read.id.name());
  }
}

/// Nothing where it is neither cached nor to be run.
std::optional<Computed<Ran>> result_of_program(Build& build, const Declared<BakeSpec>& bake, const Region& region,
                                               const Hash& heights, const std::vector<Read>& reads) {
  if (build.goal == Goal::check) return std::nullopt;
  const AssetId& id = bake.subject.asset;
  const Hash settings = hash_values(bake.spec.run, bake.spec.is_traced, region, reads);
  if (!build.runs_programs) {
    auto cached = build.engine.find<Ran>(id, run_step, settings);
    if (cached) return cached;
    build.verdict.hold(id);
    build.engine.skip(id, run_step);
    return std::nullopt;
  }
  return build.engine.try_run(id, run_step, settings, [&](StepContext& step) {
    Ran result = run_bake(build, bake, region, heights, step);
    // An input that was saved while it ran may or may not have been read.
    const auto moved = [&](const Read& read) {
      return read.id.is(file_read) && build.engine.current_hash(read.id) != read.hash;
    };
    if (std::any_of(reads.begin(), reads.end(), moved)) step.mark_failed();
    return result;
  });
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
  const auto surveyed = build.engine.run(id, survey_step, hash_values(region), [&](StepContext& step) {
    step.expect_memory(int64_t{region.columns()} * region.rows() * 3 * int64_t{sizeof(float)});
    const std::vector<int> starts = band_starts(region);
    std::vector<RegionHeights> bands(starts.size() - 1);
    step.in_parts(bands.size(), [&](size_t band, StepContext& part) {
      RecordedSurvey survey(build.world(), part);
      bands[band] = survey_band(region, starts[band], starts[band + 1], survey);
    });
    const RegionHeights heights = join_bands(bands);
    return Surveyed{step.store(bytes_of(heights.z)), heights.cells, heights.owners};
  });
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
  if (const auto* route = build.project.find<RouteSpec>(bake.along_route))
    return ground_around(route_places(build, *route), bake.width_m / 2);
  Box land;
  for (const Landscape& landscape : build.world().terrain.landscapes)
    land.add(landscape.layout.bounds().grown(road_cell_m));
  return {overlap_of(bake.region.grown(road_cell_m), land)};
}

}  // namespace bakewell
