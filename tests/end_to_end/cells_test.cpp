#include <fmt/format.h>

#include <algorithm>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/transforms.h"
#include "os/files.h"
#include "tests/support/finished_roads.h"
#include "tests/support/mesh_heights.h"
#include "tests/support/models.h"
#include "tests/support/painted.h"
#include "tests/support/saved_page.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

double ridge_for_a_tunnel(double x, double y) { return hills(x, y) + 14 * ease(1 - std::abs(y - 200) / 45); }

/// Nine cells of 100 m, with a street, a tunnel that comes out across a seam, a route and props.
void declare_celled_town(const Scratch& project, const std::string& engine = "{cells: true}") {
  project.land(ridge_for_a_tunnel);
  project.write("rock.glb", write_glb(make_boulder(12)));
  project.manifest(
      "engine: " + engine + "\nmeshes: {rock: {source: rock.glb, lods: 3}}\n" + "routes: {bus: {along: [main]}}\n" +
      "placements: {parked_vehicle: {mesh: rock, points: [[30, 20], [40, 20], [250, 20]]}}\nroads:\n" +
      road_yaml("main", "street", {{20, 60}, {150, 95}, {280, 70}}) + road_yaml("up", "lane", {{150, 95}, {150, 175}}) +
      road_yaml("bore", "lane", {{150, 175}, {150, 225}}, "tunnel: true") +
      road_yaml("down", "lane", {{150, 225}, {150, 290}}));
}

Json build_world(const Scratch& project) {
  const Run run = project.build();
  INFO(run.output);
  REQUIRE(run.status == 0);
  return parse_json(project.read("out/engine/world.json"));
}

Model engine_model(const Scratch& project, const Json& path) {
  return read_gltf(project.read("out/engine/" + path.get<std::string>()), {});
}

/// The nodes of a name, or with none all nodes, in one of the files of those cells or groups.
MeshHeights mesh_in(const Scratch& project, const Json& cells, const char* key, const std::string& node = "") {
  MeshHeights mesh;
  for (const Json& cell : cells) {
    const Model model = engine_model(project, cell[key]);
    for (const Part& part : model.parts) {
      if (node.empty() || model.nodes[part.node].name == node)
        mesh.add(model_positions(part, world_matrices(model)), part.indices);
    }
  }
  return mesh;
}

Names changed_files(const std::map<std::string, std::string>& before, const Scratch& project,
                    const std::string& folder) {
  Names changed;
  for (const auto& [path, hash] : project.outputs()) {
    if (mentions(path, folder) && (!before.contains(path) || before.at(path) != hash))
      changed.push_back(file_name_of(path));
  }
  return changed;
}

}  // namespace

TEST_CASE("Cells hold the ground, the roads and the props, and all else is in their axes and has their shift") {
  const Scratch project;
  declare_celled_town(project, "{cells: true, origin: [1000, -2000]}");
  const Json world = build_world(project);
  const Json& cells = world["cells"];
  REQUIRE(cells.size() == 9);
  const Vec2 shift{-1000, 2000};

  const Json& first = cells[0];
  CHECK(first["bounds"] == Json{-1000, 2000, -900, 2100});
  CHECK(first["bytes"] == project.read("out/engine/" + first["file"].get<std::string>()).size());
  CHECK(first["props"] == 2);
  const Model model = engine_model(project, first["file"]);
  size_t triangles = 0;
  for (const Part& part : model.parts)
    triangles += model.nodes[part.node].name.ends_with("_LOD0") ? part.triangle_count() : 0;
  CHECK(first["triangles"] == triangles);
  CHECK(contains(family_of(model), "terrain>terrain_LOD2"));
  CHECK(contains(family_of(model), "parked_vehicle_1_node>parked_vehicle_1_node_LOD2"));
  CHECK(model.meshes.size() == 9);
  CHECK(world["meshes"]["rock"].size() == 3);

  const Json placement =
      parse_json(project.read("out/engine/" + world["placements"]["parked_vehicle"].get<std::string>()));
  const Json& point = placement["points"][1];
  CHECK(glm::distance(place_of(model, "parked_vehicle_1_node"), {point["x"], point["y"], point["z"]}) < 0.002);
  CHECK(point["normal"][1] > 0.9);
  const Vec2 seat{point["x"], point["z"]};
  CHECK(seat == Vec2{40, 20} + shift);
  CHECK_NEAR(mesh_in(project, cells, "file", "terrain_LOD0").at(seat).value(), point["y"].get<double>(), 0.032);
  CHECK(mesh_in(project, cells, "collision").at(seat).value() > point["y"].get<double>() + 0.3);

  const MeshHeights roads = mesh_in(project, cells, "collision", "roads-colonly");
  const Json route = parse_json(project.read("out/engine/" + world["routes"]["bus"].get<std::string>()));
  for (size_t i = 1; i + 1 < route["waypoints"].size(); ++i) {
    const Json& at = route["waypoints"][i];
    CHECK_NEAR(roads.at({at["x"], at["z"]}).value(), at["y"].get<double>(), 0.03);
  }
  const Json graph = parse_json(project.read("out/engine/" + world["graph"].get<std::string>()));
  const Json& lane = graph["edges"][0]["points"][1];
  CHECK_NEAR(roads.at({lane[0], lane[2]}).value(), lane[1].get<double>(), 0.03);
  CHECK_FALSE(project.has("out/engine/graph.json"));
}

