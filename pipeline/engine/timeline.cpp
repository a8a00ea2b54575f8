#include "engine/timeline.h"

#include <atomic>
#include <mutex>

#include "core/json.h"
#include "os/clock.h"

namespace bakewell {

Timeline::Timeline() : origin_ns_(steady_clock_ns()) {}

void Timeline::add(std::string name, std::string category, int64_t start_ns, Details details) {
  static std::atomic<int> threads;
  thread_local const int thread = ++threads;
  const int64_t end_ns = steady_clock_ns();
  const std::lock_guard lock(mutex_);
  events_.push_back({std::move(name), std::move(category), start_ns, end_ns, thread, std::move(details)});
}

std::string Timeline::json() const {
  Json events = Json::array({{{"name", "process_name"}, {"ph", "M"}, {"pid", 1}, {"args", {{"name", "bakewell"}}}}});
  for (const Event& event : events_) {
    const int64_t start_us = (event.start_ns - origin_ns_) / 1000;
    events.push_back({{"name", event.name},
                      {"cat", event.category},
                      {"ph", "X"},
                      {"ts", start_us},
                      {"dur", (event.end_ns - origin_ns_) / 1000 - start_us},
                      {"pid", 1},
                      {"tid", event.thread}});
    if (!event.details.empty()) events.back()["args"] = event.details;
  }
  return json_text({{"version", 1}, {"displayTimeUnit", "ms"}, {"traceEvents", events}});
}

}  // namespace bakewell
