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

bool is_in_world_unit() {
  const UnitRun* unit = UnitRun::current();
  return unit != nullptr && std::string_view(unit->kind.name) == world_unit.name;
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

World& Build::world() const {
  if (!has_world || is_in_world_unit()) return *world_;
  Graph::depend_on(world_unit);
  if (is_world_finished_) return *world_;
  if (UnitRun::is_making_assets()) throw std::logic_error("a task that asks for the world must say that it reads it");
  make_world();
  return *world_;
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

void Build::add(Asset asset) {
  const Asset& kept = table_.keep_in_memory(std::move(asset));
  if (!is_in_world_unit()) return put_in_graph(kept);
  const std::lock_guard lock(mutex_);
  world_assets_.push_back(kept.subject.asset);
}

void Build::settle_world() {
  assert(is_in_world_unit());
  world_->index_pieces();
}

void Build::finish_world() {
  assert(is_in_world_unit());
  world_->index_surfaces();
  sort_unique(world_assets_);
  in_parallel_batches(world_assets_.size(), [&](size_t i) { put_in_graph(*table_.find_in_memory(world_assets_[i])); });
  is_world_finished_ = true;
}

void Build::put_in_graph(const Asset& asset) {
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
  if (asset == nullptr || !asset->product || diagnostics.rejects(id)) return false;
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
