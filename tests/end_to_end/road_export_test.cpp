#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/groups.h"
#include "core/json.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/transforms.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/blender.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

void build_town(const Scratch& project, const std::string& engine) {
  project.land(hills);
  project.manifest("engine: " + engine + "\nroads:\n" +
                   road_yaml("main", "high_street", {{20, 150}, {150, 130}, {280, 160}}, "shape: spline") +
                   road_yaml("cross", "street", {{70, 30}, {80, 270}}) +
                   road_yaml("side", "street", {{150, 130}, {160, 240}}) +
                   road_yaml("back", "street", {{160, 240}, {79, 246}}, "one_way: true") +
                   road_yaml("lane", "lane", {{230, 30}, {225, 144}}));
  const Run run = project.build();
  INFO(run.output);
  REQUIRE(run.status == 0);
}

/// To the millimetre, in the world.
using Corner = std::array<long, 3>;

/// For each cell, the triangles of the paved top at the nodes whose names end so.
std::map<std::string, std::vector<std::array<Corner, 3>>> tops_of(const Scratch& project, const std::string& pattern,
                                                                  const std::string& ending) {
  std::map<std::string, std::vector<std::array<Corner, 3>>> cells;
  for (const std::string& file : glob_files(project.root(), pattern)) {
    const Model model = read_gltf(project.read(file), {});
    for (const Part& part : model.parts) {
      const std::string& name = model.nodes[part.node].name;
      const std::string material = part.material < 0 ? "" : model.materials[part.material].json;
      if (!name.ends_with(ending) || mentions(material, "skirt") || mentions(material, "marking")) continue;
      const Floats positions = model_positions(part, world_matrices(model));
      const auto corner = [&](size_t i) {
        const float* at = &positions[3 * part.indices[i]];
        return Corner{std::lround(at[0] * 1000.0), std::lround(at[2] * 1000.0), std::lround(at[1] * 1000.0)};
      };
      for (size_t i = 0; i < part.indices.size(); i += 3)
        cells[name.substr(0, name.size() - ending.size())].push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
  }
  return cells;
}

/// The length in plan of the edges that have a triangle on one side only.
double outline_m(const std::vector<std::array<Corner, 3>>& triangles) {
  std::map<std::pair<Vec2, Vec2>, int> balance;
  for (const auto& triangle : triangles) {
    for (size_t k = 0; k < 3; ++k) {
      const auto plan = [&](size_t i) {
        return Vec2{static_cast<double>(triangle[i % 3][0]), static_cast<double>(triangle[i % 3][1])} * 0.001;
      };
      balance[{std::min(plan(k), plan(k + 1)), std::max(plan(k), plan(k + 1))}] += plan(k) < plan(k + 1) ? 1 : -1;
    }
  }
  double length_m = 0;
  for (const auto& [edge, count] : balance) length_m += std::abs(count) * distance(edge.first, edge.second);
  return length_m;
}

std::set<int> reached(const Json& graph, bool walking, int start) {
  std::set<int> nodes{start};
  for (size_t before = 0; before != nodes.size();) {
    before = nodes.size();
    for (const Json& edge : graph["edges"]) {
      if (edge["two_way"] != walking) continue;
      if (nodes.contains(edge["from"])) nodes.insert(edge["to"].get<int>());
      if (walking && nodes.contains(edge["to"])) nodes.insert(edge["from"].get<int>());
    }
  }
  return nodes;
}

}  // namespace

TEST_CASE("A road's cells stay closed whichever levels they show, and its collision is light") {
  const Scratch project;
  build_town(project, "{roads: {lods: 4, materials: {carriageway: M_Tarmac, kerb: M_Stone, footway: M_Stone}}}");
  std::vector<std::map<std::string, std::vector<std::array<Corner, 3>>>> levels;
  std::vector<size_t> triangles;
  for (int level = 0; level < 4; ++level) {
    levels.push_back(tops_of(project, "out/engine/*/*.glb", fmt::format("_LOD{}", level)));
    triangles.push_back(0);
    for (const auto& cell : levels.back()) triangles.back() += cell.second.size();
  }
  CHECK(std::is_sorted(triangles.rbegin(), triangles.rend()));
  CHECK(triangles[3] < triangles[0] / 3);
  CHECK((levels[0].contains("main_x0_y1") && levels[0].contains("main_x2_y1")));

  Dice dice(4);
  std::vector<double> outlines_m;
  for (int mixture = 0; mixture < 6; ++mixture) {
    std::vector<std::array<Corner, 3>> shown;
    for (const auto& cell : levels[0]) append(shown, levels[mixture == 0 ? 0 : dice.below(4)].at(cell.first));
    outlines_m.push_back(outline_m(shown));
    // A crack across even the narrowest road would add twice its width.
    CHECK_NEAR(outlines_m.back(), outlines_m.front(), 1.5);
  }
  // Collision has the skirts too, so that nothing rolls under a road.
  for (const auto& [cell, solid] : tops_of(project, "out/engine/collision/**", "-colonly")) {
    const std::multiset faces(solid.begin(), solid.end());
    const auto is_solid = [&](const auto& face) { return faces.contains(face); };
    CHECK(std::all_of(levels[1].at(cell).begin(), levels[1].at(cell).end(), is_solid));
    CHECK(solid.size() > levels[1].at(cell).size());
    CHECK(solid.size() < 2 * levels[1].at(cell).size());
  }

  const std::string file = project.read("out/engine/roads/main.glb");
  CHECK((mentions(file, "M_Tarmac") && mentions(file, "marking") && !mentions(file, "\"kerb\"")));
  for (const Part& part : read_gltf(file, {}).parts)
    CHECK(*std::max_element(part.positions.begin(), part.positions.end()) < 55);
  CHECK(project.build().steps.empty());
}

