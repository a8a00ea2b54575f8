#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "os/interrupt.h"

namespace bakewell {

/// The folder that holds the running program.
std::string program_folder();
/// Empty when it is not set.
std::string environment_value(const char* name);

/// For the programs that this one starts. Not while other threads run.
void set_environment_value(const char* name, const std::string& value);

/// A worker crashed or ran out of time. The text completes "the importer ...".
struct WorkerLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A child process that answers requests until its parent goes away.
class Worker {
 public:
  /// It does not wait for the program to load.
  explicit Worker(const std::string& program);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// After WorkerLost this worker is of no more use.
  std::string ask(std::string_view request, double time_limit_s);

 private:
  /// The greeting tells a broken installation from a file that crashes the importer.
  void await_greeting();
  int stop();

  std::string program_;
  bool has_been_asked_ = false;
  int process_ = 0;
  int socket_ = -1;
  WatchedChild watched_;
};

/// A worker's main loop. Returns its exit status. `answer` should let std::bad_alloc through.
int serve_requests(const std::function<std::string(std::string_view)>& answer);

/// This thread then runs mostly while a core is idle.
void lower_priority_of_thread();

}  // namespace bakewell
