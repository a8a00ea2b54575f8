#include "assets/build.h"

#include <algorithm>

#include "assets/program_reads.h"
#include "os/real_files.h"
#include "world/world.h"

namespace bakewell {

Build::Build(const Project& of_project, Goal for_goal, Progress report_progress, EngineSetup setup, Shard as_shard)
    : project(of_project),
      goal(for_goal),
      progress(std::move(report_progress)),
      shard(as_shard),
      engine(std::move(setup)),
      verdict(project.rules),
      world_(std::make_unique<World>(engine, project.rules.standards.get<RoadStandards>())) {
  lend_workers(engine, project.rules.import_limit_s);
  lend_programs(*this);
}

Build::~Build() = default;

void Build::run_shared(const std::string& phase, size_t count, const std::function<void(size_t)>& work) const {
  const std::vector<size_t> order = shard.own_part_first(count);
  run_each(phase, progress, count, [&](size_t turn) { work(order[turn]); });
}

void Build::add(Asset asset) {
  if (asset.product) asset.product->asset = asset.subject.asset;
  const std::lock_guard lock(mutex_);
  Asset& entry = assets_[asset.subject.asset];
  entry = std::move(asset);
}

const Asset* Build::find(const AssetId& id) const {
  const std::lock_guard lock(mutex_);
  const auto found = assets_.find(id);
  return found == assets_.end() ? nullptr : &found->second;
}

bool Build::note_reported(const std::string& path) {
  return reported_files_.insert(real_path(join_path(project.root, path))).second;
}

Subject Build::subject_of(const AssetId& id) const {
  const Asset* asset = find(id);
  return asset != nullptr ? asset->subject : Subject{id, {project_file}};
}

bool Build::is_publishable(const AssetId& id) const {
  const Asset* asset = find(id);
  if (asset == nullptr || !asset->product || verdict.rejects(id)) return false;
  return std::all_of(asset->needs.begin(), asset->needs.end(),
                     [&](const AssetId& other) { return is_publishable(other); });
}

bool Build::is_held(const AssetId& id) const {
  if (verdict.held().empty() || verdict.rejects(id)) return false;
  if (verdict.held().contains(id)) return true;
  const Asset* asset = find(id);
  return asset != nullptr && is_publishable(id) &&
         std::any_of(asset->needs.begin(), asset->needs.end(), [&](const AssetId& other) { return is_held(other); });
}

}  // namespace bakewell
