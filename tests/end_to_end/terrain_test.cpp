#include <map>

#include "core/tile_pattern.h"
#include "formats/png_writer.h"
#include "geometry/terrain/tiles.h"
#include "os/files.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Leftover tiles are reported with their height, change no output, and can be quarantined") {
  const Scratch project;
  project.land([](double, double) { return -41; });
  project.manifest("roads:\n" + road_yaml("a", "lane", {{30, 150}, {270, 150}}) + "routes:\n  bus: {along: [a]}\n");
  REQUIRE(project.build().status == 0);
  const auto without = project.outputs();
  for (int tile = 0; tile < 16; ++tile) {
    project.write(tile_path("terrain/old_x{x}_y{y}.png", {tile % 4, tile / 4}),
                  write_png(sample_tile(land_layout(), {}, [](double, double) { return 0; })));
  }
  const Run run = project.build();
  CHECK(run.of_rule("tile-orphan").size() == 1);
  CHECK(mentions(run.message("tile-orphan"), "16 leftover tiles of 'old'"));
  CHECK(mentions(run.message("tile-orphan"), "41 m above the real ground"));
  CHECK(project.outputs() == without);
  CHECK(project.clean_outputs() == without);
  project.run({"prune", "--apply"});
  CHECK(project.build().status == 0);
  project.run({"prune", "--restore"});
  CHECK(project.has("terrain/old_x3_y3.png"));
}

TEST_CASE("A tile outside its grid and an entry with no parent are orphans, and a paint layer is not") {
  const Scratch project;
  project.land(level_ground);
  const std::string tile = project.read("terrain/land_x0_y0.png");
  for (const char* file : {"terrain/land_x3_y0.png", "terrain/pad.png", "terrain/grass_x0_y0.png"})
    project.write(file, tile);
  project.write("manifests/land.yaml",
                project.read("manifests/land.yaml") + "    layers: {grass: 'terrain/grass_x{x}_y{y}.png'}\n");
  project.manifest("tiles:\n  pad: {parent: gone, cell: [1, 1], file: terrain/pad.png}\n");
  const Findings orphans = project.build().of_rule("tile-orphan");
  REQUIRE(orphans.size() == 2);
  CHECK(orphans[0].subject.where.line == 2);
  CHECK(mentions(orphans[1].message, "land_x3_y0.png"));
  CHECK(project.has("out/terrain/land/landscape.json"));
  project.manifest("tiles:\n  old: {parent: gone, cell: [1, 1], file: terrain/land_x1_y1.png}\n");
  project.run({"prune", "--apply"});
  CHECK(project.has("terrain/land_x1_y1.png"));
  CHECK_FALSE(project.has("terrain/land_x3_y0.png"));
}

TEST_CASE("A bad tile is a hole that stops only what stands on it") {
  const std::string raised = write_png(sample_tile(land_layout(), {}, [](double, double) { return 11; }));
  for (const auto& [rule, bytes] :
       std::map<std::string, std::string>{{"tile-missing", ""},
                                          {"tile-size", write_png({2, 2, {0, 0, 0, 0}})},
                                          {"tile-seam", raised},
                                          {"source-unreadable", raised.substr(0, raised.size() / 2)},
                                          {"source-lfs-pointer", "version https://git-lfs.github.com/spec/v1\n"}}) {
    INFO(rule);
    const Scratch project;
    project.land(level_ground);
    project.manifest("roads:\n" + road_yaml("over", "lane", {{30, 150}, {270, 150}}) +
                     road_yaml("clear", "lane", {{30, 50}, {270, 50}}));
    REQUIRE(project.build().status == 0);
    bytes.empty() ? remove_file(project.path("terrain/land_x1_y1.png"))
                  : project.write("terrain/land_x1_y1.png", bytes);
    const Run run = project.build();
    CHECK(run.error_rules() == Names{"road-no-ground", rule});
    CHECK(run.of_rule(rule).at(0).subject.asset.text() == "tile/land/x1_y1");
    CHECK(project.has("out/roads/clear.glb"));
    CHECK(parse_json(project.read("out/roads/over.json"))["length"].get<double>() < 70);
    CHECK_FALSE(project.has("out/terrain/land/land_x1_y1.png"));
  }
}

TEST_CASE("A carved tile that is copied back over its source is noticed") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("roads:\n" + road_yaml("a", "lane", {{140, 150}, {160, 150}}));
  CHECK(project.build().findings.empty());
  for (const char* tile : {"land_x0_y0.png", "land_x1_y1.png"})
    project.write(std::string("terrain/") + tile, project.read(std::string("out/terrain/land/") + tile));
  const Run run = project.build();
  CHECK(run.findings.size() == 1);
  CHECK(mentions(run.message("terrain-already-carved"), "land_x1_y1.png"));
}

TEST_CASE("One heightmap of any shape is cut into tiles, and its padding is not ground") {
  const Scratch project;
  project.write("map.png", write_png({130, 60, std::vector<uint16_t>(130 * 60, 32768)}));
  project.manifest(
      "landscapes:\n  map: {heightmap: map.png, tile_size: 51, origin: [-10, 0], unreal: {z_scale: 100, z: 500}}\n"
      "placements:\n  inside: {points: [[119, 59]]}\n  padding: {points: [[125, 30]]}\n");
  CHECK(project.build().of_rule("placement-no-ground").size() == 1);
  CHECK(project.has("out/terrain/map/map_x2_y1.png"));
  CHECK(mentions(project.read("out/placements/inside.json"), "\"z\":5.0"));
}

}  // namespace bakewell
