#include <fmt/format.h>

#include "core/json.h"
#include "os/files.h"
#include "tests/support/finished_roads.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

double rolling_hills(double x, double y) { return 10 + 4 * std::sin(x / 70) * std::cos(y / 90); }

std::vector<Vec3> waypoints(const Scratch& project, const std::string& route) {
  const Json document = Json::parse(project.read("out/routes/" + route + ".json"));
  std::vector<Vec3> points;
  for (const Json& point : document["waypoints"]) points.push_back({point["x"], point["y"], point["z"]});
  return points;
}

double worst_ride_m(const Scratch& project) {
  const FinishedRoads roads(project);
  const std::vector<Vec3> points = waypoints(project, "bus");
  double worst_m = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec3 next = points[(i + 1) % points.size()];
    REQUIRE(distance(points[i].xy(), next.xy()) <= 12);
    for (int step = 0; step < 8; ++step) {
      const Vec3 point = mix(points[i], next, step / 8.0);
      worst_m = std::max(worst_m, std::abs(roads.heights(point.xy(), "carriageway").at(0) - point.z));
    }
  }
  return worst_m;
}

Run check_route(const HeightFunction& ground, const std::string& keys) {
  const Scratch project;
  project.land(ground);
  project.manifest("roads:\n" + road_yaml("high", "high_street", {{30, 50}, {270, 50}}) + "routes:\n  bus: {" + keys +
                   "}\n");
  return project.run({"check"});
}

}  // namespace

TEST_CASE("A 3 km loop rides its road, goes stale when the ground drops, and is seated again") {
  const Scratch project;
  project.land(rolling_hills, 4);
  const std::string ring =
      "roads:\n" + road_yaml("ring", "street", {{200, 200}, {950, 200}, {950, 950}, {200, 950}}, "closed: true");
  project.manifest(ring + "routes:\n  bus: {along: [ring], closed: true}\n");
  REQUIRE(project.build().status == 0);
  CHECK(worst_ride_m(project) <= 0.05);
  std::string old_route;
  for (const Vec3& point : waypoints(project, "bus")) old_route += fmt::format("{},{},{}\n", point.x, point.y, point.z);

  project.land([](double x, double y) { return rolling_hills(x, y) - hollow_m({x, y}, {600, 110}, 120, 7); }, 4);
  remove_tree(project.path(".bakewell"));
  const Findings stale = project.run({"check"}).of_rule("bake-stale");
  REQUIRE(stale.size() == 2);
  CHECK(stale[1].subject.asset.text() == "route/bus");
  CHECK(mentions(project.run({"why", "route/bus"}).output, "terrain/land_x1_y0.png"));
  CHECK(mentions(project.run({"impact", "terrain/land_x1_y0.png"}).output, "route/bus"));
  CHECK(mentions(project.build().output, "waypoints moved, by up to 6."));
  CHECK(worst_ride_m(project) <= 0.05);
  CHECK(project.run({"check"}).status == 0);

  project.write("old.csv", old_route);
  project.manifest(ring + "routes:\n  bus: {source: old.csv, closed: true}\n");
  CHECK(mentions(project.build().message("route-off-surface"), "floating 6."));
}

TEST_CASE("A route stays on its own road under a bridge, where a placement takes the top") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(
      "roads:\n" + road_yaml("below", "street", {{30, 150}, {270, 150}}) +
      road_yaml("span", "street", {{150, 60}, {150, 240}}, "bridge: true") +
      "routes:\n  bus: {points: [[150, 149], [250, 149], [40, 149]]}\nplacements:\n  cat: {points: [[150, 149]]}\n");
  REQUIRE(project.build().status == 0);
  for (const Vec3& point : waypoints(project, "bus")) CHECK(point.z < 10.1);
  CHECK(mentions(project.read("out/placements/cat.json"), "road/span"));
  const Json stack = Json::parse(project.run({"probe", "150", "149"}).output)["surfaces"];
  REQUIRE(stack.size() == 3);
  CHECK(
      (stack[0]["ground"] == true && stack[1]["surface"] == "road/below" && stack[2]["surface"] == "tile/land/x1_y1"));
}

