#include <algorithm>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/transforms.h"
#include "tests/support/finished_roads.h"
#include "tests/support/pictures.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A high street along y = 100 with a crossing at x = 65, a side road to the south at x = 155, and a lane apart.
std::string avenue_yaml(double lane_y = 250) {
  return "roads:\n" +
         road_yaml("avenue", "high_street", {{20, 100}, {280, 100}}, "crossings: [[65, 101]], street: The Avenue") +
         road_yaml("side", "street", {{155, 100}, {155, 200}}) + road_yaml("apart", "lane", {{20, lane_y}, {280, 250}});
}

Run build_avenue(const Scratch& project, const std::string& more, double lane_y = 250) {
  project.land(level_ground);
  project.write("lamp.glb", write_glb(make_lamp()));
  project.manifest(avenue_yaml(lane_y) + "meshes: {lamp: {source: lamp.glb}}\n" + more);
  return project.build();
}

Json placed_points(const Scratch& project, const std::string& name) {
  return Json::parse(project.read("out/placements/" + name + ".json")).at("points");
}

std::vector<double> places_along_y(const Json& points, double y) {
  std::vector<double> found;
  for (const Json& point : points) {
    if (point["y"] == y) found.push_back(point["x"]);
  }
  return found;
}

}  // namespace

TEST_CASE("A crossing has stripes, dropped kerbs, and an edge that joins the two footways") {
  const Scratch project;
  CHECK_NONE(build_avenue(project, "engine: {graph: true, roads: true}").findings);
  const FinishedRoads roads(project);
  roads.check_sound();
  CHECK_NEAR(roads.area_m2("marking", {{63.3, 90}, {66.7, 110}}), 5 * 0.6 * 2.4, 0.02);
  const auto kerb_m = [&](double x, double side) {
    return roads.heights({x, 100 + side * 3.52}, "kerb").at(0) -
           roads.heights({x, 100 + side * 3.49}, "carriageway").at(0);
  };
  for (const double side : {-1.0, 1.0}) {
    for (const double x : {63.85, 65.01, 66.15}) CHECK_NEAR(kerb_m(x, side), 0.006, 0.003);
    for (const double x : {62.8, 67.2}) CHECK_NEAR(kerb_m(x, side), 0.125, 0.003);
  }
  CHECK_NEAR(probed_heights(project, {65, 103.6}).at("kerb"), roads.heights({65.01, 103.6}, "kerb").at(0), 0.002);

  const Json edges = Json::parse(project.read("out/engine/graph.json"))["edges"];
  const auto crossing =
      std::find_if(edges.begin(), edges.end(), [](const Json& edge) { return edge.contains("marked"); });
  REQUIRE(crossing != edges.end());
  CHECK((*crossing)["kind"] == "crossing");
  CHECK((*crossing)["length"] == 10);
  for (const char* end : {"from", "to"}) {
    const auto meets_it = [&](const Json& edge) {
      return edge["kind"] == "footway" && (edge["from"] == (*crossing)[end] || edge["to"] == (*crossing)[end]);
    };
    CHECK(std::count_if(edges.begin(), edges.end(), meets_it) == 2);
  }
}

TEST_CASE("Crossings anywhere on a bending street leave its surface sound") {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    INFO("seed " << seed);
    Dice dice(seed);
    const Scratch project;
    project.land(hills);
    Json points = Json::array();
    for (int k = 0; k < 8; ++k) {
      const Vec2 place = Vec2{150, 150} + turned({40, 0}, dice.between(0, 2 * pi));
      points.push_back({place.x, place.y});
    }
    std::vector<Vec2> ring(12);
    for (int k = 0; k < count_of(ring); ++k) ring[k] = Vec2{150, 150} + turned({40, 0}, k * pi / 6);
    project.manifest("roads:\n" + road_yaml("ring", "street", ring, "closed: true, crossings: " + points.dump()) +
                     road_yaml("arm", "street", {{150, 190}, {150, 280}}) + "engine: {roads: true, graph: true}");
    CHECK_NONE(project.build().error_rules());
    CHECK(Json::parse(project.read("out/roads/ring.json"))["crossings"].size() >= 5);
    FinishedRoads(project).check_sound();
  }
}

