#include "core/json.h"
#include "core/serial.h"
#include "core/text.h"
#include "formats/csv.h"
#include "formats/glb_writer.h"
#include "formats/gltf_data.h"
#include "formats/gltf_reader.h"
#include "formats/network_source.h"
#include "loading/load_rules.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("A CSV file gives the same points however a spreadsheet saved it") {
  for (const char* text :
       {"1.5,2,3\n4,5,6", "\xEF\xBB\xBFx,y,z\r\n1.5,2,3\r\n\r\n4,5,6\r\n", "Bus route\nZ;X;Y\n3;1,5;2\n;;\n6;4;5\n",
        "name\tx\ty\tz\n\"a, b\"\t1.5\t2\t3\nc\t4\t5\t6"}) {
    INFO(text);
    const auto points = read_csv_points(text);
    REQUIRE(points.size() == 2);
    CHECK(points[0].at == Vec2{1.5, 2});
    CHECK(points[1].z == 6);
  }
  for (const char* text : {"", "x,y\n", "1,2\n3,four", "east,north\n1,2", "1,2,3,4", "1,nan"})
    CHECK_THROWS_AS(read_csv_points(text), FormatError);
}

TEST_CASE("A network honours OpenStreetMap's tags") {
  const auto feature = [](const std::string& id, const std::string& tags) {
    return R"({"type":"Feature","id":")" + id + R"(","properties":{)" + tags +
           R"(},"geometry":{"type":"LineString","coordinates":[[0,0,9],[500,0,9]]}})";
  };
  const std::string text =
      R"({"type":"FeatureCollection","features":[)" +
      joined({feature("a", R"("highway":"primary","oneway":"-1","maxspeed":"30 mph","bridge":"viaduct")"),
              feature("b", R"("highway":"footway")"), feature("c", R"("tunnel":"yes")"),
              feature("../d", R"("junction":"roundabout","maxspeed":"50","priority":2)")},
             ",") +
      "]}";
  const NetworkSource spec{.type_from = "highway",
                           .types = {{"primary", "a_road"}, {"footway", "skip"}, {"default", "lane"}}};
  const NetworkRoads network =
      roads_of_features(read_geojson(text), spec, keys_of(default_rules().standards.get<RoadStandards>().road_types),
                        default_rules().standards.get<TagTable>());
  REQUIRE(network.roads.size() == 2);
  const RoadSpec& first = network.roads[0].spec;
  CHECK((first.type == "a_road" && first.one_way && first.bridge && first.points[0].at.x == 500 && !first.points[0].z));
  CHECK_NEAR(first.speed_kph.value_or(0), 48.28, 0.01);
  const RoadSpec& second = network.roads[1].spec;
  CHECK((second.roundabout && second.one_way && second.priority == 2 && second.speed_kph == 50));
  CHECK_FALSE(mentions(network.roads[1].id, "../"));
  REQUIRE(network.left_out.size() == 1);
  CHECK(mentions(network.left_out[0].cause, "tunnel"));
  CHECK(look_like_degrees(read_geojson(R"({"type":"LineString","coordinates":[[-2.99,51.58],[-2.991,51.581]]})")));
}

TEST_CASE("A GLB file reads back as it was written, and none that is cut short is accepted") {
  const Model figure = make_figure(Figure::body);
  const std::string bytes = write_glb(figure);
  const Model back = read_gltf(bytes, {});
  CHECK(back.parts.at(0).positions == figure.parts[0].positions);
  CHECK(back.parts.at(0).weights == figure.parts[0].weights);
  CHECK(back.skins.at(0).joints.size() == figure.skins[0].joints.size());
  for (size_t size = 1; size < bytes.size(); size += 4999)
    CHECK_THROWS_AS(read_gltf(bytes.substr(0, size), {}), FormatError);
}

TEST_CASE("Quantised, interleaved and sparse glTF data is read as its true values") {
  const std::string json = R"({"asset":{"version":"2.0"},"buffers":[{"uri":"a%20b.bin"}],
    "bufferViews":[{"buffer":0,"byteLength":8,"byteStride":4},{"buffer":0,"byteOffset":8,"byteLength":2}],
    "accessors":[{"bufferView":0,"componentType":5121,"normalized":true,"count":2,"type":"VEC2"},
      {"componentType":5120,"count":3,"type":"SCALAR","sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":1,"byteOffset":1}}}]})";
  GltfData data(json, [](const std::string& name) {
    return name == "a b.bin" ? to_bytes(std::array<uint8_t, 10>{153, 102, 9, 9, 255, 0, 9, 9, 2, 251}) : "";
  });
  CHECK(data.numbers(0) == std::vector{0.6, 0.4, 1.0, 0.0});
  CHECK(data.numbers(1) == std::vector{0.0, 0.0, -5.0});
}

}  // namespace bakewell
