#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/publisher.h"
#include "engine/shard.h"
#include "engine/worker_pool.h"
#include "geometry/meshes/chain.h"
#include "project/project.h"
#include "validators/verdict.h"

namespace bakewell {

enum class Goal { build, check, dry_run, verify };

using Wanted = std::function<bool(const std::string& asset)>;

struct Asset {
  Subject subject;
  Names sources;  ///< Files, beside its manifest.
  Names needs;    ///< Assets without which it is not published.
  Names uses;     ///< Other assets that shape it.
  std::optional<Product> product;
  bool has_outputs = true;  ///< False for one that is only checked.
};

/// What every stage of one run shares.
class Build {
 public:
  Build(const Project& of_project, Goal for_goal, Progress report_progress, EngineSetup setup, Shard as_shard);

  /// As `run_each`, for work that every shard needs all of.
  void run_shared(const std::string& phase, size_t count, const std::function<void(size_t)>& work) const;

  /// Safe on any thread.
  void add(Asset asset);
  bool knows(const std::string& id);
  /// Whether an asset has a product, no error, and all that it needs. Not while assets are being added.
  bool is_publishable(const std::string& id) const;

  const Project& project;
  const Goal goal;
  const Progress progress;
  const Shard shard;
  Engine engine;
  Verdict verdict;
  WorkerPool image_workers;
  WorkerPool model_workers;
  std::map<std::string, Asset> assets;
  std::vector<std::optional<ChainFacts>> mesh_facts;  ///< For each of the project's meshes that was read.

 private:
  std::mutex mutex_;
};

/// Asks a worker. If that crashes or hangs, the reply holds the error and the step is marked as failed.
template <class Reply, class Request>
Reply ask(WorkerPool& workers, const Request& request, StepContext& step) {
  try {
    return from_bytes<Reply>(workers.ask(to_bytes(request)));
  } catch (const WorkerLost& lost) {
    step.mark_failed();
    return {std::string("the importer ") + lost.what()};
  }
}

/// An image file of one channel, in the format that `name` ends in. `floats` are its rows.
std::string encode_floats(Build& build, const std::string& name, std::string floats, int width);

/// The versions of the libraries that shape outputs. A change of any recomputes everything.
std::string library_versions();

}  // namespace bakewell
