#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

// Finds how long a run would take on any number of cores, from a run on a few.
//
// A *strand* is work that one thread does in order. The task graph and `run_each` start each on the longest chain of
// work that it had to wait for. All that is not handed out to them lies on the first strand, and so counts as serial.

namespace bakewell {

struct PathLink;

/// A chain of work, by its last link. Null for none, as it always is while nothing is measured.
using WorkPath = std::shared_ptr<const PathLink>;

WorkPath longer_of(const WorkPath& a, const WorkPath& b);

/// Counts this thread's time towards a path for as long as it lives. Any strand that it interrupts waits meanwhile.
class WorkStrand {
 public:
  WorkStrand(WorkPath after, std::string label);
  WorkStrand(const WorkStrand&) = delete;
  WorkStrand& operator=(const WorkStrand&) = delete;
  ~WorkStrand();

  /// That of this thread's strand, up to now.
  static WorkPath path_so_far();
  /// This thread has been waiting since `path_so_far`, and goes on from the end of that path if it is longer.
  static void resume_after(const WorkPath& path);
  static std::string label();
  /// Names this thread's work from now on.
  static void relabel(std::string label);

 private:
  friend class WorkMeter;
  void add_link();

  WorkStrand* outer_;
  WorkPath path_;
  std::string label_;
  int64_t since_ns_ = 0;
};

struct WorkSummary {
  double work_s = 0;
  double critical_path_s = 0;
  std::map<std::string, double> critical_s;  ///< By label.
};

/// Measures from the start of the program. There may be only one at a time.
class WorkMeter {
 public:
  WorkMeter();
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  ~WorkMeter();

  /// On the thread that made it.
  WorkSummary summary() const;

 private:
  std::unique_ptr<WorkStrand> first_;
};

inline constexpr const char* outside_steps = "outside steps";

}  // namespace bakewell
