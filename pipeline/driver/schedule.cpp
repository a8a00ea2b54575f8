#include "driver/schedule.h"

#include <stdexcept>

#include "assets/build.h"
#include "world/world.h"

namespace bakewell {
namespace {

class Scheduler {
 public:
  Scheduler(Build& build, const Declarations& declarations, const Plan& plan)
      : build_(build), declarations_(declarations), plan_(plan), tasks_(declarations.all().size()) {}

  void add_first_tasks() {
    add_declared(false);
    if (!plan_.needs_world) return;
    TaskGraph::Tasks settling;
    for (const AssetKind* kind : all_kinds()) append(settling, kind->add_settling_tasks(build_, settling));
    build_.graph.add([this] { add_tasks_on_settled_world(); }, settling, TaskGraph::urgent);
  }

 private:
  void add_tasks_on_settled_world() {
    build_.world().index_pieces();
    const Wanted wanted = plan_.pick_earthworks ? plan_.pick_earthworks(build_) : [](const AssetId&) { return true; };
    TaskGraph::Tasks finishing;
    for (const AssetKind* kind : all_kinds()) append(finishing, kind->add_finishing_tasks(build_, wanted));
    world_finished_ = build_.graph.add([this] { build_.world().index_surfaces(); }, finishing, TaskGraph::urgent);
    add_declared(true);
  }

  void add_declared(bool that_read_world) {
    for (size_t index = 0; index < tasks_.size(); ++index) {
      if (plan_.wanted[index] && declarations_.all()[index].reads_world == that_read_world) task_for(index);
    }
  }

  TaskGraph::Task task_for(size_t index) {
    if (const auto& task = tasks_[index]) return *task;
    const Declaration& declaration = declarations_.all()[index];
    const auto work = [&build = build_, &declaration] {
      Asset asset{declaration.inputs};
      declaration.build(build, asset);
      build.add(std::move(asset));
    };
    return tasks_[index].emplace(build_.graph.add(work, tasks_before(declaration), declarations_.cost_us(index)));
  }

  TaskGraph::Tasks tasks_before(const Declaration& declaration) {
    const std::string& id = declaration.inputs.subject.asset.text();
    TaskGraph::Tasks tasks;
    if (declaration.reads_world) {
      if (!world_finished_)
        throw std::logic_error("an asset that reads the facts of " + id + " must say that it reads the world");
      tasks.push_back(*world_finished_);
    }
    for (const AssetId& other : declaration.reads_facts_of) {
      const auto index = declarations_.index_of(other);
      if (!index) throw std::logic_error(id + " reads the facts of " + other.text() + ", which is not declared");
      tasks.push_back(task_for(*index));
    }
    return tasks;
  }

  Build& build_;
  const Declarations& declarations_;
  const Plan& plan_;
  std::vector<std::optional<TaskGraph::Task>> tasks_;
  std::optional<TaskGraph::Task> world_finished_;
};

}  // namespace

void run_plan(Build& build, const Declarations& declarations, const Plan& plan) {
  build.has_world = plan.needs_world;
  build.has_all_declared = !contains(plan.wanted, false);
  Scheduler scheduler(build, declarations, plan);
  scheduler.add_first_tasks();
  build.graph.run(build.progress);
  for (const AssetKind* kind : all_kinds()) kind->conclude(build);
}

}  // namespace bakewell
