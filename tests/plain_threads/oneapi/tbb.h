#pragma once

// Stands in for the little of oneTBB that the task graph uses, in a build with ThreadSanitizer. That cannot see how an
// uninstrumented library hands tasks over, and would take every one for a race.

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tbb {

inline int arena_threads = 1;

class task_group {
 public:
  void run(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    ++unfinished_;
    changed_.notify_all();
  }

  void wait() {
    std::vector<std::thread> helpers;
    for (int helper = 1; helper < arena_threads; ++helper) helpers.emplace_back([this] { work(); });
    work();
    for (std::thread& helper : helpers) helper.join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return !tasks_.empty() || unfinished_ == 0; });
      if (tasks_.empty()) return;
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      try {
        const bool is_cancelled = failure_ != nullptr;
        lock.unlock();
        if (!is_cancelled) task();
        lock.lock();
      } catch (...) {
        lock.lock();
        if (!failure_) failure_ = std::current_exception();
      }
      if (--unfinished_ == 0) changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  size_t unfinished_ = 0;
  std::exception_ptr failure_;
};

struct task_arena {
  explicit task_arena(int threads) { arena_threads = threads; }
  void execute(const std::function<void()>& work) const { work(); }
};

struct global_control {
  enum Parameter { max_allowed_parallelism };
  global_control(Parameter /*parameter*/, size_t /*value*/) {}
};

inline bool is_current_task_group_canceling() { return false; }

namespace this_task_arena {
inline void isolate(const std::function<void()>& work) { work(); }
inline int max_concurrency() { return arena_threads; }
}  // namespace this_task_arena

namespace info {
inline int default_concurrency() { return static_cast<int>(std::thread::hardware_concurrency()); }
}  // namespace info

}  // namespace tbb
