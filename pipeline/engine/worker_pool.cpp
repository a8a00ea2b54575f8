#include "engine/worker_pool.h"

#include <utility>

#include "os/clock.h"

namespace bakewell {

std::string WorkerPool::ask(std::string_view request) {
  std::unique_ptr<Worker> worker = take_idle();
  if (!worker) worker = std::make_unique<Worker>(program_);
  std::string reply = worker->ask(request, time_limit_s_);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(worker));

  return reply;
}

/// The ski-rental rule: wait for a busy worker until waiting has cost as much as starting another would.
std::unique_ptr<Worker> WorkerPool::take_idle() {
  constexpr double starting_s = 0.05;
  constexpr double pause_s = 0.001;
  std::unique_lock lock(mutex_);
  const bool is_first = !std::exchange(has_started_, true);
  for (; !is_first && idle_.empty() && waited_s_ < starting_s; waited_s_ += pause_s) {
    lock.unlock();
    sleep_for(pause_s);
    lock.lock();
  }
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Worker> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

}  // namespace bakewell
