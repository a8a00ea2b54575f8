#include <fmt/format.h>

#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"
#include "tests/support/traffic_graph.h"

namespace bakewell {
namespace {

const std::vector<Vec2> along_x{{20, 300}, {580, 300}};

FinishedRoads build_lanes(const Scratch& project, const std::string& roads, const std::string& more = "") {
  project.land(level_ground, 2);
  project.manifest("engine: {graph: true}\nroads:\n" + roads + more);
  const Run run = project.build();
  INFO(run.output.substr(0, 1500));
  REQUIRE(run.status == 0);
  return FinishedRoads(project);
}

/// The share of a line along x that is painted.
double painted_share(const FinishedRoads& roads, double from_x, double to_x, double y) {
  const int steps = ceil_int((to_x - from_x) * 10);
  int painted = 0;
  for (int step = 0; step < steps; ++step)
    painted += int{!roads.heights({from_x + step * 0.1 + 0.037, y + 0.011}, "marking").empty()};
  return static_cast<double>(painted) / steps;
}

Json facts_of(const Scratch& project, const std::string& file) {
  return Json::parse(project.read("out/" + file + ".json"));
}

}  // namespace

TEST_CASE("A motorway has its lanes, its lines and its changes, and a route keeps to the kerb lane") {
  for (const double kerb : {-1.0, 1.0}) {
    const Scratch project;
    if (kerb > 0) project.write("rules/side.yaml", "drive_on: right\n");
    const FinishedRoads roads =
        build_lanes(project, road_yaml("m", "motorway", along_x, "lanes: 3"), "routes:\n  coach: {along: [m]}\n");
    roads.check_sound();
    CHECK(facts_of(project, "roads/m")["lanes"] == Json::array({3, 0}));
    CHECK(facts_of(project, "roads/m")["width"] == 14.95);
    CHECK(painted_share(roads, 110, 200, 300 + kerb * 4.175) == 1);
    for (const double offset_m : {0.525, -3.125})
      CHECK_NEAR(painted_share(roads, 110, 200, 300 + kerb * offset_m), 2.0 / 9, 0.01);
    const TrafficGraph graph(project);
    for (const Json& lane : graph.edges("lane", "m"))
      CHECK_NEAR(lane["points"][0][1].get<double>(), 300 + kerb * (2.35 - 3.65 * lane["lane"].get<int>()), 0.002);
    CHECK(graph.reached_from(graph.edges("lane", "m").at(0)).contains("m:f0:1.1>2"));
    CHECK(mentions(project.read("out/routes/coach.json"), fmt::format("{:g}", 300 + kerb * 2.35)));
  }
}

TEST_CASE("A studio's strips are built from left to right, and the median opens at a junction") {
  const Scratch project;
  project.write("rules/types.yaml", R"(road_types:
  boulevard:
    like: high_street
    strips: [{footway: 3}, {cycle: 1.5}, {lane: 3.25}, {median: 2}, {lane: 3.25}, {parking: 2}, {verge: 1}, {footway: 2}]
)");
  const FinishedRoads roads =
      build_lanes(project, road_yaml("a", "boulevard", along_x) + road_yaml("b", "street", {{300, 200}, {300, 400}}));
  for (const auto& [offset_m, material] : std::vector<std::pair<double, std::string>>{{-8, "footway"},
                                                                                      {-6.1, "kerb"},
                                                                                      {-5, "carriageway"},
                                                                                      {-0.5, "verge"},
                                                                                      {5, "carriageway"},
                                                                                      {6.5, "verge"},
                                                                                      {8, "footway"}}) {
    INFO(offset_m);
    for (const double x : {100.3, 285.3}) CHECK(roads.heights({x, 300 + offset_m}, material).size() == 1);
  }
  CHECK(roads.heights({100.3, 299.5}, "carriageway").empty());
  CHECK(roads.heights({300.3, 299.5}, "carriageway").size() == 1);
  CHECK(painted_share(roads, 100, 150, 295.5) == 1);
}

TEST_CASE("A road may have a footway on one side, and a change of lanes tapers") {
  const Scratch project;
  const FinishedRoads roads =
      build_lanes(project, road_yaml("a", "high_street", {{20, 300}, {300, 300}}, "footways: left") +
                               road_yaml("b", "high_street", {{300, 300}, {580, 300}}, "lanes: [2, 1]") +
                               road_yaml("c", "street", {{150, 200}, {150, 400}}));
  roads.check_sound();
  CHECK(roads.heights({100.3, 295}, "footway").size() == 1);
  CHECK(roads.heights({100.3, 305}, "footway").empty());
  CHECK(roads.heights({250.3, 304.5}, "carriageway").empty());
  CHECK(roads.heights({297.3, 304.5}, "carriageway").size() == 1);
  CHECK(facts_of(project, "roads/b")["lanes"] == Json::array({2, 1}));
}

TEST_CASE("Lanes and strips that make no road are refused with their cause") {
  for (const auto& [file, text, cause] : std::vector<std::array<std::string, 3>>{
           {"rules/a.yaml", "road_types: {x: {strips: [{verge: 1}]}}", "has no lane"},
           {"rules/a.yaml", "road_types: {x: {strips: [{lane: 3}, {footway: 2}, {lane: 3}]}}",
            "within its carriageway"},
           {"rules/a.yaml", "road_types: {x: {strips: [{median: 1}, {lane: 3}]}}", "between two lanes"},
           {"manifests/a.yaml", "roads:\n" + road_yaml("a", "lane", along_x, "lanes: [0, 2]"), "at least 1"},
           {"manifests/a.yaml", "roads:\n" + road_yaml("a", "lane", along_x, "lanes: [1, 1], one_way: true"),
            "disagree"},
           {"manifests/a.yaml", "roads:\n" + road_yaml("a", "lane", along_x, "lanes: 4, width: 4"), "too narrow"},
           {"manifests/a.yaml", "roads:\n" + road_yaml("a", "lane", along_x, "bridge: true, tunnel: true"), "both"}}) {
    const Scratch project;
    project.write(file, text);
    const Run run = project.build();
    CHECK(run.status != 0);
    CHECK(mentions(run.output, cause));
  }
}

TEST_CASE("A slip road merges with a nose and a broken line, and no giving way") {
  for (const bool diverges : {false, true}) {
    const Scratch project;
    // Its near edge line crosses the motorway's 89 m from its end, and its far one at 4 m.
    const double way = diverges ? 1 : -1;
    std::vector<Vec2> slip{{300, 300}, {300 + way * 250, 289}};
    if (!diverges) std::swap(slip[0], slip[1]);
    const FinishedRoads roads =
        build_lanes(project, road_yaml("m", "motorway", along_x) + road_yaml("slip", "slip_road", slip),
                    fmt::format("routes:\n  coach: {{along: [{}]}}\n", diverges ? "m, slip" : "slip, m"));
    roads.check_sound();
    CHECK(facts_of(project, "junctions/m+slip")["kind"] == (diverges ? "diverge" : "merge"));
    const auto share = [&](double near_m, double far_m, double y) {
      return painted_share(roads, 300 + std::min(way * near_m, way * far_m), 300 + std::max(way * near_m, way * far_m),
                           y);
    };
    CHECK(share(-100, 200, 304.95) == 1);
    CHECK(share(-100, 0, 297.65) == 1);
    CHECK_NEAR(share(20, 80, 297.65), 0.5, 0.02);
    CHECK(share(100, 200, 297.65) == 1);
    CHECK_NEAR(share(130, 181, 297), 1.0 / 3, 0.05);
    CHECK(share(-100, 200, 299.4) == 0);
    const TrafficGraph graph(project);
    for (const Json& turn : graph.edges("turn", diverges ? "slip" : "m")) {
      if (!mentions(turn["id"].get<std::string>(), "slip")) continue;
      CHECK(turn["id"] == (diverges ? "m:f0:0>slip:f0:0" : "slip:f0:0>m:f1:0"));
      for (const Json& point : turn["points"]) CHECK(point[1].get<double>() < 299.7);
    }
  }
}

TEST_CASE("Slip roads that stop at the edge merge and diverge, and one that is drawn backwards is named") {
  const Scratch project;
  build_lanes(project, road_yaml("m", "motorway", along_x) + road_yaml("on", "slip_road", {{50, 275}, {250, 294}}) +
                           road_yaml("off", "slip_road", {{350, 294}, {550, 275}}))
      .check_sound();
  CHECK(facts_of(project, "junctions/m+on")["kind"] == "merge");
  CHECK(facts_of(project, "junctions/m+off")["kind"] == "diverge");
  CHECK(project.build().of_rule("road-wrong-way").empty());
  project.manifest("roads:\n" + road_yaml("m", "motorway", along_x) +
                   road_yaml("on", "slip_road", {{250, 300}, {50, 260}}));
  CHECK(mentions(project.build().message("road-wrong-way"), "against that of road/m"));
}

TEST_CASE("Two ways that share a node meet there, though they only touch") {
  const Scratch project;
  project.land(level_ground, 2);
  const auto way = [](int id, const std::string& points) {
    return fmt::format(
        R"({{"type":"Feature","id":{},"properties":{{"highway":"service"}},"geometry":{{"type":"LineString","coordinates":{}}}}})",
        id, points);
  };
  project.write("map.geojson", R"({"type":"FeatureCollection","features":[)" +
                                   way(1, "[[200,280],[300,300],[400,280]]") + "," +
                                   way(2, "[[250,350],[300,300],[350,350]]") + "]}");
  project.manifest("networks: {n: {source: map.geojson, preset: osm}}\n");
  CHECK_NONE(project.build().error_rules());
  CHECK(FinishedRoads(project).junction_count() == 1);
}

TEST_CASE("A road that splits round an island does not give way to itself, and has no hairpin") {
  const Scratch project;
  const FinishedRoads roads =
      build_lanes(project, road_yaml("stem", "b_road", {{100, 300}, {300, 300}}) +
                               road_yaml("in", "b_road", {{300, 300}, {380, 280}}, "one_way: true") +
                               road_yaml("out", "b_road", {{380, 320}, {300, 300}}, "one_way: true") +
                               road_yaml("cross", "a_road", {{380, 200}, {380, 400}}));
  CHECK(facts_of(project, "junctions/in+out")["kind"] == "split");
  CHECK(roads.area_m2("marking", {{298, 280}, {345, 320}}) == 0);
  CHECK(roads.area_m2("marking", {{365, 270}, {376, 290}}) > 1);
  const std::vector<Json> turns = TrafficGraph(project).edges("turn", "in");
  REQUIRE(turns.size() == 1);
  CHECK(turns[0]["id"] == "stem:f0:0>in:f0:0");
}

}  // namespace bakewell
