#include <fmt/format.h>

#include "tests/support/finished_roads.h"
#include "tests/support/mapped_town.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

using Tags = std::map<std::string, std::string>;

Tags one_way(const char* highway, int lanes, Tags more = {}) {
  more.insert({{"highway", highway}, {"oneway", "yes"}, {"lanes", std::to_string(lanes)}, {"maxspeed", "50"}});
  return more;
}

double steepest_percent(const std::vector<Vec3>& line) {
  double most = 0;
  for (size_t i = 1; i < line.size(); ++i)
    most = std::max(most, 100 * std::abs(line[i].z - line[i - 1].z) / distance(line[i].xy(), line[i - 1].xy()));
  return most;
}

/// Of the paved width at that x, to 5 cm.
double carriageway_m(const FinishedRoads& roads, double x, double from_y, double to_y) {
  double width_m = 0;
  for (int step = 0; from_y + step * 0.05 < to_y; ++step)
    width_m += roads.heights({x, from_y + step * 0.05}, "carriageway").empty() ? 0 : 0.05;
  return width_m;
}

}  // namespace

TEST_CASE("A road's edges and ends slope down to the ground, round its junctions too") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest("roads:\n" + road_yaml("main", "street", {{50, 300}, {550, 300}}) +
                   road_yaml("side", "lane", {{300, 300}, {300, 450}}));
  REQUIRE_NONE(project.build().findings);
  const FinishedRoads roads(project);
  roads.check_sound();
  const auto top_z = [&](Vec2 place) {
    double z = 9.8;
    for (const char* material : {"carriageway", "kerb", "footway", "verge"}) {
      for (const double found : roads.heights(place, material)) z = std::max(z, found);
    }
    return z;
  };
  // From the formation, on to the back of a footway, a verge, an end and a corner.
  for (const auto& [from, to] : {std::pair<Vec2, Vec2>{{100, 293}, {100, 296}},
                                 {{300, 293}, {300, 296}},
                                 {{305, 400}, {301, 400}},
                                 {{48, 300.5}, {51, 300.5}},
                                 {{309, 309}, {304.5, 304.5}}}) {
    double largest_step_m = 0;
    for (int step = 1; step <= 200; ++step)
      largest_step_m =
          std::max(largest_step_m, top_z(mix(from, to, step / 200.0)) - top_z(mix(from, to, (step - 1) / 200.0)));
    CHECK(top_z(to) > 9.9);
    CHECK(largest_step_m < 0.03);
  }
  CHECK_NEAR(probed_heights(project, {100, 294.95}).at("ground"), top_z({100, 294.95}), 0.002);
}

TEST_CASE("Two roads that are pinned apart side by side are two surfaces, with a wall between") {
  const Scratch project;
  project.land(level_ground, 2);
  const auto road = [](const char* name, int y, int middle_z) {
    return fmt::format(
        "  {0}: {{type: a_road, one_way: true, lanes: 2, speed_kph: 50, points: [[50, {1}, 10], [300, {1}, {2}], [550, "
        "{1}, 10]]}}\n",
        name, y, middle_z);
  };
  project.manifest("roads:\n" + road("low", 300, 10) + road("high", 309, 15));
  CHECK_NONE(project.build().error_rules());
  const FinishedRoads roads(project);
  roads.check_sound();
  for (const Vec3& point : roads.centreline("low")) CHECK_NEAR(point.z, 10, 0.01);
  CHECK_NEAR(roads.heights({300, 303.6}, "carriageway").at(0), 9.91, 0.02);
  CHECK_NEAR(roads.heights({300, 305.4}, "carriageway").at(0), 14.91, 0.02);
  CHECK(roads.lowest_z("skirt", {{295, 304.51}, {305, 304.7}}) < 9.8);
}

TEST_CASE("A flyover is built between its slip roads, at its desirable gradient and with no grass") {
  const Tags slip = one_way("primary_link", 1);
  const MappedTown town({{"1", {{20, 300}, {100, 300}, {200, 300}}, one_way("primary", 2)},
                         {"2", {{200, 300}, {400, 300}}, one_way("primary", 2, {{"bridge", "yes"}})},
                         {"3", {{400, 300}, {500, 300}, {580, 300}}, one_way("primary", 2)},
                         {"4", {{100, 300}, {140, 306.6}, {300, 306.6}}, slip},
                         {"5", {{300, 306.6}, {460, 306.6}, {500, 300}}, slip},
                         {"6", {{300, 100}, {300, 306.6}, {300, 500}}, {{"highway", "residential"}}}});
  const Run run = town.build();
  CHECK_NONE(run.error_rules());
  CHECK_NONE(run.of_rule("road-headroom"));
  const FinishedRoads roads(town);
  roads.check_sound();
  CHECK(roads.heights({260, 300}, "carriageway").at(0) > 14);
  CHECK_NEAR(roads.heights({260, 306.6}, "carriageway").at(0), 10, 0.3);
  for (const char* road : {"town/w1", "town/w2"}) CHECK(steepest_percent(roads.centreline(road)) < 6.2);
  CHECK(roads.heights({260, 295.5}, "footway").size() == 1);
  CHECK_NONE(roads.heights({260, 295.5}, "verge"));
  CHECK(town.outputs() == town.clean_outputs());
}

