#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <map>

#include "core/groups.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {}  // namespace

TEST_CASE("An edit rebuilds only what stands on it, whatever the file's date, and undoing it restores the bytes") {
  const Scratch project;
  project.land(hills, 2);
  project.manifest("roads:\n" + road_yaml("north", "street", {{30, 50}, {570, 50}}) +
                   road_yaml("south", "street", {{30, 550}, {570, 550}}) +
                   "routes:\n  north: {along: [north]}\n  south: {along: [south]}\n");
  REQUIRE(project.build().status == 0);
  const auto first = project.outputs();
  const auto dig = [&](Vec2 at) {
    project.land([=](double x, double y) { return hills(x, y) - hollow_m({x, y}, at, 30, 3); }, 2);
  };

  // Bytes after the end of a PNG file change the file and not its heights.
  project.write("terrain/land_x1_y0.png", project.read("terrain/land_x1_y0.png") + "saved again");
  CHECK(project.build().touched("") == Names{"tile/land/x1_y0"});
  CHECK(project.outputs() == first);

  dig({300, 160});
  CHECK(project.build().touched("ro").empty());

  dig({300, 50});
  std::filesystem::last_write_time(project.path("terrain/land_x1_y0.png"),
                                   std::filesystem::file_time_type::clock::now() - std::chrono::hours(9000));
  CHECK(project.build().touched("ro") == Names{"road/north", "route/north"});
  CHECK(project.outputs() != first);

  project.land(hills, 2);
  for (const auto& step : project.build().steps) CHECK(step.second == "cached");
  CHECK(project.outputs() == first);
}

TEST_CASE("An edit under a long road meshes only its own stretch, and gives the bytes of a clean build") {
  const Scratch project;
  project.manifest("roads:\n" + road_yaml("long", "street", {{50, 300}, {1200, 340}, {2350, 300}}) +
                   "routes:\n  bus: {along: [long]}\n");
  const auto stretches_meshed = [&](double depth_m) {
    project.land([=](double x, double y) { return hills(x, y) - hollow_m({x, y}, {1250, 340}, 40, depth_m); }, 8);
    REQUIRE(project.run({"build", "--trace", ".trace"}).status == 0);
    const Names events = split(project.read(".trace"), '\n');
    return std::count_if(events.begin(), events.end(),
                         [](const std::string& event) { return mentions(event, "\"surface\""); });
  };
  CHECK(stretches_meshed(0) == 5);
  CHECK(stretches_meshed(2) == 1);
  CHECK(project.outputs() == project.clean_outputs());
  FinishedRoads(project).check_sound();
}

TEST_CASE("Moving a side street rebuilds only its neighbourhood, and renames no junction") {
  const Scratch project;
  project.land(hills, 4);
  const auto lay = [&](double first_x) {
    std::string roads = "roads:\n";
    for (int block = 0; block < 5; ++block) {
      const double x = 50 + 220 * block;
      const double side_x = block == 0 ? first_x : x + 100;
      roads += road_yaml(fmt::format("main{}", block), "street", {{x, 300}, {x + 220, 300}}) +
               road_yaml(fmt::format("side{}", block), "street", {{side_x, 300}, {side_x, 450}});
    }
    project.manifest(roads);
    return project.build();
  };
  REQUIRE(lay(150).status == 0);
  const Names junctions = glob_files(project.root(), "out/junctions/*");
  const Run moved = lay(155);
  CHECK(contains(moved.touched("road/"), "road/side0"));
  for (const std::string& asset : moved.touched("road/")) CHECK((asset.ends_with('0') || asset == "road/main1"));
  CHECK(glob_files(project.root(), "out/junctions/*") == junctions);
}

TEST_CASE("A build removes its own old outputs, even with no local state, and never another file") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("roads:\n" + road_yaml("a", "lane", {{30, 150}, {270, 150}}));
  project.build();
  project.write("out/roads/notes.txt", "mine");
  project.write("out/index.json",
                replace_all(project.read("out/index.json"), "receipts/road/a.json", "../pipeline.yaml"));
  project.manifest("version: 1");
  remove_tree(project.path(".bakewell"));
  CHECK(mentions(project.run({"status"}).output, "no longer declared"));
  project.build();
  CHECK_FALSE(project.has("out/roads/a.glb"));
  CHECK(project.has("out/roads/notes.txt"));
  CHECK(project.has("pipeline.yaml"));
}

}  // namespace bakewell
