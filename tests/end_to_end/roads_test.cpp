#include <fmt/format.h>

#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr Vec2 middle{150, 150};
const std::vector<Vec2> west_to_east{{30, 150}, {270, 150}};

Vec2 arm(double angle_deg, double length_m = 100, Vec2 from = middle) {
  return from + turned({length_m, 0}, radians(angle_deg));
}

/// Builds roads that must all stand.
FinishedRoads build_sound(const Scratch& project, const HeightFunction& ground, const std::string& roads,
                          double spacing_m = 1) {
  project.land(ground, spacing_m);
  project.manifest("roads:\n" + roads);
  const Run run = project.build();
  INFO(roads << run.output.substr(0, 1500));
  REQUIRE(run.status == 0);
  FinishedRoads finished(project);
  finished.check_sound();
  return finished;
}

Run build_on(const HeightFunction& ground, const std::string& roads) {
  const Scratch project;
  project.land(ground);
  project.manifest("roads:\n" + roads);
  return project.build();
}

HeightFunction slope(double east, double south) {
  return [=](double x, double y) { return east * (x - 150) + south * (y - 150); };
}

}  // namespace

TEST_CASE("A street has its camber, kerbs, footways and centre line") {
  const Scratch project;
  const FinishedRoads roads = build_sound(project, level_ground, road_yaml("a", "street", west_to_east));
  CHECK_NEAR(roads.heights({100.5, 150.01}, "carriageway").at(0), 10, 0.01);
  CHECK_NEAR(roads.heights({100.5, 152}, "carriageway").at(0), 10 - 0.05, 0.01);
  CHECK_NEAR(roads.heights({100.5, 154}, "footway").at(0), 10 - 2.75 * 0.025 + 0.125, 0.01);
  CHECK_NEAR(roads.area_m2("carriageway", Box::around(middle, 200)), 240 * 5.5, 0.1);
  CHECK_NEAR(roads.area_m2("marking", Box::around(middle, 200)), 40 * 2 * 0.1, 0.01);
}

TEST_CASE("The corner between a lane and a track needs no footway, though a street is nearest to it") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(R"(roads:
  street: {type: street, shape: polyline, points: [[118, 174.7], [122.8, 173.1], [127.6, 169.4], [132.9, 164.5], [159.4, 136.3]]}
  lane: {type: lane, shape: polyline, points: [[110.5, 139.3], [119.3, 161.2], [120, 168.5], [118, 174.7], [115.1, 180.6], [105.6, 216.5]]}
  fork: {type: lane, shape: polyline, points: [[63.8, 122.2], [97.9, 150.5], [104.2, 158.2], [109.9, 168.3], [115.1, 180.6]]}
  track: {type: track, shape: polyline, points: [[122.8, 173.1], [125.3, 176.4], [157.9, 211.3]]}
)");
  CHECK_NONE(project.build().error_rules());
}

TEST_CASE("A skewed T on a hillside has three unbroken pavements and one triangle, on the driver's side") {
  for (const bool drive_on_right : {false, true}) {
    const Scratch project;
    if (drive_on_right) project.write("rules/side.yaml", "drive_on: right\n");
    const Vec2 landing{150, 150.16};
    const FinishedRoads roads = build_sound(
        project, slope(0, 0.12),
        road_yaml("main", "street", west_to_east) + road_yaml("side", "street", {arm(78, 100, landing), landing}));
    CHECK(roads.junction_count() == 1);
    // A walk 1 m behind the kerb: along the far side, and round each corner's circle of 6 m.
    for (int x = 120; x < 180; ++x) CHECK(roads.heights({x + 0.1, 146.2}, "footway").size() == 1);
    for (const double side : {-1.0, 1.0}) {
      const double half_deg = side > 0 ? 39 : 51;
      const Vec2 centre = arm(78 - side * half_deg, 8.75 / std::sin(radians(half_deg)), {149.966, 150});
      for (int step = 0; step <= 10; ++step)
        CHECK_FALSE(roads.heights(arm(-90 - side * (180 - 2 * half_deg) * step / 10, 5, centre), "footway").empty());
      const Vec2 triangle_base = arm(78, side > 0 ? 6.35 : 5.8, arm(-12, side * 1.375, landing));
      CHECK(roads.heights(triangle_base, "marking").empty() == ((side > 0) != drive_on_right));
    }
  }
}

