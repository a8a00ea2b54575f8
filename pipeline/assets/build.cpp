#include "assets/build.h"

#include <algorithm>

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/real_files.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// By the asset that is needed.
constexpr Index<AssetId> users_index{"users"};
/// By real path.
constexpr Index<bool> reported_index{"reported files"};

bool is_part_of_world(const AssetId& id) {
  const IdTraits* traits = traits_of(id);
  return traits != nullptr && traits->is_part_of_world;
}

}  // namespace

Build::Build(const ProjectSettings& of_settings, BuildSetup setup)
    : settings(of_settings),
      goal(setup.goal),
      progress(std::move(setup.progress)),
      shard(setup.shard),
      engine(std::move(setup.engine)),
      graph(engine.graph()),
      diagnostics(settings.rules, graph, setup.accepts_all),
      load_project_([this, load = std::move(setup.load_project)]() -> const Project& { return load(*this); }),
      world_(std::make_unique<World>(engine, settings.rules.standards.get<RoadStandards>())),
      table_(graph) {}

Build::~Build() = default;

const Project& Build::project() const {
  Graph::depend_on(project_unit);
  if (const Project* loaded = project_) return *loaded;
  const std::lock_guard lock(project_mutex_);
  if (project_ == nullptr) graph.run(project_unit, "", [&] { project_ = &load_project_(); });
  return *project_;
}

const void* Build::once(const UnitKind& kind, const std::string& key,
                        const std::function<std::shared_ptr<const void>()>& make) {
  std::unique_lock all(mutex_);
  Slot& slot = slots_[NodeId::of(kind.name, key)];
  all.unlock();
  const std::lock_guard own(slot.mutex);
  if (!slot.value) slot.value = make();
  return slot.value.get();
}

void Build::run_shared(const std::string& phase, size_t count, const std::function<void(size_t)>& work) const {
  const std::vector<size_t> order = shard.own_part_first(count);
  run_each(phase, progress, count, [&](size_t turn) { work(order[turn]); });
}

void Build::run_batch(const UnitKind& kind, const std::string& phase, const Names& keys, const Graph::Work& work) {
  if (keys.empty()) return;
  run_shared(phase, keys.size(), [&](size_t i) { graph.run(kind, keys[i], [&] { work(keys[i]); }); });
  graph.settle();
}

const Asset* Build::find(const AssetId& id) const {
  return UnitRun::is_making_assets() && !is_part_of_world(id) ? table_.find_in_memory(id) : table_.find(id);
}

bool Build::is_rejected(const AssetId& id) const {
  return UnitRun::is_making_assets() && is_part_of_world(id) ? diagnostics.was_rejected_in_making(id)
                                                             : diagnostics.rejects(id);
}

void Build::add(Asset made) {
  const Asset& asset = table_.keep_in_memory(std::move(made));
  table_.put(asset);
  for (const AssetId& needed : asset.needs) {
    if (traits_of(needed)->is_found_by_others) graph.put(users_index, needed.text(), asset.subject.asset);
  }
  on_asset_made(asset);
}

AssetIds Build::users_of(const AssetId& id) const { return graph.entries(users_index, id.text()); }

void Build::note_reported(const std::string& path) {
  graph.put(reported_index, real_path(join_path(settings.root, path)), true);
}

bool Build::is_reported(const std::string& path) const {
  return graph.has(reported_index, real_path(join_path(settings.root, path)));
}

Subject Build::subject_of(const AssetId& id) const {
  const Asset* asset = find(id);
  return asset != nullptr ? asset->subject : Subject{id, {project_file}};
}

bool Build::is_sound(const AssetId& id) const {
  const Asset* asset = find(id);
  if (asset == nullptr || !asset->product || is_rejected(id)) return false;
  return std::all_of(asset->needs.begin(), asset->needs.end(), [&](const AssetId& other) { return is_sound(other); });
}

bool Build::is_publishable(const AssetId& id) const {
  if (!is_sound(id)) return false;
  if (!find(id)->serves_others) return true;
  const AssetIds users = users_of(id);
  return std::any_of(users.begin(), users.end(), [&](const AssetId& user) { return is_sound(user); });
}

bool Build::awaits_verdict(const AssetId& id) const {
  if (diagnostics.rejects(id)) return false;
  if (diagnostics.holds(id)) return true;
  if (!is_sound(id)) return false;
  const AssetIds& needs = find(id)->needs;
  return std::any_of(needs.begin(), needs.end(), [&](const AssetId& other) { return awaits_verdict(other); });
}

bool Build::is_held(const AssetId& id) const {
  if (!diagnostics.holds_any()) return false;
  const Asset* asset = find(id);
  if (asset == nullptr || !asset->serves_others) return awaits_verdict(id);
  AssetIds users = users_of(id);
  std::erase_if(users, [&](const AssetId& user) { return !is_sound(user); });
  return !users.empty() &&
         std::all_of(users.begin(), users.end(), [&](const AssetId& user) { return awaits_verdict(user); });
}

}  // namespace bakewell
