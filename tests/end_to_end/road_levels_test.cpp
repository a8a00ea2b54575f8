#include <fmt/format.h>

#include "core/json.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

const std::vector<Vec2> across_the_land{{20, 300}, {580, 300}};

Run build_levels(const Scratch& project, const HeightFunction& ground, const std::string& manifest) {
  project.land(ground, 2);
  project.manifest(manifest);
  return project.build();
}

/// Three roads end to end along a line through (300, 300). The middle one has the keys.
std::string crossing_yaml(const std::string& name, const std::string& type, Vec2 way, double half_m, double ramp_m,
                          const std::string& keys) {
  const auto at = [&](double along_m) { return Vec2{300, 300} + unit(way) * along_m; };
  return road_yaml(name + "_in", type, {at(-half_m - ramp_m), at(-half_m)}) +
         road_yaml(name, type, {at(-half_m), at(half_m)}, keys) +
         road_yaml(name + "_out", type, {at(half_m), at(half_m + ramp_m)});
}

double height_near(const FinishedRoads& roads, const std::string& road, Vec2 place) {
  const std::vector<Vec3> line = roads.centreline(road);
  return std::min_element(line.begin(), line.end(),
                          [&](Vec3 a, Vec3 b) { return distance(a.xy(), place) < distance(b.xy(), place); })
      ->z;
}

double terrain_at(const Scratch& project, Vec2 place) { return probed_heights(project, place).at("terrain"); }

}  // namespace

TEST_CASE("Bridges stack in the order of their layers, whichever is longer") {
  for (const int long_layer : {1, 2}) {
    const Scratch project;
    const Run run = build_levels(
        project, level_ground,
        "roads:\n" + road_yaml("m", "motorway", across_the_land) +
            crossing_yaml("long", "street", {1, 2}, 90, 150, fmt::format("bridge: true, layer: {}", long_layer)) +
            crossing_yaml("short", "street", {-1, 2}, 70, 150, fmt::format("bridge: true, layer: {}", 3 - long_layer)));
    CHECK_NONE(run.error_rules());
    CHECK(run.of_rule("road-headroom").empty());
    const FinishedRoads roads(project);
    roads.check_sound();
    const double lower_z = height_near(roads, long_layer == 1 ? "long" : "short", {300, 300});
    CHECK(lower_z - height_near(roads, "m", {300, 300}) >= 5.9);
    CHECK(height_near(roads, long_layer == 1 ? "short" : "long", {300, 300}) - lower_z >= 5.9);
  }
}

TEST_CASE("The lower road dips under a bridge that cannot rise") {
  const Scratch project;
  const Run run = build_levels(
      project, level_ground,
      "roads:\n" + road_yaml("below", "b_road", across_the_land) +
          "  span: {type: lane, bridge: true, points: [[300, 270, 11], [300, 300, 11], [300, 330, 11]]}\n");
  CHECK_NONE(run.error_rules());
  CHECK(run.of_rule("road-headroom").empty());
  CHECK_NEAR(height_near(FinishedRoads(project), "below", {300, 300}), 11 - 6.05, 0.15);
}

TEST_CASE("A pinned bridge that comes down to a street which ends on it says so") {
  const Scratch project;
  const auto build_with_street_to = [&](double end_y) {
    return build_levels(project, level_ground,
                        "roads:\n  span: {type: street, bridge: true, points: [[200, 300, 18], [400, 300, 18]]}\n" +
                            road_yaml("below", "street", {{300, 150}, {300, end_y}}));
  };
  CHECK(build_with_street_to(300).of_rule("bridge-sag").size() == 1);
  CHECK(build_with_street_to(350).of_rule("bridge-sag").empty());
}

