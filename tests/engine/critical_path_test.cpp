#include "engine/critical_path.h"

#include "engine/task_graph.h"
#include "os/clock.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr double least_task_s = 0.001;

/// Goes by the meter's own clock, so the test's bounds hold however coarse it is, and however busy the machine.
void work_as(const std::string& label) {
  WorkStrand::relabel(label);
  for (const int64_t start_ns = steady_clock_ns(); seconds_since(start_ns) <= least_task_s;) sleep_for(least_task_s);
}

}  // namespace

TEST_CASE("A critical path runs through tasks that follow each other, and through one of those that do not") {
  const WorkMeter meter;
  const auto named = [](const std::string& label) { return [label] { work_as(label); }; };
  with_jobs(1, [&] {
    TaskGraph graph;
    const TaskGraph::Task first = graph.add(named("first"));
    const TaskGraph::Task left = graph.add(named("left"), {first});
    const TaskGraph::Task right = graph.add(named("right"), {first});
    graph.add([] { in_parallel(2, [](size_t part) { work_as("part " + std::to_string(part)); }); }, {left, right});
    graph.run({});
  });
  const WorkSummary summary = meter.summary();
  const auto& labels = summary.critical_s;
  CHECK(labels.contains("first"));
  CHECK(labels.contains("left") != labels.contains("right"));
  CHECK(labels.contains("part 0") != labels.contains("part 1"));
  CHECK(labels.contains(outside_steps));
  CHECK(summary.critical_path_s >= 3 * least_task_s);
  CHECK(summary.work_s - summary.critical_path_s >= 2 * least_task_s);
}

}  // namespace bakewell
