#include "kinds/bake/run_step.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/encoding.h"
#include "core/json.h"
#include "engine/output_index.h"
#include "os/listing.h"
#include "os/real_files.h"
#include "programs/program_reads.h"
#include "programs/workers.h"

namespace bakewell {
namespace {

constexpr size_t output_bytes_shown = 2000;

struct BakeJob {
  std::string name;
  Names command;
  bool is_traced = true;
  Region region;
  Hash heights;
  std::vector<Read> inputs;
  TimeLimit time_limit;
};

void write_heights(StepContext& step, const BakeJob& job, const std::string& folder) {
  const Region& region = job.region;
  write_file(folder + "/heights.tif", encode_floats(step, step.blobs().get(job.heights), region.columns()));
  write_file(folder + "/heights.json",
             json_text({{"version", 1},
                        {"origin", {region.box.low.x, region.box.low.y}},
                        {"spacing", region.spacing_m},
                        {"size", {region.columns(), region.rows()}},
                        {"region", {region.box.low.x, region.box.low.y, region.box.high.x, region.box.high.y}}}));
}

Ran collect_files(StepContext& step, const BakeJob& job, const std::string& out) {
  Ran ran;
  for (const std::string& path : list_files(out, "", [](const std::string&) { return true; })) {
    const auto refusal = [&](const std::string& cause) {
      return Ran{fmt::format("{} wrote '{}', which cannot be published: {}", job.command.front(), path, cause)};
    };
    if (const auto fault = name_fault(path)) return refusal(*fault);
    try {
      const auto bytes = read_file(join_path(out, path));
      if (!bytes) return refusal("it is a link that leads nowhere");
      // The program need not have read what it linked to.
      if (const std::string real = real_path(join_path(out, path)); !is_within(real, real_path(folder_of(out))))
        step.saw(file_read(relative_path(real, real_path(step.project_root()))), hash_bytes(*bytes));
      ran.files.push_back({join_path("bakes/" + job.name, path_to_utf8(path)), step.store(*bytes)});
    } catch (const FormatError& error) {
      step.mark_failed();
      return refusal(error.what());
    }
  }
  return ran;
}

Ran failure_of(const BakeJob& job, const ProgramResult& result) {
  const std::string all = result.output + result.errors;
  return {fmt::format("{} {}", job.command.front(), result.failure),
          std::string(trimmed(all.substr(all.size() - std::min(all.size(), output_bytes_shown))))};
}

Ran run_bake(StepContext& step, const BakeJob& job) {
  // A new name each time, as the children of a program whose build was killed may still be writing.
  const std::string work = step.scratch_folder() + "/" + unique_token();
  const std::string out = work + "/out";
  const std::string heights_path = work + "/heights.tif";
  make_folders(out);
  write_heights(step, job, work);
  Names command = job.command;
  for (std::string& word : command) word = replace_all(replace_all(word, "{heights}", heights_path), "{out}", out);
  const auto is_own_output = [&](const std::string& path, const std::string& output_folder) {
    return is_written_by_baking(output_folder, job.name, path);
  };
  const ProgramResult result =
      run_project_program(step, {command, job.time_limit.seconds, "", job.is_traced, is_own_output});
  // It may have failed for a reason that Bakewell cannot see, so it gets another chance next time.
  if (!result.failure.empty()) step.mark_failed();
  Ran ran = result.failure.empty() ? collect_files(step, job, out) : failure_of(job, result);
  // A virus scanner may still be reading what the program wrote.
  try_to_remove_tree(work);
  for (const Read& input : job.inputs) {
    // An input that was saved while it ran may or may not have been read.
    if (input.id.is(file_read) && step.depend_on(input.id) != input.hash) step.mark_failed();
  }
  return ran;
}

constexpr Step run_step({"run", 3, true}, run_bake);

}  // namespace

bool is_written_by_baking(const std::string& output_folder, const std::string& bake_name, const std::string& path) {
  const auto output = [&](const std::string& name) { return join_path(output_folder, name); };
  return path.ends_with(".stamp") || is_within(path, output("bakes/" + bake_name)) ||
         path == output(receipt_path(bake_id(bake_name))) || path == output(index_name);
}

std::optional<Computed<Ran>> result_of_program(Build& build, const Declared<BakeSpec>& bake, const Region& region,
                                               const Hash& heights, const std::vector<Read>& inputs) {
  if (build.goal == Goal::check) return std::nullopt;
  const AssetId& id = bake.subject.asset;
  const TimeLimit time_limit{bake.spec.timeout_s.value_or(build.settings.rules.program_limit_s)};
  const BakeJob job{bake.name, bake.spec.run, bake.spec.is_traced, region, heights, inputs, time_limit};
  if (build.runs_programs) return build.engine.try_run(id, run_step, job);
  auto cached = build.engine.find(id, run_step, job);
  if (cached) return cached;
  // A trusted run may yet cache its result.
  distrust_looks();
  build.diagnostics.hold(id);
  build.engine.skip(id, run_step);
  return std::nullopt;
}

}  // namespace bakewell