TEST_CASE("A stack that cannot be built names its roads, the height that it lacks, and a change that works") {
  const Scratch project;
  const auto build_with = [&](const std::string& keys) {
    return build_levels(
        project, level_ground,
        "roads:\n  below: {type: b_road, points: [[290, 300, 10], [300, 300, 10], [580, 300, 10]]}\n"
        "  span: {type: b_road, speed_mph: 10, bridge: true, points: [[300, 280, 10.5], [300, 320, 10.5]]" +
            keys + "}\n");
  };
  const Findings refusals = build_with("").of_rule("road-overlap");
  REQUIRE(refusals.size() == 1);
  CHECK(mentions(refusals[0].message, "must pass over road/below at (300.0, "));
  CHECK(mentions(refusals[0].message, " m of the least 2 m between them"));
  const std::string& fix = refusals[0].fix;
  const size_t start = fix.find("give road/span `");
  REQUIRE(start != std::string::npos);
  const std::string change = split(fix.substr(start), '`').at(1);
  CHECK_NONE(build_with(", " + change).error_rules());
}

TEST_CASE("No wall stands in the road below a bridge that is drawn too short") {
  // With the side road, the bridge ends in a junction and cannot simply be made longer.
  for (const bool has_side_road : {false, true}) {
    const Scratch project;
    std::string roads_yaml = "roads:\n" + road_yaml("m", "motorway", across_the_land, "lanes: 3") +
                             crossing_yaml("span", "b_road", {0, 1}, 9, 200, "bridge: true");
    if (has_side_road) roads_yaml += road_yaml("side", "b_road", {{300, 309}, {450, 420}});
    const Run run = build_levels(project, level_ground, roads_yaml);
    CHECK_NONE(run.error_rules());
    CHECK(run.of_rule("road-headroom").empty());
    const FinishedRoads roads(project);
    const double motorway_z = height_near(roads, "m", {300, 300});
    CHECK(roads.lowest_z("skirt", {{280, 292.7}, {320, 307.3}}) > motorway_z + 5);
  }
}

TEST_CASE("A tunnel leaves the hill and what stands on it alone, and a route stays inside") {
  const Scratch project;
  const auto hill = [](double x, double y) { return 10 + hollow_m({x, y}, {300, 300}, 170, 30); };
  const Run run = build_levels(
      project, hill,
      "roads:\n" + crossing_yaml("bore", "b_road", {1, 0}, 130, 140, "tunnel: true") +
          road_yaml("over", "track", {{300, 280}, {300, 320}}) +
          "routes:\n  bus: {along: [bore_in, bore, bore_out]}\n  walker: {points: [[40, 300], [560, 300]]}\n"
          "placements:\n  mast: {points: [[270, 300]]}\n");
  CHECK_NONE(run.error_rules());
  CHECK(run.of_rule("road-headroom").empty());
  const FinishedRoads roads(project);
  roads.check_sound();
  CHECK(roads.junction_count() == 0);
  for (const double x : {176.0, 220.0, 380.0}) CHECK_NEAR(terrain_at(project, {x, 300}), hill(x, 300), 0.01);
  CHECK(height_near(roads, "bore", {170, 300}) <= hill(170, 300) - 5.9);
  for (const std::string route : {"bus", "walker"}) {
    const Json file = Json::parse(project.read("out/routes/" + route + ".json"));
    for (const Json& waypoint : file["waypoints"]) CHECK(waypoint["z"].get<double>() < 11);
  }
  CHECK_NEAR(Json::parse(project.read("out/placements/mast.json"))["points"][0]["z"].get<double>(), hill(270, 300),
             0.01);
}

TEST_CASE("A tunnel runs along under a street, and one that is too short to get under the ground says so") {
  const Scratch project;
  const Run run = build_levels(project, level_ground,
                               "roads:\n" + road_yaml("bore", "street", across_the_land, "tunnel: true") +
                                   road_yaml("above", "street", {{220, 300}, {380, 300}}) +
                                   road_yaml("stub", "b_road", {{250, 100}, {310, 100}}, "tunnel: true"));
  CHECK_NONE(run.error_rules());
  CHECK(FinishedRoads(project).junction_count() == 0);
  REQUIRE(run.of_rule("road-headroom").size() == 1);
  CHECK(run.of_rule("road-headroom")[0].subject.asset.text() == "road/stub");
}

