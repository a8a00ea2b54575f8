// Where a map lets each kind of vehicle go.

#include "tests/support/osm_town.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// w1 and w2 run east through (300, 300), where w3 leaves to the north. w4 joins the ends of w2 and w3.
void add_block(OsmTown& town, const OsmTown::Tags& north_tags = {{"highway", "residential"}}) {
  town.add_way({{200, 300}, {300, 300}});
  town.add_way({{300, 300}, {400, 300}});
  town.add_way({{300, 300}, {300, 250}, {300, 200}, {300, 150}}, north_tags);
  town.add_way({{400, 300}, {400, 200}, {300, 200}});
}

/// w1, w2 and w5 run east. w4 joins from the south where w2 starts, and w3 leaves to the north where it ends.
void add_staggered_crossing(OsmTown& town) {
  town.add_way({{100, 300}, {200, 300}});
  town.add_way({{200, 300}, {260, 300}});
  town.add_way({{260, 300}, {260, 200}});
  town.add_way({{200, 400}, {200, 300}});
  town.add_way({{260, 300}, {500, 300}});
}

const std::string routes_north =
    "routes: {bus: {via: [[220, 300], [300, 170]]}, car: {via: [[220, 300], [300, 170]], vehicle: car}}\n";
const std::string left_turn = "town/w1:f0:0>town/w3:f0:0";

bool goes_round_block(const OsmTown& town, const std::string& route) {
  return town.read("out/routes/" + route + ".json").find("road/town/w4") != std::string::npos;
}

}  // namespace

TEST_CASE("A banned turn is closed to all but those that it excepts") {
  OsmTown town;
  add_block(town);
  const bool is_only = GENERATE(false, true);
  town.restrict_turn({1, is_only ? 2 : 3}, {300, 300},
                     {{"restriction", is_only ? "only_straight_on" : "no_left_turn"}, {"except", "psv"}});
  CHECK_NONE(town.build_with(routes_north).findings);
  CHECK(town.edge(left_turn)["modes"] == Json{"bus"});
  CHECK(goes_round_block(town, "car"));
  CHECK_FALSE(goes_round_block(town, "bus"));

  const Run run = town.build_with("routes: {car: {along: [town/w1, town/w3], vehicle: car}}\n");
  CHECK(mentions(run.message("route-unlawful"), "makes a turn into road/town/w3 that a car may not"));
}

TEST_CASE("A restriction by way of another road holds only for traffic that has come that way") {
  OsmTown town;
  add_staggered_crossing(town);
  town.restrict_turn({1, 2, 3}, {}, {{"restriction", "no_left_turn"}});
  town.build_with("routes: {west: {via: [[120, 300], [260, 220]]}, south: {via: [[200, 380], [260, 220]]}}\n");
  CHECK(town.output("routes/south")["length"] < 230);
  CHECK(town.output("routes/west")["length"] > 400);
  CHECK(town.edge("town/w2:f0:0>town/w3:f0:0")["banned_after"][0]["roads"] == Json{"town/w1"});
}

TEST_CASE("An only way by another road is the only one all along, even past a point of the route") {
  OsmTown town;
  add_staggered_crossing(town);
  town.restrict_turn({1, 2, 5}, {}, {{"restriction", "only_straight_on"}});
  town.build_with("routes: {bus: {via: [[120, 300], [230, 300], [260, 220]]}}\n");
  CHECK(town.edge("town/w1:f0:0>town/w4:b0:0").is_null());
  CHECK(town.output("routes/bus")["length"] > 400);
}

TEST_CASE("A very short way keeps its law") {
  const double length_m = GENERATE(0.8, 2.5);
  const std::string law = GENERATE("access", "bollard", "restriction");
  CAPTURE(length_m, law);
  OsmTown town;
  town.add_way({{100, 300}, {300, 300}});
  town.add_way({{300, 300}, {300 + length_m / 2, 300}, {300 + length_m, 300}},
               {{"highway", "residential"}, {"access", law == "access" ? "no" : "yes"}});
  town.add_way({{300 + length_m, 300}, {500, 300}});
  if (law == "bollard") town.tag_node({300 + length_m / 2, 300}, {{"barrier", "bollard"}});
  if (law == "restriction") town.restrict_turn({1, 2}, {300, 300}, {{"restriction", "no_straight_on"}});
  const Run run = town.build_with("routes: {bus: {via: [[150, 300], [450, 300]]}}\n");
  if (law == "restriction" && length_m < 1) {
    CHECK(mentions(run.message("tag-unread"), "turn restriction"));
  } else {
    CHECK(run.error_rules() == Names{"route-broken"});
  }
}

