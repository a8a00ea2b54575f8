#include "engine/task_graph.h"

#include <oneapi/tbb.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <queue>
#include <stdexcept>
#include <utility>

#include "engine/critical_path.h"
#include "os/looks.h"

namespace bakewell {
namespace {

thread_local int tasks_on_thread = 0;

struct InTask {
  InTask() { ++tasks_on_thread; }
  InTask(const InTask&) = delete;
  InTask& operator=(const InTask&) = delete;
  ~InTask() { --tasks_on_thread; }
};

}  // namespace

/// TBB's flow graph cannot make a new node follow one that has finished, so the order is kept here. TBB gets one job
/// for each task that becomes ready, and that job runs whichever task is the best by then.
class TaskGraph::Scheduler {
 public:
  Task add(std::function<void()> work, const Tasks& after, double cost) {
    WorkPath path = WorkStrand::path_so_far();
    const std::lock_guard lock(mutex_);
    const Task task = nodes_.size();
    Node& node = nodes_.emplace_back(Node{std::move(work), look_observer(), cost, std::move(path)});
    for (const Task earlier : after) {
      if (nodes_[earlier].is_done) {
        node.path = longer_of(node.path, nodes_[earlier].path);
        continue;
      }
      nodes_[earlier].followers.push_back(task);
      ++node.waiting_for;
    }
    if (node.waiting_for == 0) make_ready(task);
    return task;
  }

  void run(const Progress& progress) {
    progress_ = progress;
    longest_ = first_path_ = WorkStrand::path_so_far();
    {
      const std::lock_guard lock(mutex_);
      is_running_ = true;
      for (size_t job = 0; job < ready_.size(); ++job) jobs_.run([this] { run_best(); });
    }
    try {
      jobs_.wait();
    } catch (...) {
      // TBB may keep the error of a task that this one stopped.
      if (first_failure_) std::rethrow_exception(first_failure_);
      throw;
    }
    is_running_ = false;
    WorkStrand::resume_after(longest_);
  }

 private:
  struct Node {
    std::function<void()> work;
    LookObserver* observer = nullptr;
    double cost = 0;
    WorkPath path;  ///< That it waits for, and once it is done, with its own work.
    size_t waiting_for = 0;
    Tasks followers;
    bool is_done = false;
  };

  struct Ready {
    double cost = 0;
    Task task = 0;

    bool operator<(const Ready& other) const { return cost != other.cost ? cost < other.cost : task > other.task; }
  };

  void make_ready(Task task) {
    ready_.push({nodes_[task].cost, task});
    if (is_running_) jobs_.run([this] { run_best(); });
  }

  void run_best() {
    std::unique_lock lock(mutex_);
    Node& node = nodes_[ready_.top().task];
    ready_.pop();
    lock.unlock();
    const WorkStrand strand(longer_of(node.path, first_path_), outside_steps);
    try {
      const InTask in_task;
      const ObservingLooks observing(node.observer);
      std::exchange(node.work, nullptr)();
    } catch (...) {
      lock.lock();
      if (!first_failure_) first_failure_ = std::current_exception();
      throw;
    }
    WorkPath path = WorkStrand::path_so_far();
    lock.lock();
    node.path = std::move(path);
    longest_ = longer_of(longest_, node.path);
    node.is_done = true;
    for (const Task follower : node.followers) {
      nodes_[follower].path = longer_of(nodes_[follower].path, node.path);
      if (--nodes_[follower].waiting_for == 0) make_ready(follower);
    }
    if (progress_) progress_("Building", ++done_, nodes_.size());
  }

  std::mutex mutex_;
  std::deque<Node> nodes_;
  std::priority_queue<Ready> ready_;
  bool is_running_ = false;
  size_t done_ = 0;
  Progress progress_;
  WorkPath first_path_;
  WorkPath longest_;
  std::exception_ptr first_failure_;
  tbb::task_group jobs_;
};

TaskGraph::TaskGraph() : scheduler_(std::make_unique<Scheduler>()) {}

TaskGraph::~TaskGraph() = default;

TaskGraph::Task TaskGraph::add(std::function<void()> work, const Tasks& after, double cost) {
  return scheduler_->add(std::move(work), after, cost);
}

void TaskGraph::run(const Progress& progress) { scheduler_->run(progress); }

void run_each(const std::string& phase, const Progress& progress, size_t count,
              const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  size_t done = 0;
  const std::string label = WorkStrand::label();
  const WorkPath before = WorkStrand::path_so_far();
  WorkPath longest;
  const auto take_turns = [&, observer = look_observer()] {
    const InTask in_task;
    const ObservingLooks observing(observer);
    for (size_t index = next++; index < count && !tbb::is_current_task_group_canceling(); index = next++) {
      const WorkStrand strand(before, label);
      work(index);
      const WorkPath path = WorkStrand::path_so_far();
      const std::lock_guard lock(mutex);
      longest = longer_of(longest, path);
      ++done;
      if (progress) progress(phase, done, count);
    }
  };
  const auto share_out = [&] {
    tbb::task_group group;
    for (size_t thread = 0; thread < std::min(count, job_count()); ++thread) group.run(take_turns);
    group.wait();
  };
  // A task that waits here must not take up another long one meanwhile. Outside any, the thread is free to help with
  // the parts that the last items split into.
  if (tasks_on_thread > 0) {
    tbb::this_task_arena::isolate(share_out);
  } else {
    share_out();
  }
  WorkStrand::resume_after(longest);
  // The caller must not go on with half its results. The failure that stopped it is the one that is reported.
  if (done < count) throw std::runtime_error("another task failed");
}

int core_count() { return tbb::info::default_concurrency(); }

size_t job_count() { return static_cast<size_t>(tbb::this_task_arena::max_concurrency()); }

void with_jobs(int jobs, const std::function<void()>& work) {
  const int threads = jobs > 0 ? jobs : core_count();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

}  // namespace bakewell
