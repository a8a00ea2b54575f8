// Signs, signals and stops.

#include "tests/support/finished_roads.h"
#include "tests/support/osm_town.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// w1 runs east, and the shorter w2 south.
void add_crossroads(OsmTown& town) {
  town.add_way({{100, 300}, {285, 300}, {300, 300}, {315, 300}, {500, 300}});
  town.add_way({{300, 200}, {300, 300}, {300, 400}});
}

const std::string eastward = "town/w1:f0:0>town/w1:f1:0";
const std::string southward = "town/w2:f0:0>town/w2:f1:0";

}  // namespace

TEST_CASE("A minor road gives way to the major, and a turn across traffic to that traffic") {
  OsmTown town;
  add_crossroads(town);
  town.build_with();
  CHECK_FALSE(town.edge(eastward).contains("control"));
  CHECK(town.edge(eastward)["gives_way_to"].empty());
  CHECK(town.edge(southward)["control"] == "give_way");
  CHECK(contains(town.edge(southward)["gives_way_to"], eastward));
  CHECK(contains(town.edge("town/w1:b1:0>town/w2:f1:0")["gives_way_to"], eastward));
}

TEST_CASE("Stop signs make a road the minor one, and give it stop lines at which its lanes end") {
  OsmTown town;
  add_crossroads(town);
  town.tag_node({285, 300}, {{"highway", "stop"}, {"direction", "forward"}});
  town.tag_node({315, 300}, {{"highway", "stop"}});
  CHECK_NONE(town.build_with().findings);
  CHECK(town.output("junctions/town/w1+w2")["major"] == "town/w2");
  CHECK(town.edge(eastward)["control"] == "stop");
  CHECK(town.edge("town/w1:b1:0>town/w1:b0:0")["control"] == "stop");
  CHECK(contains(town.edge(eastward)["gives_way_to"], southward));
  const Json start = town.edge(eastward)["points"][0];
  CHECK_FALSE(FinishedRoads(town).heights({start[0].get<double>() + 0.15, start[1]}, "marking").empty());
}

TEST_CASE("Signals give each arm a stop line, a head and one green, and holds are judged by their cycle") {
  OsmTown town;
  add_crossroads(town);
  const std::string source = GENERATE("node", "approach", "edit");
  CAPTURE(source);
  if (source != "edit") town.tag_node({source == "node" ? 300.0 : 285.0, 300}, {{"highway", "traffic_signals"}});
  const auto build_with_timeout = [&](int timeout_s) {
    return town.build_with(
        "routes: {bus: {via: [[150, 300], [450, 300]], holds: [{for: signal, cycle: 25, release_after: 20, timeout: " +
            std::to_string(timeout_s) + "}]}}\n",
        source == "edit" ? "w2: {signals: [[300, 300]]}" : "");
  };
  CHECK(mentions(build_with_timeout(30).message("route-hold-timeout"), "at junction/town/w1+w2"));
  CHECK_NONE(build_with_timeout(120).findings);

  const Json junction = town.output("junctions/town/w1+w2");
  CHECK(junction["kind"] == "signals");
  REQUIRE(junction["signals"].size() == 4);
  const FinishedRoads roads(town);
  for (const Json& signal : junction["signals"])
    CHECK_FALSE(roads.heights({signal["heads"][0][0], signal["heads"][0][1]}, "footway").empty());
  double cycle_s = 0;
  size_t green_count = 0;
  for (const Json& phase : junction["phases"]) {
    cycle_s += phase["green"].get<double>() + phase["amber"].get<double>() + phase["all_red"].get<double>();
    green_count += phase["turns"].size();
    CHECK_FALSE((contains(phase["turns"], eastward) && contains(phase["turns"], southward)));
    for (const Json& turn : phase["turns"]) CHECK(town.edge(turn)["control"] == "signal");
  }
  CHECK(green_count == 12);
  CHECK(junction["cycle"] == cycle_s);
  CHECK(town.output("routes/bus")["signals"][0]["cycle"] == cycle_s);
}

