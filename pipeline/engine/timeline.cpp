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
  const WorkSummary summary = meter_.summary();
  Json on_path = Json::object();
  for (const auto& [label, seconds] : summary.critical_s) on_path[label] = round_to(seconds, 1e4);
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
  return json_text({{"version", 1},
                    {"displayTimeUnit", "ms"},
                    {"work", round_to(summary.work_s, 1e4)},
                    {"critical_path", round_to(summary.critical_path_s, 1e4)},
                    {"parallelism", round_to(summary.work_s / summary.critical_path_s, 10)},
                    {"on_critical_path", std::move(on_path)},
                    {"units", unit_counts_},
                    {"traceEvents", std::move(events)}});
}

void in_stage(Timeline* timeline, const char* name, const std::function<void()>& work) {
  const int64_t start_ns = steady_clock_ns();
  work();
  if (timeline != nullptr) timeline->add(name, "stage", start_ns);
}

}  // namespace bakewell