TEST_CASE("Props stand beside the kerb and face the road, but not in a junction's mouth or on a crossing") {
  const Scratch project;
  CHECK_NONE(build_avenue(project, "placements: {lamps: {along: [the avenue], every: 30, mesh: lamp}}").findings);
  const Json points = placed_points(project, "lamps");
  CHECK(places_along_y(points, 96) == std::vector<double>{35, 95, 125, 155, 185, 215, 245, 275});
  CHECK(places_along_y(points, 104) == std::vector<double>{35, 95, 125, 185, 215, 245, 275});
  const FinishedRoads roads(project);
  for (const Json& point : points) {
    CHECK(point["heading"] == (point["y"] == 96 ? 90 : 270));
    CHECK_NEAR(point["z"].get<double>(), roads.heights({point["x"], point["y"]}, "footway").at(0), 0.002);
  }

  build_avenue(project, "placements: {lamps: {along: [avenue], every: 100, side: right, offset: 10}}");
  CHECK(places_along_y(placed_points(project, "lamps"), 113.5) == std::vector<double>{70, 170, 270});
  CHECK(placed_points(project, "lamps").size() == 3);
  CHECK(mentions(build_avenue(project, "placements: {lamps: {along: [avenu], every: 9}}").message("manifest-invalid"),
                 "avenue"));
}

TEST_CASE("Moving one road moves only its own props") {
  const Scratch project;
  const std::string lamps =
      "placements: {lamps: {along: [avenue, apart], every: 30}, own: {along: [avenue], every: 9}}";
  build_avenue(project, lamps);
  const Json before = placed_points(project, "lamps");
  CHECK(build_avenue(project, lamps, 270).touched("placement/") == Names{"placement/lamps"});
  const Json after = placed_points(project, "lamps");
  REQUIRE(after.size() == before.size());
  for (size_t i = 0; i < after.size(); ++i) CHECK((after[i] == before[i]) == (before[i]["y"].get<double>() < 200));
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("Props keep to their own level, and clear of piers") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("roads:\n" + road_yaml("below", "lane", {{20, 150}, {280, 150}}) +
                   "  span: {type: street, bridge: true, points: [[150, 120, 17], [150, 180, 17]]}\n"
                   "placements:\n  low: {along: [below], every: 1, offset: 1.5}\n  high: {along: [span], every: 5}\n"
                   "  off: {along: [span], every: 5, offset: 4}\n");
  project.write("rules/r.yaml", "structures: {span: 8}\n");
  CHECK(project.build().of_rule("placement-empty").at(0).subject.asset.text() == "placement/off");
  const FinishedRoads structures(project, {"structures"});
  const Json low = placed_points(project, "low");
  CHECK(low.size() > 500);
  CHECK(low.size() < 520);
  for (const Json& point : low) {
    CHECK(point["z"].get<double>() < 11);
    CHECK(structures.heights({point["x"], point["y"]}, "pier").empty());
  }
  const Json high = placed_points(project, "high");
  CHECK(high.size() == 24);
  for (const Json& point : high) CHECK(point["z"].get<double>() > 16);
}

TEST_CASE("A new road through old trees is warned of, unless that is meant") {
  const Scratch project;
  const std::string trees = "placements: {trees: {points: [[100, 101], [100, 105], [100, 150]], mesh: lamp";
  CHECK(mentions(build_avenue(project, trees + "}}").message("placement-on-road"),
                 "1 of its 3 points: (100.0, 101.0) on road/avenue"));
  CHECK_NONE(build_avenue(project, trees + ", on_road: true}}").findings);
}

