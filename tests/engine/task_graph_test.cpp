#include "engine/task_graph.h"

#include <atomic>
#include <stdexcept>

#include <algorithm>
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Each task runs once, after all that it follows, on any number of threads") {
  constexpr int count = 300;
  for (const int jobs : {1, 2, 8}) {
    Dice dice(jobs);
    std::vector<std::atomic<int>> runs(count);
    std::atomic<int> too_early = 0;
    with_jobs(jobs, [&] {
      TaskGraph graph;
      for (int task = 0; task < count; ++task) {
        TaskGraph::Tasks after;
        for (int left = std::min(task, dice.below(4)); left > 0; --left) after.push_back(dice.below(task));
        const auto work = [&, task, after] {
          for (const TaskGraph::Task earlier : after) too_early += int{runs[earlier] == 0};
          ++runs[task];
        };
        graph.add(work, after, dice.between(0, 10));
      }
      graph.run({});
    });
    CHECK(too_early == 0);
    CHECK(std::count(runs.begin(), runs.end(), 1) == count);
  }
}

TEST_CASE("The costliest task that is ready starts first, and equals start in order") {
  std::string order;
  with_jobs(1, [&] {
    TaskGraph graph;
    const TaskGraph::Task cheap = graph.add([&] { order += 'a'; }, {}, 1);
    graph.add([&] { order += 'b'; }, {}, 1);
    graph.add([&] { order += 'c'; }, {}, 5);
    graph.add([&] { order += 'd'; }, {cheap}, 100);
    graph.run({});
  });
  CHECK(order == "cadb");
}

TEST_CASE("A running task adds others, which follow finished and waiting tasks alike") {
  std::string order;
  with_jobs(1, [&] {
    TaskGraph graph;
    const TaskGraph::Task finished = graph.add([&] { order += 'a'; }, {}, 9);
    const TaskGraph::Task waiting = graph.add([&] { order += 'b'; }, {}, 1);
    const auto add_more = [&] {
      graph.add([&] { order += 'c'; }, {waiting}, 100);
      graph.add([&] { order += 'd'; }, {finished}, 2);
    };
    graph.add(add_more, {}, 5);
    graph.run({});
  });
  CHECK(order == "adbc");
}

TEST_CASE("A task that throws stops its followers, and its own error is the one reported") {
  for (const int jobs : {1, 4}) {
    std::atomic<bool> followed = false;
    const auto run = [&] {
      TaskGraph graph;
      graph.add([] { in_parallel(10000, [](size_t) {}); });
      const TaskGraph::Task failing = graph.add([] { throw std::length_error("too long"); });
      graph.add([&] { followed = true; }, {failing});
      graph.run({});
    };
    CHECK_THROWS_AS(with_jobs(jobs, run), std::length_error);
    CHECK(!followed);
  }
}

}  // namespace bakewell