TEST_CASE("From a file with a line and a point, a placement takes the point and a route the line") {
  const Scratch project;
  project.land(level_ground);
  project.write("both.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[200, 200], [250, 200]]}},
    {"type": "Feature", "geometry": {"type": "Point", "coordinates": [220, 210]}}]})");
  project.manifest(
      "placements: {stop: {source: both.geojson}}\nroutes: {walk: {source: both.geojson, off_road: true}}\n");
  REQUIRE(project.build().status == 0);
  const Json points = Json::parse(project.read("out/placements/stop.json"))["points"];
  REQUIRE(points.size() == 1);
  CHECK(points[0]["y"] == 210);
  CHECK(Json::parse(project.read("out/routes/walk.json"))["length"] == 50);
}

TEST_CASE("A new road seats again a placement that had found only terrain") {
  const Scratch project;
  project.land(level_ground);
  const std::string cats = "placements:\n  cat: {points: [[120, 153.5]]}\n  far: {points: [[120, 20]]}\n";
  project.manifest(cats);
  project.build();
  CHECK(mentions(project.read("out/placements/cat.json"), "tile/land/x1_y1"));
  project.manifest(cats + "roads:\n" + road_yaml("new", "street", {{30, 150}, {270, 150}}));
  CHECK(project.build().touched("placement/") == Names{"placement/cat"});
  CHECK(mentions(project.read("out/placements/cat.json"), "road/new"));
}

TEST_CASE("Routes are judged by their ground, their grade and their holds") {
  const std::string on_road = "points: [[40, 49], [260, 49]], ";
  CHECK(check_route(level_ground,
                    on_road + "holds: [{for: pedestrian, range: 11, half_angle: 15, timeout: 8, release_after: 5}]")
            .findings.empty());
  CHECK(mentions(
      check_route(level_ground,
                  on_road + "holds: [{for: pedestrian, range: 11, half_angle: 44, timeout: 8, release_after: 5}]")
          .message("route-hold-cone"),
      "15.3 m wide"));
  for (const char* hold : {"release_after: 5", "timeout: 8", "timeout: 25, cycle: 25, release_after: 5"}) {
    CHECK(check_route(level_ground, fmt::format("{}holds: [{{for: signal, {}}}]", on_road, hold)).error_rules() ==
          Names{"route-hold-timeout"});
  }
  CHECK(mentions(check_route(level_ground, "points: [[40, 60], [260, 60]]").message("route-off-road"), "220 m"));
  CHECK(check_route(level_ground, "points: [[40, 49], [340, 49]]").error_rules() == Names{"route-no-ground"});
  CHECK(check_route(level_ground, "along: [high], closed: true").error_rules() == Names{"route-broken"});
  const std::string cross_country = "off_road: true, points: [[150, 120], [150, 280]]";
  CHECK(check_route([](double, double y) { return y > 200 ? 12 : 10; }, cross_country).error_rules() ==
        Names{"route-grade"});
  CHECK(mentions(check_route([](double, double y) { return y > 200 && std::fmod(y, 10) < 5 ? 51 : 10; }, cross_country)
                     .message("survey-suspect"),
                 "tile/land/x1_y2"));
  const auto patched = [](double x, double y) {
    return std::abs(x - 150) < 4 && std::abs(y - 150) < 40 ? 0 : 50 + 0.05 * x;
  };
  CHECK(mentions(check_route(patched, "off_road: true, points: [[150, 120], [150, 180]]").message("survey-suspect"),
                 "tile/land/x1_y1"));
  CHECK(check_route(patched, "off_road: true, points: [[100, 120], [100, 180]]").findings.empty());
  CHECK(mentions(check_route(level_ground, on_road + "stops: [{name: Typo, at: [100, 240]}]").message("route-stop-far"),
                 "191 m"));
}