TEST_CASE("An engine's form and a preview hold a placement as instances of one mesh") {
  const Scratch project;
  build_avenue(project, "placements: {lamps: {along: [avenue], every: 30, mesh: lamp}}\nengine: {roads: true}");
  const Json points = placed_points(project, "lamps");
  const std::string file = project.read("out/engine/placements/lamps.glb");
  CHECK(file.size() < project.read("lamp.glb").size() + 200 * points.size());
  const Model scene = read_gltf(file, {});
  REQUIRE(scene.parts.size() == points.size());
  CHECK(scene.meshes.size() == 1);
  for (size_t i = 0; i < points.size(); ++i) {
    // The end of its arm is over the road.
    const glm::dvec3 head = world_matrices(scene)[scene.parts[i].node] * glm::dvec4(0, 0, 1.5, 1);
    CHECK_NEAR(head.x, points[i]["x"].get<double>(), 0.001);
    CHECK_NEAR(head.y, points[i]["z"].get<double>(), 0.001);
    CHECK_NEAR(std::abs(head.z - 100), 2.5, 0.001);
  }
  REQUIRE(project.run({"preview", "--around", "110", "100", "--radius", "20"}).status == 0);
  const Model preview = read_gltf(project.read(".bakewell/preview.glb"), {});
  const auto is_lamp = [&](const Part& part) { return preview.nodes[part.node].name.starts_with("placement/lamps"); };
  CHECK(std::count_if(preview.parts.begin(), preview.parts.end(), is_lamp) == 4);
  CHECK(preview.images.size() >= 3);
}

TEST_CASE("A picture shows a place from above, or from a driver's seat") {
  const Scratch project;
  build_avenue(project, "");
  const auto is_grass = [](const Rgba& pixel) { return pixel[1] > pixel[0] + 15 && pixel[1] > pixel[2] + 15; };
  const auto is_asphalt = [](const Rgba& pixel) { return std::max({pixel[0], pixel[1], pixel[2]}) < 90; };
  const auto is_paint = [](const Rgba& pixel) { return std::min({pixel[0], pixel[1], pixel[2]}) > 220; };

  // 16 pixels a metre, with the crossing in the middle and north at the top.
  REQUIRE(project.run({"preview", "--around", "65", "110", "--radius", "32", "--png"}).status == 0);
  const std::vector<Rgba> plan = png_pixels(project.read(".bakewell/preview.png"));
  REQUIRE(plan.size() == size_t{1024} * 1024);
  const auto at = [&](int x_m, int y_m) { return plan[(512 + 16 * (y_m - 110)) * 1024 + 512 + 16 * (x_m - 65)]; };
  CHECK(is_paint(at(65, 100)));
  CHECK(is_asphalt(at(75, 102)));
  CHECK(is_grass(at(75, 120)));

  REQUIRE(
      project.run({"preview", "--around", "50", "99", "--png", project.path("seat.png"), "--driver", "--radius", "80"})
          .status == 0);
  const std::vector<Rgba> view = png_pixels(project.read("seat.png"));
  REQUIRE(view.size() == size_t{1280} * 720);
  CHECK(view[640][2] > view[640][0] + 30);
  CHECK(is_asphalt(view[700 * 1280 + 640]));
  CHECK(is_grass(view[400 * 1280]));
  const Run lost = project.run({"preview", "--around", "50", "99", "--png", "--driver", "nowhere"});
  CHECK(lost.status == 2);
  CHECK(mentions(lost.errors + lost.output, "no road or route 'nowhere'"));
}

TEST_CASE("A road that is refused takes only its own props with it") {
  const Scratch project;
  const Run run =
      build_avenue(project, "placements: {lamps: {along: [avenue, apart], every: 30, offset: 0, mesh: lamp}}", 900);
  CHECK(run.error_rules() == Names{"road-no-ground"});
  CHECK(run.of_rule("placement-on-road").empty());
  CHECK(placed_points(project, "lamps").size() == 15);
}

}  // namespace bakewell
