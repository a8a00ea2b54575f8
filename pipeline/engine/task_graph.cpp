#include "engine/task_graph.h"

#include <tbb/flow_graph.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "core/groups.h"

namespace bakewell {

TaskGraph::Task TaskGraph::add(std::function<void()> work, std::vector<Task> after, double cost) {
  sort_unique(after);
  nodes_.push_back({std::move(work), std::move(after), cost});
  return nodes_.size() - 1;
}

void TaskGraph::run(const std::string& phase, const Progress& progress) {
  using Signal = tbb::flow::continue_msg;
  tbb::flow::graph graph;
  std::deque<tbb::flow::continue_node<Signal>> flow;
  std::mutex mutex;
  size_t done = 0;
  for (const Node& node : nodes_) {
    flow.emplace_back(
        graph,
        [&](const Signal&) {
          node.work();
          const std::lock_guard lock(mutex);
          if (progress) progress(phase, ++done, nodes_.size());
          return Signal{};
        },
        static_cast<tbb::flow::node_priority_t>(std::min(node.cost, 4e9)));
    for (const Task earlier : node.after) tbb::flow::make_edge(flow[earlier], flow.back());
  }
  for (Task task = 0; task < nodes_.size(); ++task) {
    if (nodes_[task].after.empty()) flow[task].try_put(Signal{});
  }
  graph.wait_for_all();
}

void run_each(const std::string& phase, const Progress& progress, size_t count,
              const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  size_t done = 0;
  tbb::task_group group;
  const auto take_turns = [&] {
    for (size_t index = next++; index < count && !tbb::is_current_task_group_canceling(); index = next++) {
      work(index);
      if (!progress) continue;
      const std::lock_guard lock(mutex);
      progress(phase, ++done, count);
    }
  };
  for (size_t thread = 0; thread < std::min<size_t>(count, tbb::this_task_arena::max_concurrency()); ++thread)
    group.run(take_turns);
  group.wait();
}

int core_count() { return tbb::info::default_concurrency(); }

void with_jobs(int jobs, const std::function<void()>& work) {
  const int threads = jobs > 0 ? jobs : core_count();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

}  // namespace bakewell
