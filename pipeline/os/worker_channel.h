#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

// The stream of bytes between a worker and its parent, which linux/ and windows/ each have.

namespace bakewell {

using Deadline = std::chrono::steady_clock::time_point;

struct WorkerEnd {
  int status = -1;
  std::string crash;  ///< Empty if it exited. Otherwise completes "it crashed with ...".
};

/// The parent's end. If the program cannot be started, all that is sent or received fails.
class WorkerChannel {
 public:
  explicit WorkerChannel(const std::string& program);
  WorkerChannel(const WorkerChannel&) = delete;
  WorkerChannel& operator=(const WorkerChannel&) = delete;
  ~WorkerChannel();

  bool send(std::string_view bytes, Deadline deadline) const;
  bool receive(char* into, size_t size, Deadline deadline) const;
  /// Kills it, unless it has ended.
  WorkerEnd stop();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

// The worker's end. These fail in a program that was started by hand.

bool send_to_parent(std::string_view bytes);
bool receive_from_parent(char* into, size_t size);
/// An importer that hangs must not outlive a parent that was killed.
void end_with_parent();

}  // namespace bakewell
