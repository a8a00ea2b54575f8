#include "engine/critical_path.h"

#include "engine/task_graph.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A critical path runs through tasks that follow each other, and through one of those that do not") {
  const WorkMeter meter;
  const auto named = [](const std::string& label) { return [label] { WorkStrand::relabel(label); }; };
  with_jobs(1, [&] {
    TaskGraph graph;
    const TaskGraph::Task first = graph.add(named("first"));
    const TaskGraph::Task left = graph.add(named("left"), {first});
    const TaskGraph::Task right = graph.add(named("right"), {first});
    graph.add([] { in_parallel(2, [](size_t part) { WorkStrand::relabel("part " + std::to_string(part)); }); },
              {left, right});
    graph.run({});
  });
  const WorkSummary summary = meter.summary();
  const auto& labels = summary.critical_s;
  CHECK(labels.contains("first"));
  CHECK(labels.contains("left") != labels.contains("right"));
  CHECK(labels.contains("part 0") != labels.contains("part 1"));
  CHECK(labels.contains(outside_steps));
  CHECK(summary.critical_path_s < summary.work_s);
}

}  // namespace bakewell
