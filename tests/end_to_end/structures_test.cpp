#include <fmt/format.h>

#include <algorithm>

#include "core/json.h"
#include "formats/gltf_reader.h"
#include "formats/height_file.h"
#include "geometry/terrain/ground.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

double uneven_ground(double x, double y) { return 12 + 2 * std::sin(x / 50) * std::cos(y / 65) + 0.004 * x; }

double hill_to_bore(double x, double y) { return 10 + 30 * ease(1 - distance({x, y}, {300, 300}) / 120); }

std::string flyover_yaml(double below_y = 300) {
  return "roads:\n" + road_yaml("below", "high_street", {{20, below_y}, {580, below_y}}) +
         road_yaml("in", "street", {{300, 100}, {300, 240}}) +
         road_yaml("span", "street", {{300, 240}, {300, 360}}, "bridge: true") +
         road_yaml("out", "street", {{300, 360}, {300, 500}}) + road_yaml("far", "lane", {{20, 580}, {120, 580}});
}

/// At an angle to the terrain's grid.
std::string bore_yaml() {
  return "roads:\n" + road_yaml("west", "b_road", {{20, 230}, {190, 272.5}}) +
         road_yaml("bore", "b_road", {{190, 272.5}, {410, 327.5}}, "tunnel: true") +
         road_yaml("east", "b_road", {{410, 327.5}, {580, 370}});
}

/// One of the files of `Scratch::land`, on its grid of 2 m.
HeightImage exported_image(const Scratch& project, const std::string& suffix) {
  return read_grey_png(project.read("out/engine/terrain/land/png/land" + suffix + ".png")).value().image;
}

void lay_exported_land(const Scratch& project, const HeightFunction& height_m) {
  project.land(height_m, 2);
  project.write("manifests/land.yaml", project.read("manifests/land.yaml") + "    export: [{format: png}]\n");
}

/// The least and the greatest sample at the corners of the cell that holds a point.
std::pair<int, int> samples_round(const HeightImage& image, Vec2 point) {
  const auto [x, y] = cell_at(point, 2);
  return std::minmax<int>({image.at(x, y), image.at(x + 1, y), image.at(x, y + 1), image.at(x + 1, y + 1)});
}

bool has_height_near(const std::vector<double>& heights, double z, double tolerance_m) {
  return std::any_of(heights.begin(), heights.end(), [&](double other) { return std::abs(other - z) <= tolerance_m; });
}

/// Of the places round each corner of each pier, those with a carriageway or a footway below the deck.
int places_crowded_by_piers(const FinishedRoads& roads, const FinishedRoads& structures) {
  int count = 0;
  for (const FinishedRoads::Face& face : structures.faces_of("pier")) {
    for (int k = 0; k < 3 * 8 && face.area_m2() > 0.01; ++k) {
      const Vec3 top = face.corners[k / 8];
      for (const char* material : {"carriageway", "kerb", "footway"}) {
        for (const double z : roads.heights(top.xy() + turned({0.99, 0}, pi / 4 * k), material)) count += z < top.z - 1;
      }
    }
  }
  return count;
}

/// Of the places just outside the deck, at each point of a bridge's centreline, those with no parapet.
int gaps_in_parapets(const FinishedRoads& roads, const FinishedRoads& structures, const std::string& road) {
  const std::vector<Vec3> line = roads.centreline(road);
  int gaps = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    for (const double side : {-1.0, 1.0}) {
      const Vec2 outward = right_of(unit(line[i].xy() - line[i - 1].xy())) * side;
      const auto place = [&](int step) { return mix(line[i - 1].xy(), line[i].xy(), 0.5) + outward * (0.1 * step); };
      int step = 0;
      while (has_height_near(roads.heights(place(step), ""), line[i].z, 1.5)) ++step;
      gaps += !has_height_near(structures.heights(place(step), "parapet"), line[i].z + 1.2, 0.7);
    }
  }
  return gaps;
}

}  // namespace