TEST_CASE("Opposite arms share a green where neither may turn across the other") {
  OsmTown town;
  town.add_way({{100, 300}, {300, 300}, {500, 300}});
  town.add_way({{300, 200}, {300, 300}}, {{"highway", "residential"}, {"oneway", "yes"}});
  town.tag_node({300, 300}, {{"highway", "traffic_signals"}});
  town.build_with();
  CHECK(town.output("junctions/town/w1+w2")["phases"][0]["signals"].size() == 2);
}

TEST_CASE("The two halves of an avenue share their signals, and without any nothing waits in the median") {
  OsmTown town;
  const OsmTown::Tags avenue{{"highway", "primary"}, {"oneway", "yes"}, {"name", "Avenue"}};
  town.add_way({{100, 320}, {300, 320}, {500, 320}}, avenue);
  town.add_way({{500, 300}, {300, 300}, {100, 300}}, avenue);
  town.add_way({{300, 200}, {300, 300}, {300, 320}, {300, 400}});
  town.build_with();
  CHECK(contains(town.edge("town/w3:f0:0>town/w3:f2:0")["gives_way_to"], "town/w1:f0:0>town/w1:f1:0"));
  CHECK(town.edge("town/w1:f0:0>town/w1:f1:0")["gives_way_to"].empty());
  CHECK(town.edge("town/w3:f1:0.0").is_null());

  for (const double y : {300, 320}) town.tag_node({300, y}, {{"highway", "traffic_signals"}});
  town.build_with();
  CHECK(town.edge("town/w3:f0:0>town/w3:f2:0")["control"] == "signal");
  const Json north = town.output("junctions/town/w2+w3");
  const Json south = town.output("junctions/town/w1+w3");
  REQUIRE(north["cycle"] == south["cycle"]);
  for (size_t phase = 0; phase < north["phases"].size(); ++phase) {
    CHECK_FALSE((contains(north["phases"][phase]["turns"], "town/w3:f0:0>town/w3:f2:0") &&
                 contains(south["phases"][phase]["turns"], "town/w1:f0:0>town/w1:f1:0")));
  }
}

TEST_CASE("At an acute fork the minor road waits clear of the major") {
  OsmTown town;
  town.add_way({{100, 300}, {300, 300}, {500, 300}});
  town.add_way({{150, 370}, {300, 300}});
  town.build_with();
  CHECK(town.edge("town/w2:f0:0>town/w1:f1:0")["points"][0][1] > 300 + 2.75 + 1);
}

TEST_CASE("Signals that are at no junction are named") {
  OsmTown town;
  add_crossroads(town);
  CHECK(mentions(town.build_with("", "w1: {signals: [[150, 300]]}").message("sign-misplaced"), "(150.0, 300.0)"));
}

TEST_CASE("A bus that lists no stops calls at the mapped ones on its own side") {
  OsmTown town;
  add_crossroads(town);
  town.add_way({{180, 309}, {230, 309}}, {{"highway", "service"}});
  town.tag_node({200, 305}, {{"highway", "bus_stop"}, {"name", "Library"}});
  town.tag_node({220, 295}, {{"highway", "bus_stop"}, {"name", "Opposite"}});
  town.tag_node({480, 305}, {{"highway", "bus_stop"}, {"name", "Beyond"}});
  town.build_with(
      "routes: {bus: {via: [[150, 300], [450, 300]]}, express: {via: [[150, 300], [450, 300]], stops: []}}\n");
  const Json stops = town.output("routes/bus")["stops"];
  REQUIRE(stops.size() == 1);
  CHECK(stops[0]["name"] == "Library");
  CHECK_NEAR(stops[0]["distance"].get<double>(), 50, 0.3);
  CHECK(town.output("routes/express")["stops"].empty());
}

}  // namespace bakewell
