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
  explicit Scheduler(Build& build) : build_(build) {}

  /// With all whose facts it reads. One that is no longer declared runs at once, and leaves nothing.
  void want(const std::string& id) {
    if (wanted_.contains(id)) return;
    auto declaration = build_.graph.first(declarations_index, id);
    if (!declaration) return build_.graph.run(task_unit, id, [] {});
    const Declaration& kept = wanted_.emplace(id, Job{std::move(*declaration)}).first->second.declaration;

    for (const AssetId& other : kept.reads_facts_of) {
      if (!build_.graph.has(declarations_index, other.text()))
        throw std::logic_error(id + " reads the facts of " + other.text() + ", which is not declared");
      want(other.text());
    }
  }

  void run() {
    for (auto& [id, job] : wanted_) task_for(job);
    build_.tasks.run(build_.progress);
  }

 private:
  struct Job {
    Declaration declaration;
    std::optional<TaskGraph::Task> task;
  };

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
    for (const AssetId& other : declaration.reads_facts_of) tasks.push_back(task_for(wanted_.at(other.text())));
    return tasks;
  }

  Build& build_;

  std::map<std::string, Job> wanted_;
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
  for (const WorldMaker* kind : kinds_in_role<WorldMaker>()) kind->follow_indexes(graph);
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

void update_world(Build& build, const Plan& plan) {
  for (const WorldMaker* kind : kinds_in_role<WorldMaker>()) kind->settle(build);
  const Wanted wanted = plan.pick_earthworks ? plan.pick_earthworks(build) : [](const AssetId&) { return true; };
  for (const WorldMaker* kind : kinds_in_role<WorldMaker>()) kind->finish(build, wanted);
}

void run_tasks(Build& build) {
  build.graph.update(shared_task_unit, [&](const std::string& group) {
    for (const Declaration& declaration : build.graph.entries(brief_declarations_index, group))
      build.add(build_declared(build, declaration));
  });
  Scheduler scheduler(build);
  for (const std::string& id : build.graph.stale_keys(task_unit)) scheduler.want(id);

  scheduler.run();
  build.graph.settle();
}

void run_lists(Build& build) {
  const Wanted is_declared = [&](const AssetId& id) { return build.graph.has(lists_index, id.text()); };
  for (const WorldMaker* kind : kinds_in_role<WorldMaker>()) kind->prepare_lists(build, is_declared);
  build.graph.update(list_unit, [&](const std::string& id) { run_list(build, id); });
}

}  // namespace bakewell
