#include "formats/law_tags.h"

#include "loading/load_rules.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

using LawTags = std::map<std::string, std::string>;

struct TaggedLaw {
  RoadSpec road;
  TagReading reading;
};

TaggedLaw law_of(const LawTags& properties, bool one_way = false) {
  const MapTags tags(GeoFeature{.properties = properties});
  const auto& table = default_rules().standards.get<TagTable>();
  TaggedLaw law{{.one_way = one_way}, read_tags(tags, table)};
  read_law_tags(tags, table, law.reading, law.road);
  return law;
}

Names closed_to(const LawTags& properties) { return law_of(properties).road.law.flows[0].closed_to.names(); }

Names let_through(const LawTags& properties) {
  TagReading reading;
  return modes_through_barrier(MapTags(GeoFeature{.properties = properties}), default_rules().standards.get<TagTable>(),
                               reading)
      .names();
}

}  // namespace

TEST_CASE("A speed is read from a figure, a zone, a country's default or a class") {
  const auto [key, value, kph] = GENERATE(table<std::string, std::string, double>({{"maxspeed", "10 knots", 18.52},
                                                                                   {"maxspeed", "30 mph", 48.28},
                                                                                   {"maxspeed", "CH:urban", 50},
                                                                                   {"maxspeed:type", "DE:zone30", 30},
                                                                                   {"zone:maxspeed", "GB:20", 32.19},
                                                                                   {"source:maxspeed", "DE:urban", 50},
                                                                                   {"source:maxspeed", "2019", 0},
                                                                                   {"highway", "living_street", 10}}));
  CAPTURE(key, value);
  CHECK_NEAR(law_of({{key, value}}).road.speed_kph.value_or(0), kph, 0.01);
}

TEST_CASE("A speed that is not understood is named") {
  CHECK(law_of({{"maxspeed", "brisk"}}).reading.unknown == std::set<std::string>{"maxspeed=brisk"});
}

TEST_CASE("A road is built for the faster of its two directions, and the other keeps its own speed") {
  const RoadSpec road = law_of({{"maxspeed:forward", "30"}, {"maxspeed", "50"}}).road;
  CHECK(road.speed_kph == 50);
  CHECK(road.law.flows[0].speed_kph == 30);
  CHECK_FALSE(road.law.flows[1].speed_kph.has_value());
  CHECK(law_of({{"oneway", "-1"}, {"maxspeed:backward", "30"}, {"maxspeed", "50"}}, true).road.speed_kph == 30);
}

TEST_CASE("The most particular tag of access decides") {
  CHECK(closed_to({{"access", "no"}}) == Names{"car", "bus", "cycle"});
  CHECK(closed_to({{"access", "private"}, {"psv", "yes"}}) == Names{"car", "cycle"});
  CHECK(closed_to({{"motor_vehicle", "no"}}) == Names{"car", "bus"});
  CHECK(closed_to({{"highway", "busway"}}) == Names{"car", "cycle"});
  CHECK(closed_to({{"access", "bus"}}) == Names{"car", "cycle"});
  CHECK(closed_to({{"highway", "motorway"}, {"access", "yes"}}) == Names{"cycle"});
  CHECK(closed_to({{"motor_vehicle", "agricultural;destination"}}).empty());
  const TrafficLaw law = law_of({{"motor_vehicle:backward", "no"}, {"bus", "yes"}}).road.law;
  CHECK(law.flows[0].closed_to.empty());
  CHECK(law.flows[1].closed_to.names() == Names{"car"});
}

TEST_CASE("A barrier stops what its kind stops, unless its tags say otherwise") {
  CHECK(let_through({{"barrier", "bollard"}}) == Names{"cycle"});
  CHECK(let_through({{"barrier", "bollard"}, {"bus", "yes"}}) == Names{"bus", "cycle"});
  CHECK(let_through({{"barrier", "gate"}}) == Names{"car", "bus", "cycle"});
  CHECK(let_through({{"barrier", "gate"}, {"access", "private"}}).empty());
  CHECK(let_through({{"barrier", "gate"}, {"locked", "yes"}}).empty());
  CHECK(let_through({{"barrier", "moat"}}).empty());
}

TEST_CASE("Arrows are read for each lane, and a lane with none goes ahead") {
  const std::vector<Arrows> lanes =
      law_of({{"turn:lanes", "left|through;slight_right|"}}, true).road.law.flows[0].arrows;
  REQUIRE(lanes.size() == 3);
  CHECK((lanes[0].left && !lanes[0].ahead));
  CHECK((lanes[1].ahead && lanes[1].right));
  CHECK((lanes[2].ahead && !lanes[2].left && !lanes[2].right));
}

}  // namespace bakewell
