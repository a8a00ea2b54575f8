#include "steps/build.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/png_writer.h"
#include "formats/worker_messages.h"
#include "geometry/meshes/simplifier.h"
#include "geometry/roads/polygons.h"
#include "os/clock.h"

namespace bakewell {

Build::Build(const Project& of_project, Goal for_goal, Progress report_progress, EngineSetup setup, Shard as_shard)
    : project(of_project),
      goal(for_goal),
      progress(std::move(report_progress)),
      shard(as_shard),
      engine(std::move(setup)),
      verdict(project.rules, today()),
      image_workers(program_folder() + "/bakewell-image-worker", project.rules.limits.import_s),
      model_workers(program_folder() + "/bakewell-model-worker", project.rules.limits.import_s) {}

void Build::run_shared(const std::string& phase, size_t count, const std::function<void(size_t)>& work) const {
  const std::vector<size_t> order = shard.own_part_first(count);
  run_each(phase, progress, count, [&](size_t turn) { work(order[turn]); });
}

void Build::add(Asset asset) {
  if (asset.product) asset.product->asset = asset.subject.asset;
  const std::lock_guard lock(mutex_);
  const std::string id = asset.subject.asset;
  assets[id] = std::move(asset);
}

bool Build::knows(const std::string& id) {
  const std::lock_guard lock(mutex_);
  return assets.contains(id);
}

bool Build::is_publishable(const std::string& id) const {
  const auto found = assets.find(id);
  if (found == assets.end() || !found->second.product || verdict.rejects(id)) return false;
  return std::all_of(found->second.needs.begin(), found->second.needs.end(),
                     [&](const std::string& other) { return is_publishable(other); });
}

std::string encode_floats(Build& build, const std::string& name, std::string floats, int width) {
  StepContext unrecorded(build.engine);
  auto reply =
      ask<ImageReply>(build.image_workers,
                      ImageRequest{ImageRequest::Task::encode_floats, name, std::move(floats), 0, width}, unrecorded);
  if (!reply.error.empty()) throw MachineError("cannot write " + name + ": " + reply.error);
  return std::move(reply.bytes);
}

std::string library_versions() {
  return fmt::format("{}, GEOS {}, libdeflate {}, meshoptimizer {}{}", BAKEWELL_LIBRARY_VERSIONS,
                     split(geos_version(), '-').front(), deflate_version(), Simplifier::library_version(),
                     Simplifier::weighs_attributes() ? "" : " (simplification ignores attributes)");
}

}  // namespace bakewell