TEST_CASE("A ban on turning back through a median leaves that turn out of the graph") {
  OsmTown town;
  const OsmTown::Tags avenue{{"highway", "primary"}, {"oneway", "yes"}, {"name", "Avenue"}};
  for (const double x : {100, 300}) town.add_way({{x, 316}, {x + 200, 316}}, avenue);
  for (const double x : {500, 300}) town.add_way({{x, 300}, {x - 200, 300}}, avenue);
  town.add_way({{300, 316}, {300, 300}});
  town.restrict_turn({1, 5, 4}, {}, {{"restriction", "no_u_turn"}});
  town.build_with();
  CHECK(town.edge("town/w1:f0:0>town/w4:f0:0").is_null());
  CHECK(town.edge("town/w3:f0:0>town/w2:f0:0")["by"] == Json{"town/w5"});
}

TEST_CASE("A bollard stops cars and buses, which turn back at it, and lets cycles through") {
  OsmTown town;
  add_block(town);
  town.tag_node({300, 250}, {{"barrier", "bollard"}});
  CHECK_NONE(town.build_with(routes_north).findings);
  CHECK(goes_round_block(town, "bus"));
  CHECK(town.edge("town/w3:f0:0>town/w3:f1:0")["modes"] == Json{"cycle"});
  CHECK(town.edge("town/w3:f0:0>town/w3:b0:0")["modes"] == Json{"car", "bus"});
  CHECK(mentions(town.build_with("routes: {bus: {along: [town/w3]}}\n").message("route-unlawful"), "passes a barrier"));
  CHECK_NONE(town.build_with("routes: {bus: {along: [town/w3]}}\n", "w3: {modes: [bus]}").findings);
}

TEST_CASE("A route takes the quickest way that is open to its vehicle") {
  const auto [key, value, car_goes_round, bus_goes_round] =
      GENERATE(table<std::string, std::string, bool, bool>({{"motorcar", "no", true, false},
                                                            {"maxspeed", "5", true, true},
                                                            {"access", "destination", true, true},
                                                            {"name", "North Street", false, false}}));
  CAPTURE(key);
  OsmTown town;
  town.add_way({{200, 300}, {300, 300}});
  town.add_way({{300, 300}, {400, 300}});
  town.add_way({{300, 300}, {300, 200}}, {{"highway", "residential"}, {key, value}});
  town.add_way({{400, 300}, {400, 200}, {300, 200}});
  town.add_way({{300, 200}, {300, 150}});
  town.build_with(routes_north);
  CHECK(goes_round_block(town, "car") == car_goes_round);
  CHECK(goes_round_block(town, "bus") == bus_goes_round);
}

TEST_CASE("Each direction has its own speed, and a turn has one at which it can be taken") {
  OsmTown town;
  add_block(town, {{"highway", "secondary"}, {"maxspeed:forward", "30"}, {"maxspeed:backward", "70"}});
  town.build_with("routes: {north: {via: [[220, 300], [300, 220]]}, south: {via: [[300, 220], [220, 300]]}}\n");
  CHECK(town.edge("town/w3:f0:0.0")["speed_kph"] == 30);
  CHECK(town.edge("town/w3:b0:0.0")["speed_kph"] == 70);
  CHECK(town.output("routes/north")["limits"].back()["speed_kph"] == 30);
  const Json limits = town.output("routes/south")["limits"];
  CHECK(limits[0]["advised_kph"] == 70);
  for (const Json& slowed : {limits[1], town.edge(left_turn)}) CHECK_NEAR(slowed["advised_kph"].get<double>(), 16, 5);
}

TEST_CASE("What a map has and Bakewell does not read is counted in one note") {
  OsmTown town;
  add_block(town, {{"highway", "residential"}, {"maxheight", "2"}});
  town.tag_node({300, 250}, {{"highway", "traffic_signals"}});
  town.restrict_turn({1, 4}, {300, 300}, {{"restriction", "no_left_turn"}});
  const std::string note = town.build_with().message("tag-unread");
  CHECK(mentions(note, "1 maxheight"));
  CHECK(mentions(note, "1 highway=traffic_signals that leads to no junction"));
  CHECK(mentions(note, "1 turn restriction that does not fit"));
}

