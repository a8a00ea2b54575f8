#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "os/process.h"

namespace bakewell {

/// Long-lived copies of one worker program, started on first need. Safe on any thread.
class WorkerPool {
 public:
  WorkerPool(std::string program, double time_limit_s) : program_(std::move(program)), time_limit_s_(time_limit_s) {}

  /// Throws WorkerLost if the request crashes or hangs its worker. The next request gets a new one.
  std::string ask(std::string_view request) {
    std::unique_ptr<Worker> worker = take_idle();
    if (!worker) worker = std::make_unique<Worker>(program_);
    std::string reply = worker->ask(request, time_limit_s_);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(worker));
    return reply;
  }

 private:
  std::unique_ptr<Worker> take_idle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  std::string program_;
  double time_limit_s_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace bakewell
