#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bakewell {

class WorkerChannel;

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

  std::string program_;
  bool has_been_asked_ = false;
  std::unique_ptr<WorkerChannel> channel_;
};

/// A worker's main loop. Returns its exit status. `answer` should let std::bad_alloc through.
int serve_requests(const std::function<std::string(std::string_view)>& answer);

}  // namespace bakewell