TEST_CASE("The traps of junction building give sound roads and the right number of junctions") {
  struct Trap {
    const char* name;
    int junctions;
    HeightFunction ground;
    std::string roads;
  };
  const std::string through = road_yaml("main", "street", west_to_east);
  std::string star;
  for (const int angle : {0, 70, 140, 190, 280})
    star += road_yaml(fmt::format("arm{}", angle), angle == 140 ? "lane" : "street", {middle, arm(angle)});
  for (const Trap& trap : std::vector<Trap>{
           {"acute fork", 1, slope(0.05, 0),
            through + road_yaml("fork", "street", {{100, 150}, arm(8, 170, {100, 150})})},
           {"butt join with a taper", 0, slope(0.05, 0),
            road_yaml("a", "lane", {{30, 150}, middle}) + road_yaml("b", "high_street", {middle, arm(4)})},
           {"stagger", 1, slope(0, 0.06),
            through + road_yaml("n", "street", {{149, 40}, {149, 150}}) +
                road_yaml("s", "street", {{151, 260}, {151, 150}})},
           {"crescent", 2, slope(0, 0.06),
            through + road_yaml("c", "street", {{110, 150}, {115, 185}, {150, 200}, {185, 185}, {190, 150}},
                                "shape: spline")},
           {"two crossroads on a hill", 2, slope(0.08, 0),
            road_yaml("main", "high_street", west_to_east) + road_yaml("a", "street", {{135, 40}, {135, 260}}) +
                road_yaml("b", "street", {{165, 40}, {165, 260}})},
           {"folding bend", 0, slope(0.03, 0),
            road_yaml("a", "a_road", {{40, 150}, {150, 150}, {154, 154}, {120, 260}})},
           {"five arms", 1, slope(0, 0.1), star},
           {"a road that meets itself", 1, slope(0, 0.04),
            road_yaml("a", "street", {{30, 150}, {200, 150}, {220, 110}, {170, 90}, middle})},
           {"short and overshot ends", 2, level_ground,
            through + road_yaml("a", "street", {{100, 60}, {100, 146}}) +
                road_yaml("b", "street", {{200, 60}, {200, 153.5}})},
           {"shared footways", 0, slope(0, 0.25), through + road_yaml("a", "street", {{30, 158}, {270, 158}})}}) {
    INFO(trap.name);
    const Scratch project;
    CHECK(build_sound(project, trap.ground, trap.roads).junction_count() == trap.junctions);
  }
}

TEST_CASE("Any two types meet soundly at any angle on any slope") {
  const Names types{"a_road", "b_road", "high_street", "street", "lane", "track"};
  for (unsigned seed = 0; seed < 16; ++seed) {
    Dice dice(seed);
    const double heading = dice.between(0, 180);
    const double angle = heading + dice.between(30, 150);
    const Vec2 landing = arm(heading + 90, dice.between(-1.5, 1.5));
    const Vec2 hill = arm(dice.between(0, 360), dice.between(0, 0.12), {});
    std::string roads = road_yaml("a", types[dice.below(6)], {arm(heading, 60), arm(heading + 180, 60)});
    roads += road_yaml("b", types[dice.below(6)],
                       {arm(angle, 60, landing), seed % 3 == 0 ? arm(angle + 180, 60, landing) : landing});
    const Scratch project;
    CHECK(build_sound(project, slope(hill.x, hill.y), roads, 1 + seed % 2).junction_count() == 1);
  }
}

TEST_CASE("A fast bend falls inwards") {
  const Scratch project;
  const FinishedRoads roads =
      build_sound(project, level_ground, road_yaml("a", "a_road", {{30, 200}, middle, {270, 200}}, "shape: spline"), 2);
  CHECK_NEAR(roads.heights({150, 147}, "carriageway").at(0) - roads.heights({150, 153}, "carriageway").at(0), 6 * 0.07,
             0.03);
}

TEST_CASE("A track that turns a square corner while it climbs has no step on the inside") {
  const Scratch project;
  const auto slope = [](double x, double y) { return 10 + 0.1 * (x - y); };
  const FinishedRoads roads = build_sound(project, slope, road_yaml("t", "track", {{100, 150}, middle, {150, 100}}));
  double steepest = 0;
  for (const FinishedRoads::Face& face : roads.faces_of("carriageway_dirt")) {
    if (face.area_m2() < 0.02) continue;
    const auto& [a, b, c] = face.corners;
    const Vec2 tilt = (c.xy() - a.xy()) * (b.z - a.z) - (b.xy() - a.xy()) * (c.z - a.z);
    steepest = std::max(steepest, length(tilt) / (2 * face.area_m2()));
  }
  // To cut the corner is steeper than to go round it.
  CHECK(steepest > 0.1);
  CHECK(steepest < 1.0 / 3);
}

