#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "engine/critical_path.h"

namespace bakewell {

/// What ran when, and on which thread. Safe on any thread.
class Timeline {
 public:
  /// What a viewer shows when an event is selected.
  using Details = std::map<std::string, std::string>;

  Timeline();

  /// Something that began at that reading of `steady_clock_ns` and has just ended.
  void add(std::string name, std::string category, int64_t start_ns, Details details = {});
  /// How many units of each kind ran.
  void set_unit_counts(std::map<std::string, size_t> counts) { unit_counts_ = std::move(counts); }
  /// In the Trace Event format, which Perfetto opens, with the work and the critical path. On the thread that made it.
  std::string json() const;

 private:
  struct Event {
    std::string name;
    std::string category;
    int64_t start_ns = 0;
    int64_t end_ns = 0;
    int thread = 0;
    Details details;
  };

  int64_t origin_ns_;
  WorkMeter meter_;
  std::mutex mutex_;
  std::vector<Event> events_;
  std::map<std::string, size_t> unit_counts_;
};

/// Does `work`, and adds it to the timeline if there is one.
void in_stage(Timeline* timeline, const char* name, const std::function<void()>& work);

}  // namespace bakewell