TEST_CASE("No level of a built cell buries a road, cracks against a neighbour or shuts a tunnel") {
  const Scratch project;
  declare_celled_town(project);
  const Json world = build_world(project);
  const Json& cells = world["cells"];
  const FinishedRoads roads(project);
  const Box seam{{200, 0}, {200, 100}};
  const auto rim = mesh_in(project, Json::array({cells[2]}), "proxy").vertices_in(seam);
  for (const std::string level : {"terrain_LOD0", "terrain_LOD1", "terrain_LOD2"}) {
    INFO(level);
    CHECK(mesh_in(project, Json::array({cells[1]}), "file", level).vertices_in(seam) == rim);
    const MeshHeights ground = mesh_in(project, cells, "file", level);
    for (const std::string road : {"main", "up", "down"}) {
      for (const Vec3& point : roads.centreline(road)) CHECK(ground.at(point.xy()).value_or(0) < point.z - 0.1);
    }
    int open_count = 0;
    const std::vector<Vec3> bore = roads.centreline("bore");
    for (int step = 0; step < 200; ++step) {
      const Vec3 point = mix(bore.front(), bore.back(), step / 200.0);
      const auto z = ground.at(point.xy());
      open_count += int{!z};
      if (z) CHECK((*z < point.z + 0.2 || *z > point.z + 5));
    }
    CHECK(open_count > 0);
  }
  const Box edge{{0, 0}, {0, 300}};
  CHECK(mesh_in(project, world["groups"], "proxy").vertices_in(edge) ==
        mesh_in(project, cells, "proxy").vertices_in(edge));
  const Model group = engine_model(project, world["groups"][0]["proxy"]);
  CHECK(group.parts.size() == 1);
  CHECK(group.images.size() == 1);
}

TEST_CASE("An edit rewrites only the cells and the group over it, and gives what a clean build does") {
  const Scratch project;
  declare_celled_town(project);
  build_world(project);
  const auto before = project.outputs();
  project.land([](double x, double y) { return ridge_for_a_tunnel(x, y) - hollow_m({x, y}, {50, 260}, 15, 3); });
  const Run run = project.build();
  CHECK(run.touched("cell") == Names{"cell/land/x0_y2"});
  CHECK(changed_files(before, project, "engine/world/") ==
        Names{"x0_y2.glb", "x0_y2_collision.glb", "x0_y2_proxy.glb", "x0_y0_proxy.glb"});

  const std::string world_before = project.read("out/engine/world.json");
  const std::string manifest = project.read("manifests/test.yaml");
  project.manifest(replace_all(manifest, "[[30, 20], ", "[[20, 20], [30, 20], "));
  CHECK(project.build().touched("cell") == Names{"cell/land/x0_y0"});
  CHECK(project.outputs() == project.clean_outputs());

  project.manifest(manifest);
  REQUIRE(project.run({"build", "cell/land/x0_y0"}).status == 0);
  CHECK(project.read("out/engine/world.json") == world_before);

  project.manifest(replace_all(manifest, "cells: true", "cells: false"));
  REQUIRE(project.build().status == 0);
  CHECK_FALSE(project.has("out/engine/world.json"));
  CHECK_FALSE(project.has("out/engine/world"));
}

TEST_CASE("A prop stands on its cell's mesh, however far apart the samples are") {
  const Scratch project;
  project.land([](double x, double y) { return 20 + 15 * std::sin(x / 31) * std::sin(y / 27); }, 30);
  project.write("rock.glb", write_glb(make_boulder(4)));
  project.manifest(
      "engine: {cells: true}\nmeshes: {rock: {source: rock.glb}}\n"
      "placements: {rocks: {mesh: rock, points: [[15, 15], [104, 77], [200, 290]]}}\n");
  const Json first = build_world(project)["cells"][0];
  const MeshHeights ground = mesh_in(project, Json::array({first}), "file", "terrain_LOD0");
  for (const char* rock : {"rocks_0", "rocks_1", "rocks_2"}) {
    const glm::dvec3 at = place_of(engine_model(project, first["file"]), rock);
    CHECK_NEAR(ground.at({at.x, at.z}).value(), at.y, 0.031);
  }
}

TEST_CASE(
    "In a fresh clone, status calls a cell out of date only for a cause, and names those that it has not compared") {
  const Scratch project;
  declare_celled_town(project);
  build_world(project);
  remove_tree(project.path(".bakewell"));
  const Json fresh = parse_json(project.run({"status"}).output);
  CHECK(fresh["out_of_date"] == Json::array());
  CHECK(mentions(fresh["remarks"].dump(), "only a build can compare them: cell/"));

  project.write("out/engine/world/cells/land/x2_y2.glb", "damaged");
  project.write("rock.glb", write_glb(make_boulder(13)));
  const std::string stale = parse_json(project.run({"status"}).output)["out_of_date"].dump();
  CHECK(mentions(stale, "x2_y2.glb was altered"));
  CHECK(mentions(stale, R"("cell/land/x0_y0")"));
  CHECK_FALSE(mentions(stale, R"("cell/land/x1_y2")"));
}

