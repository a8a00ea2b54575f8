#include <cmath>
#include <set>

#include "core/json.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The bytes do not depend on threads, memory, folder, locale, time zone or the order of entries") {
  const Names roads{road_yaml("a", "street", {{30, 150}, {270, 140}}),
                    road_yaml("b", "street", {{150, 30}, {140, 270}}), road_yaml("c", "lane", {{60, 148}, {70, 260}})};
  const auto outputs_of = [](const Names& entries, const Names& arguments, const Names& environment) {
    const Scratch project;
    project.land([](double x, double y) { return 10 + 2 * std::sin(x / 40) + 0.02 * y; });
    project.manifest("routes:\n  bus: {along: [a]}\nroads:\n" + joined(entries, ""));
    REQUIRE(project.run(arguments, environment).status == 0);
    return project.outputs();
  };
  const auto first = outputs_of(roads, {"build", "--jobs", "1"}, {"LC_ALL=C", "TZ=UTC"});
  CHECK(outputs_of({roads.rbegin(), roads.rend()}, {"build", "--jobs", "8"},
                   {"LC_ALL=de_DE.UTF-8", "TZ=Pacific/Chatham"}) == first);
  CHECK(outputs_of(roads, {"build", "--jobs", "8", "--memory", "1M"}, {}) == first);
}

TEST_CASE("Verify names the step that differs, and the file that was altered") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("roads:\n" + road_yaml("a", "lane", {{30, 150}, {270, 150}}) +
                   "bakes:\n  turf: {region: [0, 0, 9, 9], trace: false, run: [sh, -c, 'cp undeclared.txt "
                   "$0/turf.txt', '{out}']}\n");
  project.write("undeclared.txt", "one");
  CHECK(project.run({"verify"}).status == 2);
  REQUIRE(project.build().status == 0);
  CHECK(project.run({"verify"}).status == 0);

  project.write("undeclared.txt", "two");
  project.write("out/roads/a.glb", "altered");
  const Run run = project.run({"verify"});
  CHECK(run.status == 1);
  REQUIRE(run.findings.size() == 5);
  CHECK(run.findings[0].subject.asset.text() == "bake/turf");
  CHECK(mentions(run.findings[0].message, "step 'run'"));
  for (const char* file : {"bakes/turf/turf.txt", "index.json", "receipts/bake/turf.json", "roads/a.glb"})
    CHECK(mentions(run.output, file));
  CHECK(project.read("out/bakes/turf/turf.txt") == "one");
}

TEST_CASE("A timeline shows each step, and a small memory runs them on one thread") {
  const Scratch project;
  project.copy_sample_town();
  const Run run = project.run({"build", "--jobs", "8", "--memory", "200M", "--trace", "trace.json"});
  const Json timeline = Json::parse(project.read("trace.json"));
  std::set<int> threads;
  std::set<std::string> names;
  for (const Json& event : timeline["traceEvents"]) {
    if (event["ph"] == "X") threads.insert(event["tid"].get<int>());
    names.insert(event["name"].get<std::string>());
  }
  CHECK(threads.size() == 1);
  REQUIRE(!run.steps.empty());
  for (const auto& step : run.steps) CHECK(names.contains(step.first));
}

}  // namespace bakewell
