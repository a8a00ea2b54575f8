#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bakewell {

/// Told the name of a phase and how many of its tasks are done, from any thread but never from two at once.
using Progress = std::function<void(const std::string& phase, size_t done, size_t total)>;

/// Tasks that run in parallel, each as soon as those that it follows have finished.
class TaskGraph {
 public:
  using Task = size_t;

  /// Of the tasks that are ready, the one of greatest `cost` starts first.
  Task add(std::function<void()> work, std::vector<Task> after = {}, double cost = 0);
  /// The first exception stops the graph and is thrown from here.
  void run(const std::string& phase, const Progress& progress);

 private:
  struct Node {
    std::function<void()> work;
    std::vector<Task> after;
    double cost = 0;
  };
  std::vector<Node> nodes_;
};

/// Runs `work` for each index below `count`, in parallel, starting them in order.
void run_each(const std::string& phase, const Progress& progress, size_t count,
              const std::function<void(size_t)>& work);

/// The same, for work too brief to show.
inline void in_parallel(size_t count, const std::function<void(size_t)>& work) { run_each("", {}, count, work); }

int core_count();
/// Runs `work` with at most that many tasks at once; 0 means one for each core.
void with_jobs(int jobs, const std::function<void()>& work);

}  // namespace bakewell
