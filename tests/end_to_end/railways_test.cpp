#include "tests/support/finished_roads.h"
#include "tests/support/osm_town.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

const OsmTown::Tags track{{"railway", "rail"}};

}  // namespace

TEST_CASE("Nothing turns at a level crossing, and the road gives way") {
  OsmTown town;
  town.add_way({{100, 300}, {200, 300}, {400, 300}, {500, 300}}, track);
  town.add_way({{200, 250}, {200, 300}, {200, 400}, {400, 400}, {400, 300}, {400, 250}});
  CHECK_NONE(town.build_with("routes: {bus: {via: [[200, 270], [400, 270]]}}\n").findings);
  CHECK(town.output("junctions/town/w1+w2")["kind"] == "level_crossing");
  CHECK(town.output("routes/bus")["length"] > 440);
  CHECK(town.edge("town/w2:f0:0>town/w1:f1:0").is_null());
  CHECK(town.edge("town/w1:f0:0>town/w1:f1:0")["modes"] == Json{"rail"});
  CHECK(contains(town.edge("town/w2:f0:0>town/w2:f1:0")["gives_way_to"], "town/w1:f0:0>town/w1:f1:0"));
  CHECK(mentions(town.build_with("routes: {bus: {along: [town/w1]}}\n").message("route-unlawful"), "not for a bus"));
}

TEST_CASE("Rails stand on sleepers at their gauge, and lie flush in a road") {
  OsmTown town;
  town.add_way({{100, 300}, {200, 300}, {300, 300}}, track);
  town.add_way({{200, 250}, {200, 300}, {200, 350}});
  town.build_with();
  const FinishedRoads roads(town, {"roads", "junctions", "structures"});
  const auto rail_over_m = [&](double x, const std::string& material) {
    const Vec2 place{x, 300 + (1.435 + 0.07) / 2};
    const std::vector<double> rail = roads.heights(place, "rail");
    return *std::max_element(rail.begin(), rail.end()) - roads.heights(place, material).at(0);
  };
  REQUIRE_FALSE(roads.heights({150, 300.75}, "rail").empty());
  CHECK_NEAR(rail_over_m(150, "carriageway_ballast"), 0.14, 0.005);
  CHECK_NEAR(rail_over_m(201, "carriageway"), 0.012, 0.008);
  CHECK_FALSE(roads.heights({100 + 0.65 * 40, 300}, "sleeper").empty());
  CHECK(roads.heights({100 + 0.65 * 154, 300}, "sleeper").empty());
}

TEST_CASE("A train takes points only the way that they face") {
  OsmTown town;
  town.add_way({{100, 300}, {250, 300}, {500, 300}}, track);
  town.add_way({{250, 300}, {350, 310}, {500, 340}}, track);
  REQUIRE_NONE(town.build_with("routes: {t: {via: [[120, 300], [480, 336]], vehicle: train}}\n").findings);
  CHECK(town.output("junctions/town/w1+w2")["kind"] == "points");
  CHECK_NEAR(town.output("routes/t")["waypoints"][0]["y"].get<double>(), 300, 0.02);
  CHECK(town.edge("town/w1:b1:0>town/w2:f0:0").is_null());
  CHECK(town.build_with("routes: {t: {via: [[480, 300], [480, 336]], vehicle: train}}\n").error_rules() ==
        Names{"route-broken"});
}

TEST_CASE("A bridge leaves room for a train") {
  OsmTown town;
  town.add_way({{50, 300}, {550, 300}}, track);
  town.add_way({{300, 100}, {300, 280}});
  town.add_way({{300, 280}, {300, 320}}, {{"highway", "residential"}, {"bridge", "yes"}});
  town.add_way({{300, 320}, {300, 500}});
  CHECK_NONE(town.build_with().findings);
  const FinishedRoads roads(town);
  const std::vector<double> surfaces_z = roads.heights({300.5, 300.3}, "carriageway");
  REQUIRE(surfaces_z.size() == 2);
  // The deck is 0.6 m deep.
  CHECK(std::abs(surfaces_z[0] - surfaces_z[1]) >= 5.3 + 0.6);
}

TEST_CASE("A train's route follows its track when the ground moves") {
  const Scratch project;
  project.manifest(
      "roads: {line: {type: railway, points: [[50, 300], [550, 300]]}}\n"
      "routes: {train: {along: [line], vehicle: train}}\n");
  for (const double ground_z : {10.0, 13.0}) {
    project.land([&](double /*x*/, double /*y*/) { return ground_z; }, 2);
    CHECK_NONE(project.build().findings);
    CHECK_NEAR(Json::parse(project.read("out/routes/train.json"))["waypoints"][5]["z"].get<double>(), ground_z, 0.02);
  }
}

}  // namespace bakewell