TEST_CASE("Traffic and pedestrians can get everywhere, on their own surfaces and the right way") {
  const Scratch project;
  build_town(project, "{graph: true}");
  const FinishedRoads roads(project);
  const Json graph = Json::parse(project.read("out/engine/graph.json"));
  std::map<bool, std::set<int>> nodes;
  std::set<std::string> kinds;
  for (const Json& edge : graph["edges"]) {
    INFO(compact_json(edge));
    const Json& points = edge["points"];
    kinds.insert(edge["kind"].get<std::string>());
    nodes[edge["two_way"]].insert({edge["from"].get<int>(), edge["to"].get<int>()});
    CHECK((points.front() == graph["nodes"][edge["from"].get<size_t>()] &&
           points.back() == graph["nodes"][edge["to"].get<size_t>()]));
    for (const Json& point : edge["kind"] == "crossing" ? Json::array() : points) {
      const std::vector<double> heights =
          roads.heights({point[0], point[1]}, edge["two_way"] ? "footway" : "carriageway");
      REQUIRE(!heights.empty());
      CHECK_NEAR(heights.front(), point[2].get<double>(), 0.01);
    }
    if (edge["kind"] != "lane") continue;
    if (edge["road"] == "back") CHECK(points.front()[0] > points.back()[0]);
    // On the left: southbound traffic keeps to the east.
    const double east_m = points[0][0].get<double>() - (70 + (points[0][1].get<double>() - 30) / 24);
    if (edge["road"] == "cross") CHECK((east_m > 1) == (points.back()[1] > points.front()[1]));
  }
  CHECK(kinds.size() == 5);
  for (const auto& [walking, all] : nodes) {
    for (const int start : {*all.begin(), *all.rbegin()}) CHECK(reached(graph, walking, start) == all);
  }
}

TEST_CASE("Centimetres and a flipped y work on every source of points") {
  const auto outputs_of = [](const std::string& keys, int x_scale, int y_scale) {
    const Scratch project;
    project.land(hills);
    const auto at = [&](int x, int y) { return fmt::format("{}, {}", x * x_scale, y * y_scale); };
    project.write("p.csv", at(50, 60) + "\n" + at(90, 70) + "\n");
    project.write(
        "n.geojson",
        fmt::format(
            R"({{"type": "Feature", "id": "n", "geometry": {{"type": "LineString", "coordinates": [[{}], [{}]]}}}})",
            at(30, 200), at(200, 220)));
    project.manifest(fmt::format(R"(roads: {{a: {{type: lane, points: [[{1}], [{2}]], {0}}}}}
networks: {{net: {{source: n.geojson, types: {{default: lane}}, {0}}}}}
routes: {{drawn: {{points: [[{1}], [{2}]], stops: [{{name: s, at: [{2}]}}], {0}}}, csv: {{source: p.csv, {0}}}, geo: {{source: n.geojson, {0}}}}}
placements: {{drawn: {{points: [[{1}]], {0}}}, csv: {{source: p.csv, {0}}}}}
bakes: {{turf: {{region: [{3}], run: [cp, '{{heights}}', '{{out}}'], {0}}}}}
)",
                                 keys, at(30, 100), at(200, 120),
                                 y_scale > 0 ? at(10, 10) + ", " + at(20, 30) : at(10, 30) + ", " + at(20, 10)));
    REQUIRE(project.build().status == 0);
    auto outputs = project.outputs();
    std::erase_if(outputs, [](const auto& entry) {
      return entry.first.starts_with("out/receipts") || entry.first == "out/index.json";
    });
    return outputs;
  };
  CHECK(outputs_of("units: cm, flip_y: true", 100, -100) == outputs_of("units: m", 1, 1));
}

