#pragma once

#include <any>
#include <atomic>
#include <cassert>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <type_traits>
#include <unordered_map>

#include "assets/asset.h"
#include "assets/asset_table.h"
#include "assets/unit.h"
#include "diagnostics/diagnostics.h"
#include "engine/engine.h"
#include "engine/shard.h"
#include "engine/task_graph.h"
#include "manifest/project.h"

namespace bakewell {

class World;

enum class Goal { build, check, dry_run, verify };

/// Loads the manifests and expands their wildcards.
inline constexpr UnitKind project_unit{"project"};

struct BuildSetup {
  Goal goal = Goal::check;
  Progress progress;
  Shard shard;
  bool accepts_all = false;  ///< Every finding that a baseline could accept.
  EngineSetup engine;
  /// It is called at most once, and only if something asks for the project. What it gives must outlive the build.
  std::function<const Project&(Build&)> load_project;
};

/// Among a project's `contents`, where a kept graph's project unit loads it. A kind may then ask for kept units of the
/// first rank as it reads the project, which is loaded again only if their values differ.
struct LoadingRun {
  Build* build = nullptr;
};

/// What every unit of one run works through. Whatever a unit learns here or from `os/` becomes one of its edges in the
/// graph, but for the settings and the constants of the run, for which the whole graph is dropped if they change.
class Build {
 public:
  Build(const ProjectSettings& of_settings, BuildSetup setup);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;
  ~Build();

  /// A unit that asks for it runs again when any manifest, package or wildcard's folder changes, and the run must then
  /// load them all. So a unit that is to cost little takes what it needs from its `Declaration` or a `KeptUnit`.
  const Project& project() const;
  World& world() const { return *world_; }

  template <class Value, class Key>
  const Value& get(const SharedUnit<Value, Key>& unit, const std::type_identity_t<Key>& key) {
    const std::string key_bytes = to_bytes(key);
    Graph::depend_on(unit, key_bytes);
    return *static_cast<const Value*>(once(unit, key_bytes, [&] {
      std::shared_ptr<const void> value;
      graph.run_shared(unit, key_bytes, [&] { value = std::make_shared<const Value>(unit.function(*this, key)); });
      return value;
    }));
  }
  template <class Value, class Key>
  const Value& get(const KeptUnit<Value, Key>& unit, const std::type_identity_t<Key>& key) {
    const std::string key_bytes = to_bytes(key);
    Graph::depend_on_value(unit, key_bytes);
    return *static_cast<const Value*>(once(unit, key_bytes, [&]() -> std::shared_ptr<const void> {
      const auto compute = [&](const std::string& bytes) { return unit.compute(*this, bytes); };
      return std::make_shared<const Value>(from_bytes<Value>(graph.value_of(unit, key_bytes, compute)));
    }));
  }

  /// As `run_each`, for work that every shard needs all of.
  void run_shared(const std::string& phase, size_t count, const std::function<void(size_t)>& work) const;

  /// Runs those units as one batch of work that every shard needs all of.
  void run_batch(const UnitKind& kind, const std::string& phase, const Names& keys, const Graph::Work& work);
  /// The same for all that are stale.
  void update(const UnitKind& kind, const std::string& phase, const Graph::Work& work) {
    run_batch(kind, phase, graph.stale_keys(kind), work);
  }

  /// As an asset of the unit that is running.
  void add(Asset made);
  bool has_made(const AssetId& id) const { return table_.find_in_memory(id) != nullptr; }
  /// Null if there is none. A task may look only at the world's assets, and at those of tasks that it follows.
  const Asset* find(const AssetId& id) const;
  /// Only once the tasks are over.
  const AssetList& assets() const { return table_.list(); }
  /// Where a finding about it belongs: at pipeline.yaml, if the project no longer has it.
  Subject subject_of(const AssetId& id) const;
  /// Null unless that asset was built far enough to have them. Only for a task that follows it, or where the graph is
  /// not kept, as facts are never stored.
  template <class Facts>
  const Facts* facts_of(const AssetId& id) const {
    assert(UnitRun::is_making_assets() || !graph.is_kept());
    const Asset* asset = find(id);
    return asset == nullptr ? nullptr : std::any_cast<Facts>(&asset->facts);
  }
  /// Runs the rules on an asset's facts, and keeps those for other assets and for reports.
  template <class Facts>
  void emit(Asset& asset, Facts facts) {
    diagnostics.validate(asset.subject, facts);
    asset.facts = std::move(facts);
  }

  /// Whether an asset has a product, no error, and all that it needs.
  bool is_sound(const AssetId& id) const;
  /// And, if it only serves others, whether one of those is sound too.
  bool is_publishable(const AssetId& id) const;
  /// Whether its outputs are to stay as they are, for want of a verdict on it or on what it needs. Only once the tasks
  /// are over.
  bool is_held(const AssetId& id) const;
  /// Those that need an asset which others may find, as a mesh finds its textures. Only once the tasks are over.
  AssetIds users_of(const AssetId& id) const;

  /// For `AssetKind::conclude`: a file that no asset uses has been accounted for, so it is no stray.
  void note_reported(const std::string& path);
  bool is_reported(const std::string& path) const;

  const ProjectSettings& settings;
  const Goal goal;
  const Progress progress;
  const Shard shard;
  Engine engine;
  Graph& graph;
  Diagnostics diagnostics;
  TaskGraph tasks;

  // The driver sets these before any task runs.
  bool is_whole = true;          ///< Whether this run validates the whole project, whatever it is to report on.
  bool has_world = true;         ///< Whether this run covers the terrain and the roads.
  bool has_all_declared = true;  ///< Whether it covers every declaration.
  bool runs_programs = true;     ///< Those that the project names.
  bool is_for_page = false;      ///< It is a check that also says what the page is to show.
  /// It is called in the unit that has made the asset.
  std::function<void(const Asset&)> on_asset_made;

  /// Whether a project that lies in or beside this one is made from the file at a whole path. It may have to load them.
  std::function<bool(const std::string&)> is_used_by_another_project;

  std::atomic<bool> has_untraced_program = false;
  std::atomic<bool> has_outrun_program = false;  ///< A file was saved after a program had read it.

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const void> value;
  };

  /// Those who ask for the same value meanwhile wait.
  const void* once(const UnitKind& kind, const std::string& key,
                   const std::function<std::shared_ptr<const void>()>& make);
  bool is_rejected(const AssetId& id) const;
  /// As `is_held`, whatever the assets that it serves.
  bool awaits_verdict(const AssetId& id) const;

  std::function<const Project&()> load_project_;
  mutable std::mutex project_mutex_;
  mutable std::atomic<const Project*> project_ = nullptr;

  std::unique_ptr<World> world_;  // By pointer, so that the kinds that have no use for it compile without it.

  AssetTable table_;
  std::mutex mutex_;
  std::unordered_map<NodeId, Slot, NodeId::Hasher> slots_;
};

}  // namespace bakewell
