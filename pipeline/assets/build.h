#pragma once

#include <any>
#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "assets/asset.h"
#include "assets/workers.h"
#include "diagnostics/verdict.h"
#include "engine/engine.h"
#include "engine/shard.h"
#include "engine/task_graph.h"
#include "manifest/project.h"

namespace bakewell {

class World;

enum class Goal { build, check, dry_run, verify };

/// What every task of one run shares.
class Build {
 public:
  Build(const Project& of_project, Goal for_goal, Progress report_progress, EngineSetup setup, Shard as_shard);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;
  ~Build();

  /// As `run_each`, for work that every shard needs all of.
  void run_shared(const std::string& phase, size_t count, const std::function<void(size_t)>& work) const;

  // A task may look only at the assets of tasks that it follows.

  /// Replaces any of the same id.
  void add(Asset asset);
  /// To an asset that is there. Only once the graph has run.
  void add_needs(const AssetId& id, const AssetIds& needs) { append(assets_.at(id).needs, needs); }
  /// Null if there is none.
  const Asset* find(const AssetId& id) const;
  /// Where a finding about it belongs: at pipeline.yaml, if the project no longer has it.
  Subject subject_of(const AssetId& id) const;
  /// Null unless that asset was built far enough to have them.
  template <class Facts>
  const Facts* facts_of(const AssetId& id) const {
    const Asset* asset = find(id);
    return asset == nullptr ? nullptr : std::any_cast<Facts>(&asset->facts);
  }
  /// Whether an asset has a product, no error, and all that it needs.
  bool is_publishable(const AssetId& id) const;

  /// Whether its outputs are to stay as they are, for want of a verdict on it or on what it needs. Only once the graph
  /// has run.
  bool is_held(const AssetId& id) const;
  /// Of a file that no asset uses, once the graph has run. Returns false if it has been reported already, by any path.
  bool note_reported(const std::string& path);

  World& world() const { return *world_; }

  /// Only once the graph has run.
  const std::map<AssetId, Asset>& assets() const { return assets_; }

  /// Runs the rules on an asset's facts, and keeps those for other assets and for reports.
  template <class Facts>
  void emit(Asset& asset, Facts facts) {
    verdict.judge(asset.subject, facts);
    asset.facts = std::move(facts);
  }

  const Project& project;
  const Goal goal;
  const Progress progress;
  const Shard shard;
  Engine engine;
  Verdict verdict;

  bool has_world = false;         ///< Whether this run reads the terrain and settles the roads.
  bool has_all_declared = false;  ///< Whether it builds every declaration.
  bool runs_programs = true;      ///< Those that the project names.
  std::atomic<bool> has_untraced_program = false;
  std::atomic<bool> has_outrun_program = false;  ///< A file was saved after a program had read it.
  /// By check, the paths that its program was last seen to read, list or look for.
  std::map<std::string, std::set<std::string>> seen_by_checks;
  /// Whether a project that lies in or beside this one is made from the file at a whole path. It may have to load them.
  std::function<bool(const std::string&)> is_used_by_another_project = [](const std::string&) { return false; };
  Names files_in_unread_formats;  ///< Among the content, in a run of the whole project.
  TypeMap shared;                 ///< What the tasks of one kind share.
  TaskGraph graph;

 private:
  std::unique_ptr<World> world_;  // By pointer, so that the kinds that have no use for it compile without it.
  mutable std::mutex mutex_;
  std::map<AssetId, Asset> assets_;
  std::set<std::string> reported_files_;
};

}  // namespace bakewell