TEST_CASE("Twin flyovers that loop round side by side to the avenue below them are both built") {
  const Tags link = one_way("primary_link", 1);
  const Tags deck = one_way("primary_link", 1, {{"bridge", "yes"}});
  const MappedTown town({{"1", {{20, 300}, {440, 300}, {446, 300}, {580, 300}}, one_way("primary", 2)},
                         {"2", {{580, 308}, {20, 308}}, one_way("primary", 2)},
                         {"3", {{300, 500}, {300, 325}}, link},
                         {"4", {{300, 325}, {300, 285}}, deck},
                         {"5", {{300, 285}, {300, 170}, {446, 170}, {446, 300}}, link},
                         {"6", {{440, 300}, {440, 176}, {306, 176}, {306, 285}}, link},
                         {"7", {{306, 285}, {306, 325}}, deck},
                         {"8", {{306, 325}, {306, 500}}, link}});
  CHECK_NONE(town.build().error_rules());
  const FinishedRoads roads(town);
  roads.check_sound();
  for (const double x : {300, 306}) {
    const std::vector<double> heights = roads.heights({x, 300}, "carriageway");
    REQUIRE_FALSE(heights.empty());
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    CHECK(*high - *low > 5.3);
  }
}

TEST_CASE("A busway that is mapped inside its avenue is built, and both narrow") {
  const MappedTown town({{"1", {{50, 300}, {550, 300}}, one_way("primary", 3)},
                         {"2", {{100, 305.4}, {500, 305.4}}, one_way("busway", 1)}});
  CHECK_NONE(town.build().error_rules());
  FinishedRoads(town).check_sound();
  CHECK_NEAR(parse_json(town.read("out/roads/town/w1.json"))["width"].get<double>(), 7.8, 0.01);
}

TEST_CASE("Mapped ways that are too short to be roads become part of the next, and the street stays whole") {
  const Tags street{{"highway", "residential"}};
  const MappedTown town({{"1", {{50, 300}, {300, 300}}, street},
                         {"2", {{300, 300}, {300.3, 300}}, street},
                         {"3", {{300.8, 300}, {300.3, 300}}, street},
                         {"4", {{300.8, 300}, {550, 300}}, street},
                         {"5", {{300, 300}, {300, 500}}, street}},
                        "routes: {bus: {via: [[100, 300], [500, 300]]}}");
  const Run run = town.build();
  CHECK_NONE(run.error_rules());
  CHECK(run.of_rule("road-left-out").size() == 2);
  FinishedRoads(town).check_sound();
  CHECK(FinishedRoads(town).junction_count() == 1);
}

TEST_CASE("A road keeps its width where it parts round an island") {
  const MappedTown town({{"1", {{50, 300}, {300, 300}}, {{"highway", "primary"}, {"maxspeed", "50"}}},
                         {"2", {{300, 300}, {330, 296}, {550, 280}}, one_way("primary", 1)},
                         {"3", {{550, 320}, {330, 304}, {300, 300}}, one_way("primary", 1)}});
  CHECK_NONE(town.build().findings);
  const FinishedRoads roads(town);
  roads.check_sound();
  for (const double x : {298.0, 300.5, 305.0, 320.0}) CHECK(carriageway_m(roads, x, 290, 310) > 7.2);
  CHECK(parse_json(town.read("out/junctions/town/w1+w2.json"))["kind"] == "split");
}

TEST_CASE("An avenue's lines run on past a driveway and a side street, but its edge line stops at the street") {
  const MappedTown town({{"1",
                          {{50, 300}, {200, 300}, {400, 300}, {550, 300}},
                          {{"highway", "primary"}, {"lanes", "4"}, {"maxspeed", "50"}}},
                         {"2", {{200, 300}, {200, 340}}, {{"highway", "service"}, {"service", "driveway"}}},
                         {"3", {{400, 300}, {400, 400}}, {{"highway", "residential"}}}});
  CHECK_NONE(town.build().findings);
  const FinishedRoads roads(town);
  const auto paint_m2 = [&](double x, double from_y, double to_y) {
    return roads.area_m2("marking", {{x - 6, from_y}, {x + 6, to_y}});
  };
  for (const double x : {200.0, 400.0}) CHECK_NEAR(paint_m2(x, 294, 306), paint_m2(104, 294, 306), 0.2);
  CHECK_NEAR(paint_m2(200, 306, 307.3), 1.2, 0.1);
  CHECK(paint_m2(400, 306, 307.3) < 0.1);
  CHECK(paint_m2(200, 307.4, 320) == 0);
}

TEST_CASE("A mapped road steepens where a drawn one is refused, and its network's warnings are one of each") {
  const Tags primary{{"highway", "primary"}, {"maxspeed", "30"}};
  const MappedTown town({{"1", {{50, 100}, {550, 100}}, primary}, {"2", {{50, 200}, {550, 200}}, primary}},
                        "roads:\n" + road_yaml("drawn", "a_road", {{50, 300}, {550, 300}}));
  town.land([](double x, double /*y*/) { return 0.15 * x; }, 2);
  const Run run = town.build();
  const Findings steep = run.of_rule("road-gradient");
  REQUIRE(steep.size() == 2);
  for (const Finding& finding : steep) {
    const bool is_drawn = finding.subject.asset.name() == "drawn";
    CHECK(finding.severity == (is_drawn ? Severity::error : Severity::warning));
    CHECK(is_drawn != mentions(finding.message, "It is the worst of 2 such roads of town.geojson"));
  }
  // It may cut 8 m at the top and fill as much at the foot.
  CHECK_NEAR(steepest_percent(FinishedRoads(town).centreline("town/w1")), 15 - 100 * 16 / 500.0, 0.5);
  CHECK(parse_json(town.read("out/roads/town/w1.json"))["max_gradient"].get<double>() > 11);
}

TEST_CASE("A wide road that bends sharply lies over itself nowhere") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest("roads:\n" +
                   road_yaml("wide", "high_street", {{100, 300}, {300, 300}, {380, 470}}, "shape: polyline, lanes: 6"));
  CHECK_NONE(project.build().error_rules());
  FinishedRoads(project).check_sound();
}

}  // namespace bakewell