TEST_CASE("A change of a cell is traced to the asset that brought it") {
  const Scratch project;
  declare_celled_town(project);
  build_world(project);
  project.write("rock.glb", write_glb(make_boulder(14)));
  CHECK(mentions(project.run({"why", "cell/land/x0_y0"}).output, "it uses mesh/rock, which changed"));
}

TEST_CASE("world.json points at no group or graph that a studio's check has kept out") {
  const Scratch project;
  declare_celled_town(project);
  project.write("answer.json", R"({"findings": [{"asset": "graph/roads", "message": "No."},
                                                {"asset": "proxy/land/4/x0_y0", "message": "No."}]})");
  project.write("rules/checks.yaml", "checks: {no: {for: [graph/*, proxy/**], run: [cat, answer.json]}}\n");
  CHECK(project.build().error_rules() == Names{"no"});
  const Json world = parse_json(project.read("out/engine/world.json"));
  CHECK(world["missing"] == Json::array({"graph/roads", "proxy/land/4/x0_y0"}));
  CHECK(world["graph"].is_null());
  CHECK(world["cells"][0]["group"].is_null());
}

TEST_CASE("A cell that lacks its tile is left out, and world.json names it") {
  const Scratch project;
  declare_celled_town(project);
  build_world(project);
  remove_file(project.path("terrain/land_x0_y2.png"));
  CHECK(project.build().status == 1);
  const Json world = parse_json(project.read("out/engine/world.json"));
  CHECK(world["missing"] == Json::array({"cell/land/x0_y2"}));
  CHECK(world["cells"].size() == 8);
  CHECK_FALSE(project.has("out/engine/world/cells/land/x0_y2.glb"));
}

TEST_CASE("Cells share their props' images, and keep the collision that an artist has made") {
  const Scratch project;
  project.land(level_ground);
  write_painted(project, "art/sign.obj", "sign.png", 4);
  project.write("art/sign.png", grey_png(200));
  Model hut = make_boulder(12);
  hut.nodes.push_back({"UCX_hut"});
  hut.parts.push_back(
      {.node = count_of(hut.nodes) - 1, .positions = {0, 9, 0, 0, 9, 1, 1, 9, 0}, .indices = {0, 1, 2}});
  project.write("hut.glb", write_glb(hut));
  project.write("pipeline.yaml", fmt::format("version: 1\nmesh_textures: {}\n", GENERATE("embed", "shared")));
  project.manifest(R"(engine: {cells: {size: 150, materials: {terrain: M_Grass}, colours: {terrain: [255, 0, 0]}}}
meshes: {sign: {source: art/sign.obj}, hut: {source: hut.glb}}
placements:
  signs: {mesh: sign, points: [[20, 20], [200, 20]], collision: false}
  huts: {mesh: hut, points: [[50, 50]]}
)");
  const Json world = build_world(project);
  REQUIRE(world["cells"].size() == 4);
  const Model model = engine_model(project, world["cells"][1]["file"]);
  REQUIRE(model.images.size() == 1);
  CHECK(project.has(normal_path("out/engine/world/cells/land/" + model.images[0].path)));
  CHECK(parse_json(model.materials[0].json)["name"] == "M_Grass");
  CHECK(parse_json(model.materials[0].json)["pbrMetallicRoughness"]["baseColorFactor"] == Json{1, 0, 0, 1});
  CHECK(mesh_in(project, world["cells"], "collision", "huts_0-colonly").triangle_count() == 1);
  CHECK(mesh_in(project, world["cells"], "collision", "signs_0-colonly").triangle_count() == 0);
}

TEST_CASE("A check holds cells to their budgets, the report maps them, and a cell that is over is still published") {
  const Scratch project;
  declare_celled_town(project, "{cells: {range: 50}}");
  CHECK(project.run({"check"}).touched("cell").empty());
  const Json world = build_world(project);
  int64_t corner_triangles = 0;
  for (const size_t cell : {0, 1, 3, 4}) corner_triangles += world["cells"][cell]["triangles"].get<int64_t>();
  const auto check_with = [&](int64_t most) {
    project.write("rules/art.yaml", fmt::format("conventions: [{{for: cell/land/x0_y0, triangles: {}}}]\n", most));
    return project.run({"check"}).error_rules();
  };
  CHECK(check_with(corner_triangles).empty());
  CHECK(check_with(corner_triangles - 1) == Names{"cell-budget"});
  CHECK(project.build().error_rules() == Names{"cell-budget"});
  CHECK(parse_json(project.read("out/engine/world.json")) == world);

  CHECK(SavedPage(project).asset("cell/land/x0_y0")["load"]["triangles"] ==
        Json{{"budget", corner_triangles - 1}, {"figure", corner_triangles}});
}

}  // namespace bakewell