TEST_CASE("A route laps a roundabout to turn back, and cannot use none of a road") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(
      "roads:\n" +
      road_yaml("ring", "street", {{220, 150}, {200, 170}, {180, 150}, {200, 130}}, "closed: true, one_way: true") +
      road_yaml("west", "street", {{40, 150}, {180, 150}}) +
      "routes:\n  back: {along: [west, ring, west]}\n  shuttle: {along: [west, ring], closed: true}\n");
  const Run run = project.build();
  CHECK(run.of_rule("route-broken").size() == 1);
  CHECK(Json::parse(project.read("out/routes/back.json"))["length"] > 380);
}

TEST_CASE("A stamp holds where git has checked a text file out with other line endings") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("bakes:\n  nav: {region: [0, 0, 9, 9], files: [nav.obj]}\n");
  for (const auto& [stamped, cloned] : {std::pair("a\nb\n", "a\r\nb\r\n"), {"a\r\nb\r\n", "a\nb\n"}}) {
    project.write("nav.obj", stamped);
    REQUIRE(project.run({"stamp", "bake/nav"}).status == 0);
    project.write("nav.obj", cloned);
    CHECK(project.run({"check"}).status == 0);
    project.write("nav.obj", std::string(cloned) + "c");
    CHECK(project.run({"check"}).error_rules() == Names{"bake-stale"});
  }
}

TEST_CASE("A studio's program runs only in a build, and again only when its ground or inputs change") {
  const Scratch project;
  project.land(level_ground);
  project.write("turf.sh", "echo ran >> runs.txt; cp \"$1\" \"${1%.tif}.json\" \"$2\"\n");
  project.manifest(
      "bakes:\n  turf: {region: [0, 0, 80, 80], inputs: [turf.sh], run: [sh, turf.sh, '{heights}', '{out}']" +
      cacheable() + "}\n");
  const auto runs = [&] { return project.read("runs.txt").size() / 4; };
  project.run({"check"});
  project.run({"build", "--dry-run"});
  CHECK(runs() == 0);
  REQUIRE(project.build().status == 0);
  CHECK(project.read("out/bakes/turf/heights.tif").size() > 81 * 81 * sizeof(float));
  project.land([](double x, double y) { return 10 - hollow_m({x, y}, {90, 90}, 8, 1); });
  CHECK(project.run({"check"}).status == 0);
  project.build();
  CHECK(runs() == 1);
  project.land([](double x, double y) { return 10 - hollow_m({x, y}, {40, 40}, 8, 1); });
  CHECK(project.run({"check"}).error_rules() == Names{"bake-stale"});
  project.build();
  CHECK(runs() == 2);
  project.write("turf.sh", "echo no grass today >&2; exit 4\n");
  CHECK(mentions(project.build().message("bake-failed"), "no grass today"));
  CHECK_FALSE(project.has("out/bakes/turf/heights.tif"));
}

TEST_CASE("A stamped bake goes stale when the ground in its corridor moves, and says where") {
  const Scratch project;
  project.land(level_ground);
  project.write("nav/town.navmesh", "polygons");
  project.manifest(
      "routes:\n  walk: {points: [[20, 20], [280, 280]], off_road: true}\nbakes:\n  nav: {region: {along: route/walk, "
      "width: 20}, files: [nav/town.navmesh]}\n");
  CHECK(mentions(project.build().message("bake-stale"), "never been stamped"));
  REQUIRE(project.run({"stamp", "bake/nav"}).status == 0);
  const auto dig = [&](Vec2 at) {
    project.land([=](double x, double y) { return 10 - hollow_m({x, y}, at, 6, 0.5); });
    remove_tree(project.path(".bakewell"));
    return project.build();
  };
  CHECK(dig({250, 50}).status == 0);
  CHECK(Json::parse(project.run({"status"}).output)["out_of_date"].empty());
  CHECK(mentions(dig({150, 160}).message("bake-stale"), "between (128.0, 128.0) and (192.0, 192.0)"));
  CHECK(mentions(project.run({"why", "bake/nav"}).output, "tile/land/x1_y1"));
}

}  // namespace bakewell
