#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bakewell {

/// Told the name of some work and how many of its tasks are done, from any thread.
using Progress = std::function<void(const std::string& phase, size_t done, size_t total)>;

/// Tasks that run in parallel, each as soon as those that it follows have finished.
class TaskGraph {
 public:
  using Task = size_t;
  using Tasks = std::vector<Task>;

  TaskGraph();
  TaskGraph(const TaskGraph&) = delete;
  TaskGraph& operator=(const TaskGraph&) = delete;
  ~TaskGraph();

  /// Of the tasks that are ready, the one of greatest `cost` starts first, and then the one that was added first.
  /// A running task may add more, to follow any task at all. A task has the `LookObserver` of the thread that adds it.
  Task add(std::function<void()> work, const Tasks& after = {}, double cost = 0);
  /// Returns when no task is left. The first exception stops the graph and is thrown from here.
  void run(const Progress& progress);

 private:
  class Scheduler;
  std::unique_ptr<Scheduler> scheduler_;
};

/// Runs `work` for each index below `count`, in parallel, starting them in order. A task may call it. Each has the
/// caller's `LookObserver`.
void run_each(const std::string& phase, const Progress& progress, size_t count,
              const std::function<void(size_t)>& work);

/// The same, for work too brief to show.
inline void in_parallel(size_t count, const std::function<void(size_t)>& work) { run_each("", {}, count, work); }

inline void side_by_side(const std::vector<std::function<void()>>& jobs) {
  in_parallel(jobs.size(), [&](size_t job) { jobs[job](); });
}

/// As `in_parallel`, for work that takes less time than to hand it out.
inline void in_parallel_batches(size_t count, const std::function<void(size_t)>& work) {
  constexpr size_t batch_size = 128;
  if (count <= batch_size) {
    for (size_t index = 0; index < count; ++index) work(index);
    return;
  }
  in_parallel((count + batch_size - 1) / batch_size, [&](size_t batch) {
    for (size_t index = batch * batch_size; index < std::min(count, (batch + 1) * batch_size); ++index) work(index);
  });
}

int core_count();
/// How many tasks may run at once here.
size_t job_count();
/// Runs `work` with at most that many tasks at once; 0 means one for each core.
void with_jobs(int jobs, const std::function<void()>& work);

}  // namespace bakewell