TEST_CASE("A T that is drawn in Blender comes back on its curves, unmirrored and clear of the ground",
          "[unsanitized]") {
  const Scratch project;
  project.land(hills);
  project.manifest("networks:\n  drawn: {source: roads.geojson}\nengine: {roads: true}\n");
  const ProgramResult result = run_in_blender(project, "round_trip.py");
  INFO(result.output << result.errors);
  CHECK(result.status == 0);
  CHECK(mentions(result.output, "The round trip is sound"));
}

TEST_CASE(
    "Roads that are merged by tile have the same surface in a file for each tile, and an edit touches only its own") {
  const Scratch apart;
  const Scratch merged;
  build_town(apart, "{roads: true}");
  build_town(merged, "{roads: {merge: tile}}");
  const auto surface_of = [](const Scratch& project, const std::string& pattern, const std::string& ending) {
    size_t triangles = 0;
    double sum_m = 0;
    for (const auto& [cell, tops] : tops_of(project, pattern, ending)) {
      triangles += tops.size();
      for (const auto& corners : tops)
        sum_m += static_cast<double>(corners[0][0] + corners[1][1] + corners[2][2]) / 1000;
    }
    REQUIRE(triangles > 0);
    return std::pair(triangles, sum_m / static_cast<double>(triangles));
  };
  for (const auto& [pattern, ending] : {std::pair("out/engine/*/*.glb", "_LOD0"),
                                        {"out/engine/*/*.glb", "_LOD2"},
                                        {"out/engine/collision/*/*.glb", "-colonly"}}) {
    CHECK(surface_of(merged, pattern, ending).first == surface_of(apart, pattern, ending).first);
    CHECK_NEAR(surface_of(merged, pattern, ending).second, surface_of(apart, pattern, ending).second, 0.001);
  }
  const Names files = glob_files(merged.root(), "out/engine/**");
  CHECK(files.size() <= size_t{3} * 9);
  for (const std::string& file : files) CHECK(name_matches("land_x?_y?.*", file_name_of(file)));

  const auto before = merged.outputs();
  merged.manifest(replace_all(merged.read("manifests/test.yaml"), "[230", "[232"));
  merged.build();
  CHECK(merged.outputs() == merged.clean_outputs());
  CHECK(merged.outputs().at("out/engine/roads/land_x0_y2.glb") == before.at("out/engine/roads/land_x0_y2.glb"));
  CHECK(merged.outputs().at("out/engine/roads/land_x2_y0.glb") != before.at("out/engine/roads/land_x2_y0.glb"));
}

TEST_CASE("A surveyed world lies near the engine's origin, with its roads and lanes on its ground") {
  const Scratch project;
  project.land(hills);
  project.write("manifests/land.yaml",
                project.read("manifests/land.yaml") + "    origin: [680400, -5546300]\n    export: unreal\n");
  const std::string road = "roads:\n  a: {type: lane, points: [[680450, -5546200], [680650, -5546200]]}\n";
  for (const auto& [engine, shift] : {std::pair("roads: true", Vec2{-680000, 5547000}),
                                      {"roads: {merge: tile}", {-680000, 5547000}},
                                      {"roads: true, origin: [680400, -5546300]", {-680400, 5546300}}}) {
    INFO(engine);
    project.manifest(fmt::format("engine: {{graph: true, {}}}\n{}", engine, road));
    REQUIRE(project.build().status == 0);
    const Json figures = Json::parse(project.read("out/engine/terrain/land/unreal/import.json"));
    CHECK(figures["shift"] == Json::array({shift.x, shift.y}));
    CHECK(figures["landscape"]["origin"] == Json::array({680400, -5546300}));
    const Vec2 corner_m = Vec2{figures["unreal"]["location"][0], figures["unreal"]["location"][1]} * 0.01;
    CHECK(corner_m == Vec2{680400, -5546300} + shift);
    Box paved;
    for (const auto& [cell, tops] : tops_of(project, "out/engine/roads/*.glb", "_LOD0")) {
      for (const auto& corners : tops) {
        for (const Corner& at : corners)
          paved.add(Vec2{static_cast<double>(at[0]), static_cast<double>(at[1])} * 0.001);
      }
    }
    CHECK(distance(paved.centre() - corner_m, {150, 100}) < 1);
    CHECK_NEAR(Json::parse(project.read("out/engine/graph.json"))["nodes"][0][1].get<double>(), corner_m.y + 100, 3);
  }

  // A landscape that cannot be read may be the one that sets the origin.
  project.manifest(
      "engine: {roads: true}\nlandscapes:\n  far: {heightmap: gone.png, height: [0, 1], export: unreal}\n" + road);
  remove_tree(project.path("out"));
  CHECK(mentions(project.build().message("export-unfit"), "depends on a landscape"));
  CHECK_NONE(glob_files(project.root(), "out/engine/**"));
}

}  // namespace bakewell