TEST_CASE("The side of the road comes from the map, and is asked for where that does not tell") {
  OsmTown town;
  town.add_way({{100, 100}, {300, 100}});
  town.write("rules/side.yaml", "drive_on: auto\n");
  CHECK(mentions(town.build_with().message("driving-side"), "until you give `drive_on`"));
  const OsmTown::Tags avenue{{"highway", "primary"}, {"oneway", "yes"}, {"name", "Avenue"}};
  town.add_way({{100, 320}, {400, 320}}, avenue);
  town.add_way({{400, 300}, {100, 300}}, avenue);
  CHECK_NONE(town.build_with().findings);
  CHECK(town.output("engine/graph")["drive_on"] == "right");
  CHECK(town.edge("town/w1:f0:0.0")["points"][0][1] > 101);
  town.write("rules/side.yaml", "drive_on: left\n");
  CHECK(mentions(town.build_with().message("driving-side"), "are for the other side"));
  CHECK(town.edge("town/w1:f0:0.0")["points"][0][1] < 99);
}

TEST_CASE("A main road has footways where the map shows a town") {
  OsmTown town;
  const std::vector<OsmTown::Tags> signs{{{"maxspeed", "50"}},
                                         {{"lit", "yes"}},
                                         {{"sidewalk", "separate"}},
                                         {},
                                         {},
                                         {{"maxspeed", "100"}, {"lit", "yes"}}};
  for (int i = 0; i < count_of(signs); ++i) {
    OsmTown::Tags tags = signs[i];
    tags["highway"] = "primary";
    town.add_way({{100, 100 + 50.0 * i}, {150, 100 + 50.0 * i}, {200, 100 + 50.0 * i}}, tags);
  }
  town.tag_node({150, 250}, {{"highway", "crossing"}, {"crossing", "zebra"}});
  town.add_way({{100, 307}, {200, 307}}, {{"highway", "footway"}, {"footway", "sidewalk"}});
  town.build_with();
  for (int way = 1; way <= count_of(signs); ++way) {
    CAPTURE(way);
    for (const char* side : {":f0:walk", ":b0:walk"})
      CHECK(town.edge("town/w" + std::to_string(way) + side).is_null() == (way == 6));
  }
}

TEST_CASE("Findings give speeds in the unit of the project's own") {
  const Scratch project;
  project.land(level_ground, 2);
  const auto [speed, text] =
      GENERATE(table<std::string, std::string>({{"speed_kph: 100", "100 km/h"}, {"speed_mph: 60", "60 mph"}}));
  project.manifest("roads: {bend: {type: a_road, " + speed + ", points: [[100, 100], [200, 100], [200, 200]]}}");
  CHECK(mentions(project.build().message("road-radius"), text));
}

TEST_CASE("`where` picks a map's points by their tags, and each keeps its id") {
  OsmTown town;
  town.add_way({{100, 100}, {300, 100}});
  town.tag_node({150, 120}, {{"natural", "tree"}});
  town.tag_node({160, 120}, {{"highway", "street_lamp"}});
  town.build_with("placements: {trees: {source: map.osm, where: {natural: [tree, shrub]}}}\n");
  const Json points = town.output("placements/trees")["points"];
  REQUIRE(points.size() == 1);
  CHECK(points[0]["id"] == "n3");
  CHECK(mentions(
      town.build_with("placements: {trees: {source: map.osm, where: {natural: oak}}}\n").message("source-unreadable"),
      "has the tags that `where` asks for"));
}

TEST_CASE("Arrows that an edit leaves without their lanes are named") {
  const std::vector<MappedWay> ways{
      {"w1",
       {{50, 300}, {550, 300}},
       {{"highway", "primary"}, {"oneway", "yes"}, {"lanes", "2"}, {"turn:lanes", "left|through"}}}};
  CHECK_NONE(MappedTown(ways).run({"check"}).of_rule("tag-unread"));
  CHECK(mentions(MappedTown(ways, "", "w1: {one_way: false}").run({"check"}).message("tag-unread"), "turn:lanes"));
}

}  // namespace bakewell
