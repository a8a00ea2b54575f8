#include "driver/schedule.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <stdexcept>

#include "assets/world_maker.h"
#include "core/chunking.h"

namespace bakewell {
namespace {

constexpr UnitKind task_unit{"task", true};
constexpr UnitKind shared_task_unit{"shared task", true};
constexpr UnitKind list_unit{"list"};

// By asset.
constexpr Index<Declaration> declarations_index{"declarations"};
constexpr Index<Declaration> lists_index{"lists"};
/// By the first asset of a group.
constexpr Index<Declaration> brief_declarations_index{"brief declarations"};

Asset build_declared(Build& build, const Declaration& declaration) {
  if (declaration.reads_world) Graph::depend_on(world_unit);
  for (const AssetId& other : declaration.reads_facts_of) Graph::depend_on(task_unit, other.text());
  Asset asset{declaration.inputs};
  kind_of(asset.subject.asset)->build(build, asset, declaration.entry);
  for (const IdTraits& traits : all_id_traits()) {
    if (traits.add_those_inside != nullptr) traits.add_those_inside(build, asset);
  }
  return asset;
}

class Scheduler {
 public:
  Scheduler(Build& build, const Plan& plan) : build_(build), plan_(plan) {}

  /// With all whose facts it reads. One that is no longer declared runs at once, and leaves nothing.
  void want(const std::string& id) {
    if (wanted_.contains(id)) return;
    auto declaration = build_.graph.first(declarations_index, id);
    if (!declaration) return build_.graph.run(task_unit, id, [] {});
    const Declaration& kept = wanted_.emplace(id, Job{std::move(*declaration)}).first->second.declaration;
    wants_world_ = wants_world_ || kept.reads_world;
    for (const AssetId& other : kept.reads_facts_of) {
      if (!build_.graph.has(declarations_index, other.text()))
        throw std::logic_error(id + " reads the facts of " + other.text() + ", which is not declared");
      want(other.text());
    }
  }

  void want_world() { wants_world_ = true; }

  void run() {
    add_declared(false);
    if (wants_world_) add_world();
    build_.tasks.run(build_.progress);
  }

 private:
  struct Job {
    Declaration declaration;
    std::optional<TaskGraph::Task> task;
  };

  void add_world() {
    world_ = build_.graph.begin(world_unit, "");
    const ObservingLooks observing(world_.get());
    TaskGraph::Tasks settling;
    for (const WorldMaker* kind : kinds_in_role<WorldMaker>())
      append(settling, kind->add_settling_tasks(build_, settling));
    build_.tasks.add([this] { add_tasks_on_settled_world(); }, settling, TaskGraph::urgent);
  }

  void add_tasks_on_settled_world() {
    build_.settle_world();
    const Wanted wanted = plan_.pick_earthworks ? plan_.pick_earthworks(build_) : [](const AssetId&) { return true; };
    TaskGraph::Tasks finishing;
    for (const WorldMaker* kind : kinds_in_role<WorldMaker>())
      append(finishing, kind->add_finishing_tasks(build_, wanted));
    world_finished_ = build_.tasks.add([this] { finish_world(); }, finishing, TaskGraph::urgent);
    add_declared(true);
  }

  void finish_world() {
    build_.finish_world();
    build_.graph.finish(world_);
  }

  void add_declared(bool that_read_world) {
    const ObservingLooks unobserved(nullptr);
    for (auto& [id, job] : wanted_) {
      if (job.declaration.reads_world == that_read_world) task_for(job);
    }
  }

  TaskGraph::Task task_for(Job& job) {
    if (job.task) return *job.task;
    const Declaration& declaration = job.declaration;
    const auto work = [&build = build_, &declaration] {
      const AssetId& id = declaration.inputs.subject.asset;
      build.graph.run(task_unit, id.text(), [&] {
        Asset asset = build_declared(build, declaration);
        // A shared unit may have made it, as one does a texture.
        if (!build.has_made(id)) build.add(std::move(asset));
      });
    };
    return job.task.emplace(
        build_.tasks.add(work, tasks_before(declaration), cost_us(build_.settings.root, declaration)));
  }

  TaskGraph::Tasks tasks_before(const Declaration& declaration) {
    TaskGraph::Tasks tasks;
    if (declaration.reads_world) {
      if (!world_finished_)
        throw std::logic_error("an asset that reads the facts of " + declaration.inputs.subject.asset.text() +
                               " must say that it reads the world");
      tasks.push_back(*world_finished_);
    }
    for (const AssetId& other : declaration.reads_facts_of) tasks.push_back(task_for(wanted_.at(other.text())));
    return tasks;
  }

  Build& build_;
  const Plan& plan_;
  std::map<std::string, Job> wanted_;
  bool wants_world_ = false;
  std::shared_ptr<UnitRun> world_;
  std::optional<TaskGraph::Task> world_finished_;
};

void run_list(Build& build, const std::string& id) {
  const auto declaration = build.graph.first(lists_index, id);
  if (!declaration) return;
  Asset asset = build_declared(build, *declaration);
  if (std::any_of(asset.uses.begin(), asset.uses.end(), [&](const AssetId& other) { return build.is_held(other); }))
    build.diagnostics.hold(asset.subject.asset);
  build.add(std::move(asset));
}

}  // namespace

void follow_declarations(Graph& graph) {
  graph.follow(declarations_index, task_unit);
  graph.follow(brief_declarations_index, shared_task_unit);
  graph.follow(lists_index, list_unit);
}

void put_declarations(Build& build, const Declarations& declarations, const Plan& plan) {
  std::string group;
  for (size_t index = 0; index < plan.wanted.size(); ++index) {
    if (!plan.wanted[index]) continue;
    const Declaration& declaration = declarations.all()[index];
    const std::string& id = declaration.inputs.subject.asset.text();
    if (!declaration.is_brief) {
      build.graph.put(declaration.lists_what_is_published ? lists_index : declarations_index, id, declaration);
      continue;
    }
    assert(declaration.reads_facts_of.empty() && !declaration.reads_world);
    if (group.empty()) group = id;
    build.graph.put(brief_declarations_index, group, declaration);
    if (ends_group(id)) group.clear();
  }
}

void run_tasks(Build& build, const Plan& plan) {
  build.graph.update(shared_task_unit, [&](const std::string& group) {
    for (const Declaration& declaration : build.graph.entries(brief_declarations_index, group))
      build.add(build_declared(build, declaration));
  });
  Scheduler scheduler(build, plan);
  for (const std::string& id : build.graph.stale_keys(task_unit)) scheduler.want(id);
  if (build.has_world && build.graph.is_due(world_unit)) scheduler.want_world();
  scheduler.run();
  build.graph.settle();
}

void run_world(Build& build) {
  const Plan all;
  Scheduler scheduler(build, all);
  scheduler.want_world();
  scheduler.run();
}

void run_lists(Build& build) {
  if (build.graph.stale_keys(list_unit).empty()) return;
  // Here, so that the lists do not race to make it.
  build.world();
  build.graph.update(list_unit, [&](const std::string& id) { run_list(build, id); });
}

}  // namespace bakewell
