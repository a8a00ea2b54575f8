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
  std::string ask(std::string_view request);

 private:
  /// Null if the caller is to start one.
  std::unique_ptr<Worker> take_idle();

  std::string program_;
  double time_limit_s_;
  std::mutex mutex_;

  bool has_started_ = false;
  double waited_s_ = 0;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace bakewell
