// An edit of a road or of the ground costs only what is near it.

#include <fmt/format.h>

#include "core/json.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Crossroads in a row, 600 m apart, on one landscape. The first lane's far end is at `end_x`.
std::string hamlets(int count, double end_x, const std::string& more_roads = "") {
  std::string text = "engine: {graph: true}\nroads:\n" + more_roads;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(
        "  street{0}: {{type: street, points: [[{1}, 100], [{2}, 100]]}}\n"
        "  lane{0}: {{type: lane, points: [[{3}, 40], [{4}, 180]]}}\n",
        i, 40 + 600 * i, 200 + 600 * i, 120 + 600 * i, i == 0 ? end_x : 120 + 600 * i);
  }
  return text;
}

std::string lines_in_a_row(int count, double first_end_x) {
  Names features;
  for (int i = 0; i < count; ++i) {
    features.push_back(fmt::format(
        R"({{"type": "Feature", "id": "l{}", "geometry": {{"type": "LineString", "coordinates": [[{}, {}], [{}, {}]]}}}})",
        i, 20 + i % 20 * 140, 20 + i / 20 * 140, i == 0 ? first_end_x : 26 + i % 20 * 140, 20 + i / 20 * 140));
  }
  return R"({"type": "FeatureCollection", "features": [)" + joined(features, ",\n") + "]}";
}

int count_of_steps(const Scratch& project, const std::string& step) {
  const Json trace = Json::parse(project.read("trace.json"));
  return static_cast<int>(std::count_if(trace["traceEvents"].begin(), trace["traceEvents"].end(),
                                        [&](const Json& event) { return event.value("cat", "") == step; }));
}

}  // namespace

TEST_CASE("An edit of a road runs as many units among five hamlets, or beside a refused road, as in one") {
  const auto units_for_an_edit = [](int count, const std::string& more_roads) {
    const Scratch project;
    project.land(hills, 10);
    project.manifest(hamlets(count, 120, more_roads));
    project.settle({"build"});
    CHECK(project.build().error_rules().size() == (more_roads.empty() ? 0 : 1));
    project.manifest(hamlets(count, 123, more_roads));
    return units_of_world(project.units_run_by({"build"}));
  };
  const auto alone = units_for_an_edit(1, "");
  CHECK(alone.at("road line") == 1);
  CHECK(alone.at("lane graph part") > 0);
  CHECK(units_for_an_edit(5, "") == alone);
  CHECK(units_for_an_edit(1,
                          "  copy: {type: lane, points: [[2020, 2000], [2180, 2000]]}\n"
                          "  far: {type: street, points: [[2000, 2000], [2200, 2000]]}\n") == alone);
}

TEST_CASE("A first motorway, which may cut deeper, carves only the tile that it lies on") {
  const Scratch project;
  project.land(hills, 10);
  project.manifest(hamlets(5, 120));
  project.build();
  project.manifest(hamlets(5, 120, "  m1: {type: motorway, points: [[2300, 2500], [2700, 2500]]}\n"));
  CHECK(project.build().touched("tile/") == Names{"tile/land/x2_y2"});
}

TEST_CASE("An output that is lost while a road is edited is written again") {
  const Scratch project;
  project.land(hills, 10);
  project.manifest(hamlets(2, 120));
  project.settle({"build", "--jobs", "2"});
  project.manifest(hamlets(2, 123));
  shell_ok(project, GENERATE("rm out/roads/lane1.glb", "rm -r out/receipts", "rm -r out"));
  CHECK(project.run({"build", "--jobs", "2"}).status == 0);
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("An edit of a large GeoJSON file parses only the batch that it is in") {
  const Scratch project;
  project.land(level_ground, 10);
  project.manifest("networks: {town: {source: town.geojson, types: {default: track}}}");
  project.write("town.geojson", lines_in_a_row(400, 26));
  REQUIRE(project.run({"check", "--trace", project.path("trace.json")}).status == 0);
  CHECK(count_of_steps(project, "parse") > 2);

  project.write("town.geojson", lines_in_a_row(400, 30));
  REQUIRE(project.run({"check", "--trace", project.path("trace.json")}).status == 0);
  // The edit may have made its feature the last of a batch.
  CHECK(count_of_steps(project, "parse") <= 2);
  CHECK(asset_facts(project, "road/town/l0")["length"] == 10);

  std::string broken = lines_in_a_row(400, 30);
  project.write("town.geojson", broken.replace(broken.rfind("[["), 2, R"([["x", )"));
  CHECK(mentions(project.run({"check"}).message("source-unreadable"), "in feature 400"));
}

}  // namespace bakewell