TEST_CASE("Headroom that cannot be had bends no road") {
  const Scratch project;
  const Run run =
      build_levels(project, level_ground,
                   "roads:\n  m: {type: motorway, points: [[20, 300], [300, 300, 10], [580, 300]]}\n"
                   "  span: {type: lane, bridge: true, points: [[300, 270, 14], [300, 300, 14], [300, 330, 14]]}\n");
  CHECK(mentions(run.message("road-headroom"), "over road/m"));
  double farthest_m = 0;
  for (const Vec3& point : FinishedRoads(project).centreline("m"))
    farthest_m = std::max(farthest_m, std::abs(point.z - 10));
  CHECK(farthest_m < 0.3);
}

TEST_CASE("A main road keeps its profile through two crossroads on a hill") {
  for (const std::string type : {"street", "high_street", "a_road"}) {
    INFO(type);
    const Scratch project;
    const Run run = build_levels(
        project, [](double x, double) { return 0.08 * x; },
        "roads:\n" + road_yaml("main", type, across_the_land) + road_yaml("a", "street", {{285, 200}, {285, 400}}) +
            road_yaml("b", "street", {{315, 200}, {315, 400}}));
    CHECK_NONE(run.error_rules());
    const std::vector<Vec3> line = FinishedRoads(project).centreline("main");
    double worst_points = 0;
    for (size_t i = 1; i < line.size(); ++i)
      worst_points =
          std::max(worst_points, std::abs((line[i].z - line[i - 1].z) / (line[i].x - line[i - 1].x) * 100 - 8));
    CHECK(worst_points < 1.5);
  }
}

TEST_CASE("A motorway rides smoothly over rough ground and over its joins, or says that it cannot") {
  const Scratch project;
  const auto rough = [](double x, double) { return 20 + 6 * std::sin(x / 35) + 2 * std::sin(x / 9); };
  CHECK(build_levels(project, rough, "roads:\n" + crossing_yaml("m", "motorway", {1, 0}, 38, 228, "lanes: 2"))
            .of_rule("road-ride")
            .empty());
  const FinishedRoads roads(project);
  double worst_m_s2 = 0;
  for (int x = 45; x < 555; ++x) {
    const auto z = [&](int ahead_m) { return roads.heights({x + ahead_m + 0.01, 300.01}, "carriageway").at(0); };
    worst_m_s2 = std::max(worst_m_s2, std::abs(z(-4) - 2 * z(0) + z(4)) / 16 * square(70 * 0.44704));
  }
  CHECK(worst_m_s2 <= 0.5);
  const Run pinned =
      build_levels(project, level_ground,
                   "roads:\n  m: {type: motorway, points: [[250, 300, 10], [300, 300, 12], [350, 300, 10]]}\n");
  CHECK_NONE(pinned.error_rules());
  CHECK(mentions(pinned.message("road-ride"), "where 0.5 is the most"));
}

TEST_CASE("The ground climbs behind a retaining wall, and leaves its foot clean") {
  const Scratch project;
  const Vec2 way = unit({5, 2});
  const auto at = [&](double along_m, double aside_m) {
    return Vec2{300, 300} + way * along_m + right_of(way) * aside_m;
  };
  const auto pinned = [&](const std::string& name, double aside_m, double z) {
    const auto point = [&](double along_m) {
      return fmt::format("[{}, {}, {}]", at(along_m, aside_m).x, at(along_m, aside_m).y, z);
    };
    return fmt::format("  {}: {{type: b_road, points: [{}, {}, {}, {}, {}]}}\n", name, point(-20), point(-10), point(0),
                       point(10), point(20));
  };
  CHECK_NONE(
      build_levels(project, level_ground, "roads:\n" + pinned("low", 0, 6) + pinned("high", 14, 14)).error_rules());
  // The upper road's wall is 9.25 m out, where the lower one's cutting has risen by about a metre.
  for (int along_m = -4; along_m <= 4; ++along_m) CHECK(terrain_at(project, at(along_m, 9)) < 7.5);
}

}  // namespace bakewell
