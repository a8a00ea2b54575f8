#include "formats/map_tags.h"
#include "formats/network_source.h"
#include "loading/load_rules.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

TagReading reading_of(std::map<std::string, std::string> properties) {
  GeoFeature feature;
  feature.properties = std::move(properties);
  return read_tags(MapTags(feature), default_rules().standards.get<TagTable>());
}

}  // namespace

TEST_CASE("Tags mean the same in each dialect") {
  CHECK(reading_of({{"other_tags", R"("name"=>"A \"B\", C","bridge"=>"yes")"}}).says(TagMeaning::bridge));
  CHECK(reading_of({{"oneway", "Yes"}}).says(TagMeaning::one_way));
  CHECK(reading_of({{"fclass", "primary"}, {"oneway", "F"}}).says(TagMeaning::one_way));
  CHECK(reading_of({{"fclass", "primary"}, {"oneway", "T"}}).says(TagMeaning::reverse));
  CHECK(reading_of({{"fclass", "primary"}, {"oneway", "B"}}).says(TagMeaning::two_way));
}

TEST_CASE("A tag that would change the result and is not read is named, by its key where no value is read") {
  const TagReading reading = reading_of(
      {{"maxheight", "3.2"}, {"oneway:bicycle", "no"}, {"tags.access:conditional", "no @ (Sa)"}, {"busway", "no"}});
  CHECK(reading.unread == std::set<std::string>{"access:conditional", "maxheight", "oneway:bicycle=no"});
}

TEST_CASE("A wide road is cut farther from the world's edge than a narrow one") {
  const auto features = read_geojson(
      R"({"type":"Feature","properties":{"highway":"primary"},"geometry":{"type":"LineString","coordinates":[[300,300],[900,300]]}})");
  const auto& standards = default_rules().standards;
  const auto end_at = [&](double outer_m) {
    const NetworkRoads network =
        roads_of_features(features, {.has_osm_preset = true, .world = Box{{0, 0}, {600, 600}}},
                          keys_of(standards.get<RoadStandards>().road_types), standards.get<TagTable>(), in_turn,
                          [&](const RoadSpec& /*road*/) { return outer_m; });
    return network.roads.at(0).spec.points.back().at.x;
  };
  CHECK(end_at(5) == 590);
  CHECK(end_at(14) == 583);
}

TEST_CASE("A road that lies wholly along the world's edge is named, but a path there is not") {
  const auto left_out = [](const std::string& highway) {
    const auto features = read_geojson(R"({"type":"Feature","properties":{"highway":")" + highway +
                                       R"("},"geometry":{"type":"LineString","coordinates":[[100,8],[500,8]]}})");
    const auto& standards = default_rules().standards;
    return roads_of_features(features, {.has_osm_preset = true, .world = Box{{0, 0}, {600, 600}}},
                             keys_of(standards.get<RoadStandards>().road_types), standards.get<TagTable>())
        .left_out;
  };
  CHECK(left_out("primary").at(0).cause.starts_with("it runs along the world's edge, and needs to lie 10 m inside"));
  CHECK(left_out("footway").empty());
}

TEST_CASE("The preset drops a node that lies just behind its neighbour, and a relation that repeats a way") {
  const std::string line =
      R"("properties":{"highway":"track"},"geometry":{"type":"LineString","coordinates":[[500,0],[500.1,0],[300,0]]}})";
  const auto features = read_geojson(R"({"type":"FeatureCollection","features":[{"type":"Feature","id":"way/1",)" +
                                     line + R"(,{"type":"Feature","id":"relation/2",)" + line + "]}");
  const auto& standards = default_rules().standards;
  const NetworkRoads network =
      roads_of_features(features, {.has_osm_preset = true}, keys_of(standards.get<RoadStandards>().road_types),
                        standards.get<TagTable>());
  REQUIRE(network.roads.size() == 1);
  CHECK(network.roads[0].id == "w1");
  CHECK(network.roads[0].spec.points.size() == 2);
}

}  // namespace bakewell