TEST_CASE("A bridge rises for headroom, warns when it cannot, and is refused when it is too low") {
  const std::string below = road_yaml("below", "a_road", west_to_east);
  const Scratch project;
  const FinishedRoads roads = build_sound(project, level_ground,
                                          below + road_yaml("north", "street", {{150, 20}, {150, 130}}) +
                                              road_yaml("span", "street", {{150, 130}, {150, 170}}, "bridge: true") +
                                              road_yaml("south", "street", {{150, 170}, {150, 280}}));
  CHECK(roads.junction_count() == 0);
  const std::vector<double> decks = roads.heights({150.3, 150.2}, "carriageway");
  REQUIRE(decks.size() == 2);
  CHECK_NEAR(std::min(decks[0], decks[1]), 10, 0.05);
  CHECK(std::abs(decks[0] - decks[1]) >= 5.3 + 0.6);
  const auto pinned = [&](int z) {
    return build_on(
        level_ground,
        "  below: {type: a_road, points: [[30, 150, 10], [150, 150, 10], [270, 150, 10]]}\n" +
            fmt::format(
                "  span: {{type: lane, bridge: true, points: [[150, 130, {0}], [150, 150, {0}], [150, 170, {0}]]}}\n",
                z));
  };
  CHECK(mentions(pinned(14).message("road-headroom"), "over road/below"));
  CHECK(pinned(11).error_rules() == Names{"road-overlap"});
}

TEST_CASE("A road that cannot keep its gradient says by how much, carves nothing, and can be allowed") {
  const Scratch project;
  project.land(slope(0.2, 0));
  project.build();
  const auto uncarved = project.outputs();
  project.manifest("roads:\n" + road_yaml("a", "a_road", west_to_east));
  // 48 m of hill less 8 m of cut and 8 m of fill, over 240 m.
  CHECK(mentions(project.build().message("road-gradient"), "gradient of 13.3%"));
  CHECK(project.outputs() == uncarved);
  project.manifest("roads:\n" +
                   road_yaml("a", "a_road", west_to_east, "max_gradient: {percent: 21, reason: a mountain pass}"));
  CHECK(project.build().findings.empty());
}

TEST_CASE("A road that cannot be built costs only itself") {
  const std::string through = "  main: {type: street, points: [[30, 150, 10], [150, 150, 10], [270, 150, 10]]}\n";
  for (const auto& [rule, points] :
       std::vector<std::pair<std::string, std::string>>{{"road-degenerate", "[[150, 150], [150, 150.5]]"},
                                                        {"road-degenerate", "[[150, 50, 40], [150, 150]]"},
                                                        {"road-overlap", "[[60, 152], [240, 152]]"},
                                                        {"junction-unbuildable", "[[150, 50], [150, 150, 13]]"},
                                                        {"road-no-ground", "[[150, -20], [150, 150]]"}}) {
    const Run run = build_on(level_ground, fmt::format("{}  bad: {{type: lane, points: {}}}\n", through, points));
    INFO(run.output);
    CHECK(run.error_rules() == Names{rule});
    CHECK(run.of_rule(rule).size() == 1);
    CHECK(run.of_rule(rule).at(0).subject.asset.text() == "road/bad");
  }
}

TEST_CASE("Zero clearance is not a pass") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("roads:\n" + road_yaml("a", "lane", west_to_east));
  project.write("rules/flush.yaml", "limits: {formation: 0}\n");
  CHECK(project.build().error_rules() == Names{"road-clearance"});
}

TEST_CASE("A studio adds a road type in its rules") {
  const Scratch project;
  project.write("rules/types.yaml", "road_types:\n  mews: {like: street, width: 4.5, surface: cobbles}\n");
  CHECK_NEAR(build_sound(project, level_ground, road_yaml("a", "mews", west_to_east))
                 .area_m2("carriageway_cobbles", Box::around(middle, 200)),
             240 * 4.5, 0.1);
}

}  // namespace bakewell
