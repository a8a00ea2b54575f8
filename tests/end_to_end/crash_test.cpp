#include <chrono>
#include <map>
#include <thread>

#include "core/hash.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/run_program.h"
#include "os/system.h"
#include "tests/support/finished_roads.h"
#include "tests/support/processes.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A bake that says when it has started, and goes on until it is told to stop. Its child does the waiting.
constexpr const char* patient_bake =
    "bakes:\n  turf:\n    region: [0, 0, 9, 9]\n    inputs: [input.txt]\n    run: [sh, -c, 'touch started; (until [ -e "
    "go ]; do sleep 0.02; done) & wait; cp input.txt \"$0\"', '{out}']\n";

}  // namespace

TEST_CASE("Fifty builds killed at random moments lose nothing") {
  const Scratch project;
  const Scratch store;
  project.copy_sample_town();
  // Two worlds by turns, so that files are replaced and withdrawn as well as written.
  const Names extras{"version: 1", "roads:\n" + road_yaml("spur", "lane", {{900, 60}, {960, 140}})};
  std::vector<std::map<std::string, std::string>> clean;
  const int64_t start_ns = steady_clock_ns();
  for (const std::string& extra : extras) {
    project.manifest(extra);
    clean.push_back(project.clean_outputs());
  }
  REQUIRE(clean[0] != clean[1]);
  const double build_s = seconds_since(start_ns) / 2;

  Dice dice(50);
  for (int killed = 0, round = 0; killed < 50; ++round) {
    INFO("round " << round);
    REQUIRE(round < 2000);
    const int world = dice.below(2);
    project.manifest(extras[world]);
    for (const std::string& folder : {project.path(".bakewell"), project.path("out"), store.path("cache")}) {
      if (dice.below(3) == 0) remove_tree(folder);
    }
    Background build = start_bakewell(project, {"build", "--cache", store.path("cache")});
    // Publishing is brief, so half the kills are aimed at it.
    const bool while_publishing = dice.below(2) == 0;
    const double delay_s = build_s * square(dice.between(0, 1));
    for (const int64_t began_ns = steady_clock_ns(); seconds_since(began_ns) < (while_publishing ? build_s : delay_s) &&
                                                     !(while_publishing && is_folder(project.path("out/.partial")));)
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    if (while_publishing) std::this_thread::sleep_for(std::chrono::duration<double>(delay_s / 100));
    build.signal(Background::Signal::kill);
    killed += int{build.wait() == Background::was_killed};

    for (const auto& [file, hash] : project.outputs()) {
      INFO(file);
      REQUIRE(
          ((clean[0].contains(file) && clean[0][file] == hash) || (clean[1].contains(file) && clean[1][file] == hash)));
    }
    const int next_world = dice.below(2);
    project.manifest(extras[next_world]);
    REQUIRE(project.run({"build", "--cache", store.path("cache")}).status == 0);
    REQUIRE(project.outputs() == clean[next_world]);
    REQUIRE_FALSE(is_folder(project.path("out/.partial")));
  }
}

TEST_CASE("A disk that takes no more fails the build with a message, and the next is clean", "[linux]") {
  const Scratch project;
  project.copy_sample_town();
  const auto clean = project.clean_outputs();
  for (const char* folder : {".bakewell", "out"}) {
    for (const char* blocks : {"1", "30", "200"}) {
      remove_tree(project.path(folder));
      const ProgramResult full =
          run_program({"sh", "-c", R"(ulimit -f "$1" && exec "$0" build)", program_folder() + "/bakewell", blocks},
                      project.root(), 600);
      CHECK(full.status == 3);
      CHECK(mentions(full.errors, "cannot "));
      for (const auto& [file, hash] : project.outputs()) CHECK(clean.at(file) == hash);
      CHECK(project.build().status == 0);
      CHECK(project.outputs() == clean);
    }
  }
}

TEST_CASE("A second build waits for the first, and a source saved in mid-build is not lost") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(patient_bake);
  project.write("input.txt", "old");
  Background first = start_bakewell(project, {"build"});
  REQUIRE(eventually([&] { return project.has("started"); }));
  Background second = start_bakewell(project, {"build"}, "second");
  REQUIRE(eventually([&] { return mentions(project.read(".second"), "Waiting"); }));
  project.write("input.txt", "new");
  project.land([](double, double) { return 12; });
  project.write("go", "");
  CHECK(first.wait() == 0);
  CHECK(second.wait() == 0);
  CHECK(project.outputs() == project.clean_outputs());
  project.write("input.txt", "old");
  project.land(level_ground);
  project.build();
  CHECK(project.read("out/bakes/turf/input.txt") == "old");
}

TEST_CASE("Ctrl-C leaves no worker and no bake's child behind") {
  const Scratch project;
  project.copy_sample_town();
  project.manifest(patient_bake);
  project.write("input.txt", "text");
  Background build = start_bakewell(project, {"build"});
  REQUIRE(eventually([&] { return project.has("started"); }));
  REQUIRE(build.has_living_process());
  build.signal(Background::Signal::interrupt);
  CHECK(build.wait() == Background::was_interrupted);
  CHECK(eventually([&] { return !build.has_living_process(); }));
}

}  // namespace bakewell