TEST_CASE("Random bridges over random roads have no pier in the way or in the air, and no gap in a parapet") {
  const Names types{"motorway", "a_road", "b_road", "high_street", "street", "lane"};
  for (unsigned seed = 1; seed <= 6; ++seed) {
    INFO("seed " << seed);
    Dice dice(seed);
    std::string yaml = "roads:\n";
    for (int road = 0; road < 3; ++road) {
      const double y = 240 + 60 * road;
      yaml += road_yaml(fmt::format("r{}", road), types[dice.below(6)],
                        {{20, y + dice.between(-20, 20)}, {580, y + dice.between(-20, 20)}});
    }
    const double skew = dice.between(-0.8, 0.8);
    std::vector<Vec2> way;
    for (const double y : {30, 160, 300, 440, 570}) way.push_back({300 + skew * (y - 300) + dice.between(-10, 10), y});
    for (size_t part = 0; part < 4; ++part) {
      yaml += road_yaml(fmt::format("b{}", part), types[2 + dice.below(4)], {way[part], way[part + 1]},
                        part == 1 || part == 2 ? "bridge: true" : "bridge: false");
    }
    const Scratch project;
    lay_exported_land(project, uneven_ground);
    project.manifest(yaml);
    CHECK_NONE(project.build().error_rules());
    const FinishedRoads roads(project);
    const FinishedRoads structures(project, {"structures"});
    CHECK(places_crowded_by_piers(roads, structures) == 0);
    CHECK(gaps_in_parapets(roads, structures, "b1") + gaps_in_parapets(roads, structures, "b2") == 0);

    const HeightImage carved = exported_image(project, "");
    const Layout whole_land{{1, 1}, carved.width, {carved.width, carved.height}, 2, {}, -100, 156};
    int feet = 0;
    int in_the_air = 0;
    for (const FinishedRoads::Face& face : structures.faces_of("pier")) {
      if (face.area_m2() > -0.01) continue;
      ++feet;
      for (const Vec3& corner : face.corners)
        in_the_air +=
            corner.z > interpolate(whole_land, carved, locate(whole_land, corner.xy()).places[0]).value().low_z;
    }
    CHECK(feet >= 2 * 8);
    CHECK(in_the_air == 0);
  }
}

TEST_CASE("A bridge has abutments and even spans, and probe shows them but stands on none") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest(flyover_yaml());
  REQUIRE(project.build().of_rule("bridge-span").empty());
  const FinishedRoads structures(project, {"structures"});
  std::vector<double> supports_y{240};
  for (int step = 0; step < 480; ++step) {
    const double y = 240.1 + step / 4.0;
    if (!structures.heights({300.1, y}, "pier").empty() && y > supports_y.back() + 2) supports_y.push_back(y + 0.5);
  }
  supports_y.push_back(360);
  CHECK(supports_y.size() == 6);
  for (size_t i = 1; i < supports_y.size(); ++i) CHECK(supports_y[i] - supports_y[i - 1] <= 30.3);
  for (const double y : {240.4, 359.6}) CHECK(probed_heights(project, {300.1, y}).contains("abutment"));

  const auto over_pier = probed_heights(project, {300.1, supports_y[2]});
  CHECK(over_pier.at("ground") == over_pier.at("carriageway"));
  CHECK_NEAR(over_pier.at("pier"), over_pier.at("carriageway") - 0.6, 0.1);
  const auto beside_deck = probed_heights(project, {304.9, 270.3});
  CHECK(beside_deck.at("ground") == beside_deck.at("terrain"));
  CHECK_NEAR(beside_deck.at("parapet"), probed_heights(project, {304.7, 270.3}).at("footway") + 1.15, 0.01);
}

TEST_CASE("A span that has no room for a pier is named") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest(replace_all(flyover_yaml(), "below: {", "below: {width: 40, lanes: 10, "));
  CHECK(mentions(project.build().message("bridge-span"), "it spans 50.0 m"));
}

TEST_CASE("Piers move with the road below and with the ground, and nothing else rebuilds them") {
  const Scratch project;
  const auto rebuilds = [&](const HeightFunction& ground, const std::string& yaml) {
    project.land(ground, 2);
    project.manifest(yaml + "engine: {roads: true}\n");
    const Json steps = Json::parse(project.build().output)["steps"];
    CHECK(project.outputs() == project.clean_outputs());
    return std::any_of(steps.begin(), steps.end(),
                       [](const Json& step) { return step["step"] == "structure" && step["result"] == "built"; });
  };
  const auto dug_at = [](Vec2 place) {
    return [place](double x, double y) { return 10 - hollow_m({x, y}, place, 25, 2); };
  };
  CHECK(rebuilds(level_ground, flyover_yaml()));
  CHECK_FALSE(rebuilds(dug_at({520, 60}), replace_all(flyover_yaml(), "580.000]", "570.000]")));
  CHECK(rebuilds(level_ground, flyover_yaml(312)));
  CHECK(places_crowded_by_piers(FinishedRoads(project), FinishedRoads(project, {"structures"})) == 0);
  CHECK(rebuilds(dug_at({300, 270}), flyover_yaml(312)));
}

TEST_CASE("A structure goes to an engine with levels and collision, alone or merged") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest(flyover_yaml() + "engine: {roads: {materials: {parapet: M_Wall}}}\n");
  REQUIRE(project.build().status == 0);
  const Json levels = Json::parse(project.read("out/engine/structures/span.json"))["levels"];
  REQUIRE(levels.size() == 3);
  CHECK(levels[2]["triangles"].get<int>() * 3 < levels[0]["triangles"].get<int>());
  CHECK(!read_gltf(project.read("out/engine/collision/structures/span.glb"), {}).parts.empty());
  CHECK(mentions(project.read("out/engine/structures/span.glb"), "M_Wall"));

  project.manifest(flyover_yaml() + "engine: {roads: {merge: tile}}\n");
  REQUIRE(project.build().status == 0);
  CHECK_FALSE(project.has("out/engine/structures/span.glb"));
  CHECK(mentions(project.read("out/engine/roads/land_x1_y1.glb"), "\"pier\""));
}

TEST_CASE("A bus goes through a lined tunnel, while a prop on the hill above stays on the hill") {
  const Scratch project;
  lay_exported_land(project, hill_to_bore);
  project.manifest(bore_yaml() +
                   "routes: {bus: {along: [west, bore, east]}}\nplacements: {oak: {points: [[300, 300]]}}");
  CHECK_NONE(project.build().error_rules());
  CHECK_NEAR(Json::parse(project.read("out/placements/oak.json"))["points"][0]["z"].get<double>(), 40, 0.01);
  const Json route = Json::parse(project.read("out/routes/bus.json"));
  for (const Json& waypoint : route["waypoints"]) CHECK(waypoint["z"].get<double>() < 12);
  const auto middle = probed_heights(project, {300, 300});
  CHECK(middle.at("ground") == middle.at("terrain"));
  CHECK_NEAR(middle.at("lining"), middle.at("carriageway") + 5.3 + 0.3, 0.01);

  // Wherever the terrain is in the way of traffic, the mask cuts it, and nothing else stands there.
  const HeightImage carved = exported_image(project, "");
  const HeightImage holes = exported_image(project, "_holes");
  const FinishedRoads structures(project, {"structures"});
  int cells_in_the_way = 0;
  for (const Vec3& point : FinishedRoads(project).centreline("bore")) {
    const auto [low, high] = samples_round(carved, point.xy());
    const bool is_in_the_way = land_layout(2).metres(high) > point.z + 1 && land_layout(2).metres(low) < point.z + 5;
    cells_in_the_way += int{is_in_the_way};
    if (is_in_the_way) CHECK(samples_round(holes, point.xy()).first > 0);
    CHECK_FALSE(has_height_near(structures.heights(point.xy(), ""), point.z + 2.6, 2.6));
  }
  CHECK(cells_in_the_way >= 2);
  CHECK(samples_round(holes, {300, 300}).second == 0);
  CHECK(probed_heights(project, {190.1, 272.5}).contains("portal"));
  CHECK(mentions(project.read("out/engine/terrain/land/png/import.json"), "land_holes.png"));

  project.manifest(flyover_yaml());
  project.build();
  CHECK_FALSE(project.has("out/engine/terrain/land/png/land_holes.png"));
}

TEST_CASE("Neither a road nor a prop just above a portal falls into the tunnel") {
  const Scratch project;
  project.land(level_ground, 4);
  project.manifest("roads:\n" + road_yaml("west", "street", {{20, 302}, {251, 302}}) +
                   road_yaml("bore", "street", {{251, 302}, {351, 302}}, "tunnel: true") +
                   road_yaml("east", "street", {{351, 302}, {580, 302}}) +
                   road_yaml("over", "street", {{258, 200}, {258, 400}}) +
                   "placements: {oaks: {points: [[350, 302], [349, 303], [348, 301], [349, 310]]}}");
  const Run run = project.build();
  CHECK_NONE(run.error_rules());
  CHECK_NONE(run.of_rule("road-headroom"));
  const FinishedRoads roads(project);
  const double floor_z = roads.centreline("bore").front().z;
  CHECK(roads.lowest_z("skirt", {{252.5, 299}, {264, 305}}) > floor_z + 5);
  const Json oaks = Json::parse(project.read("out/placements/oaks.json"));
  for (const Json& oak : oaks["points"]) CHECK_NEAR(oak["z"].get<double>(), 10, 0.3);
}

TEST_CASE("A tunnel may open straight on to a bridge") {
  const Scratch project;
  project.land(
      [](double x, double) {
        return 10 + 25 * ease(1 - std::abs(x - 200) / 80) - 15 * ease(1 - std::abs(x - 330) / 70);
      },
      2);
  project.manifest("roads:\n" + road_yaml("west", "b_road", {{20, 300}, {135, 300}}) +
                   road_yaml("bore", "b_road", {{135, 300}, {262, 300}}, "tunnel: true") +
                   road_yaml("span", "b_road", {{262, 300}, {400, 300}}, "bridge: true") +
                   road_yaml("east", "b_road", {{400, 300}, {580, 300}}));
  CHECK_NONE(project.build().error_rules());
  CHECK(probed_heights(project, {261.9, 300.1}).contains("portal"));
}

}  // namespace bakewell
