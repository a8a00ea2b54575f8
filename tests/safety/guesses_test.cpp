#include "core/json.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/painted.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

#include "tests/support/finished_roads.h"
#include "tests/support/pictures.h"

#include <fmt/format.h>
#include "core/paths.h"

namespace bakewell {

namespace {

/// A Photoshop file of one colour, with no layers.
std::string plain_psd(char side) {
  const std::string header = std::string("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0", 17) + side + std::string(3, '\0') + side +
                             std::string("\0\x08\0\3", 4);
  return header + std::string(14, '\0') + std::string(3 * static_cast<size_t>(side) * static_cast<size_t>(side), 'x');
}

}  // namespace

TEST_CASE("A model whose texture is deleted does not wear another's") {
  const Scratch project;
  write_painted(project, "art/chair/chair.obj", "diffuse.png");
  write_painted(project, "art/zombie/zombie.obj", "diffuse.png", 2);
  project.write("art/zombie/diffuse.png", grey_png(2));
  project.manifest("meshes: {art: {source: 'art/**/*.obj'}}");
  const Run run = project.build();
  CHECK(run.error_rules() == Names{"texture-guessed"});
  CHECK(mentions(run.message("texture-guessed"), "art/zombie/diffuse.png"));
  CHECK_FALSE(project.has("out/meshes/art/chair/chair.glb"));

  project.write("art/chair/maps/diffuse.png", grey_png(1));
  CHECK(project.run({"build", "--warnings-as-errors"}).status == 0);

  const Scratch flat;
  write_painted(flat, "chair.obj", "maps/chair/diffuse.png");
  write_painted(flat, "zombie.obj", "maps/zombie/diffuse.png", 2);
  flat.write("maps/zombie/diffuse.png", grey_png(2));
  flat.manifest("meshes: {art: {source: '*.obj'}}");
  CHECK(flat.build().error_rules() == Names{"texture-guessed"});
}

TEST_CASE("A convention for textures sees those that meshes embed") {
  const Scratch project;
  write_painted(project, "a.obj", "big.png");
  project.write("big.png", grey_png(1, 64));
  project.manifest("meshes: {a: {source: a.obj}}");
  project.write("rules/art.yaml", "conventions: [{for: texture/**, texture_size: 32}]");
  CHECK(mentions(project.build().message("texture-size"), "big.png is 64 by 64"));
  CHECK_FALSE(project.has("out/meshes/a.glb"));
  project.write("big.png", grey_png(1, 32));
  CHECK(project.build().status == 0);
  CHECK_NONE(glob_files(project.root(), "out/textures/**"));
}

TEST_CASE("Building one mesh leaves no other pointing at a texture that has changed its format") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\nmesh_textures: shared\n");
  write_painted(project, "a.obj", "t.png");
  write_painted(project, "b.obj", "t.png", 2);
  project.write("t.png", grey_png(1));
  project.manifest("meshes: {all: {source: '*.obj'}}\ntextures: {t: {source: t.png}}");
  project.build();
  shell_ok(project, "gdal_translate -q -ot Byte -of JPEG t.png .t.jpg && mv .t.jpg t.png");
  REQUIRE(project.run({"build", "mesh/all/a"}).status == 0);
  CHECK((project.has("out/textures/t.jpg") && project.has("out/textures/t.png")));
  project.build();
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("An emptied manifest or rules file, or a renamed folder of rules, stops the build") {
  const Scratch project;
  project.write("a.obj", triangle_obj());
  project.manifest("meshes: {a: {source: a.obj}}");
  project.write("rules/art.yaml", "conventions: [{for: mesh/**, triangles: 9}]");
  project.write("tools/other.yaml", "limits: {cpu: 2}\nname: another tool's");
  REQUIRE(project.build().status == 0);
  SECTION("a manifest") { project.manifest(""); }
  SECTION("a manifest of zeros") { project.manifest(std::string(100, '\0')); }
  SECTION("a rules file") { project.write("rules/art.yaml", "\n"); }
  SECTION("the folder") {
    // Wine passes over a move that changes only the case.
    move_file(project.path("rules"), project.path("moving"));
    move_file(project.path("moving"), project.path("Rules"));
  }
  SECTION("the folder, moved down") { move_file(project.path("rules"), project.path("config/rules")); }
  CHECK(project.build().error_rules() == Names{"manifest-invalid"});
  CHECK(project.has("out/meshes/a.glb"));

  for (const char* folder : {"rules", "Rules", "config"}) remove_tree(project.path(folder));
  project.manifest("# Nothing for now.\n");
  const Run run = project.build();
  CHECK(mentions(run.output, "Withdrew 1 asset: mesh/a."));
  CHECK(mentions(run.output, "nothing but comments: manifests/test.yaml"));
}

TEST_CASE("A namesake takes neither a published id nor a convention away") {
  const Scratch project;
  project.write("art/cup.obj", triangle_obj());
  const std::string wildcard = "meshes:\n  art: {source: 'art/*.{obj,gltf}'}\n";
  project.manifest(wildcard);
  project.build();
  const std::string cup = project.read("out/meshes/art/cup.glb");
  write_triangle_gltf(project, "art/Cup", 2);
  project.write("rules/art.yaml", "conventions: [{for: [mesh/art/cup, mesh/art/Cup], size: [0, 1.5]}]");
  for (int turn = 0; turn < 2; ++turn) CHECK(project.build().error_rules() == Names{"mesh-scale", "source-namesake"});
  CHECK(project.run({"check", "art/Cup.gltf"}).of_rule("source-namesake").size() == 1);
  CHECK(project.read("out/meshes/art/cup.glb") == cup);

  project.manifest(wildcard + "  art/cup: {source: art/cup.obj}\n");
  CHECK_NONE(project.build().of_rule("source-namesake"));
  CHECK(project.read("out/meshes/art/cup.glb") == cup);
}

TEST_CASE("An id that changes as its namesake goes is named, once") {
  const Scratch project;
  project.write("art/cup.obj", triangle_obj());
  write_triangle_gltf(project, "art/cup", 2);
  project.manifest("meshes: {art: {source: 'art/*.{obj,gltf}'}}");
  REQUIRE(project.build().status == 0);
  remove_file(project.path("art/cup.gltf"));
  CHECK(mentions(project.build().message("source-namesake"), "published as mesh/art/cup.obj"));
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A file whose name no output could have is an error of its own, and the rest is built") {
  const Scratch project;
  project.manifest("meshes: {art: {source: 'art/*.obj'}}");
  project.write("art/cup.obj", triangle_obj());
  project.write("art/rock .obj", triangle_obj(2));
  const auto run = project.build();
  CHECK(run.error_rules() == Names{"source-misnamed"});
  CHECK(run.findings.size() == 1);
  CHECK(mentions(run.message("source-misnamed"), "may not end with a dot or a space"));
  CHECK(is_file(project.path("out/meshes/art/cup.glb")));
  CHECK(project.run({"check", "art/rock .obj"}).error_rules() == Names{"source-misnamed"});
  CHECK(project.run({"check", "art/cup.obj"}).status == 0);

  project.manifest("meshes: {art: {source: 'art/*.obj'}, rock: {source: 'art/rock .obj'}}");
  CHECK_NONE(project.build().findings);
  project.manifest("meshes: {aux: {source: 'art/c*.obj'}}");
  CHECK(project.build().error_rules() == Names{"manifest-invalid"});
}

TEST_CASE("A twin in another letter case takes no published output away", "[linux]") {
  for (const bool has_other_endings : {false, true}) {
    const Scratch project;
    project.manifest("meshes: {art: {source: 'art/*.{obj,gltf}'}}");
    project.write("art/cup.obj", triangle_obj());
    if (has_other_endings) write_triangle_gltf(project, "art/jug", 3);
    REQUIRE(project.build().status == 0);
    const std::string cup = project.read("out/meshes/art/cup.glb");
    project.write("art/Cup.obj", triangle_obj(2));
    for (int turn = 0; turn < 2; ++turn) CHECK(project.build().of_rule("source-misnamed").size() == 2);
    CHECK(project.read("out/meshes/art/cup.glb") == cup);
    remove_file(project.path("art/Cup.obj"));
    CHECK_NONE(project.build().findings);
  }
}

TEST_CASE("A file that says `publish: false` is not published by a wildcard") {
  const Scratch project;
  project.write("art/jug.obj", triangle_obj());
  project.manifest("meshes: {art: {source: art/*.obj}, jug: {source: art/jug.obj, publish: false}}");
  CHECK(project.build().status == 0);
  CHECK_NONE(glob_files(project.root(), "out/meshes/**"));
}

TEST_CASE("Adding land does not move what an engine has been given") {
  const Scratch project;
  project.write("land.r16", std::string(size_t{2} * 129 * 129, 'x'));
  const auto land = [](const char* name, int x, const char* more) {
    return fmt::format("landscapes: {{{}: {{heightmap: land.r16, height: [0, 100], origin: [{}, 5547000]{}}}}}\n", name,
                       x, more);
  };
  project.manifest(land("land", 680000, ", export: unreal") +
                   "roads: {a: {type: lane, points: [[680020, 5547020], [680100, 5547030]]}}\nengine: {graph: true}\n"
                   "routes: {bus: {points: [[680030, 5547090], [680060, 5547090]], off_road: true}}\nplacements: {cat: "
                   "{points: [[680040, 5547100]]}}");
  CHECK(mentions(project.build().message("engine-origin"), "(680000.0, 5547000.0)"));
  CHECK(Json::parse(project.read("out/engine/routes/bus.json"))["waypoints"][0]["y"] == 90);
  CHECK(Json::parse(project.read("out/engine/placements/cat.json"))["points"][0]["x"] == 40);
  const std::string graph = project.read("out/engine/graph.json");

  project.write("manifests/west.yaml", land("west", 679800, ""));
  CHECK(project.build().status == 0);
  CHECK(project.outputs() == project.clean_outputs());
  // Not even after a build that withdrew it all.
  move_file(project.path("land.r16"), project.path(".land"));
  project.build();
  move_file(project.path(".land"), project.path("land.r16"));
  project.write("manifests/west.yaml", land("west", 679800, ", export: unreal"));
  for (int turn = 0; turn < 2; ++turn) CHECK(project.build().error_rules() == Names{"engine-origin"});
  CHECK(project.read("out/engine/graph.json") == graph);

  project.manifest(
      replace_all(project.read("manifests/test.yaml"), "graph: true", "graph: true, origin: [680000, 5547000]"));
  CHECK_NONE(project.build().of_rule("engine-origin"));
  CHECK(project.read("out/engine/graph.json") == graph);
}

TEST_CASE("Carved terrain that comes back as the source is recognised in a fresh clone") {
  const Scratch project;
  project.land(GENERATE(&level_ground, &hills));
  project.write("manifests/land.yaml", project.read("manifests/land.yaml") + "    export: {format: r16}\n");
  const std::string roads = "roads:\n" + road_yaml("a", "street", {{30, 60}, {150, 130}, {270, 140}});
  project.manifest(roads);
  CHECK_NONE(project.build().findings);

  const Scratch clone;
  clone.write("land.r16", project.read("out/engine/terrain/land/r16/land.r16"));
  clone.manifest(roads + "landscapes: {land: {heightmap: land.r16, height: [-100, 156]}}");
  CHECK(mentions(clone.run({"check"}).message("terrain-already-carved"), "land.r16"));
}

TEST_CASE("A drawn road has the width and lanes that its line gives") {
  const Scratch project;
  project.land(level_ground);
  project.write("roads.geojson", R"({"type": "FeatureCollection", "features": [{"type": "Feature", "id": "a",
    "properties": {"type": "street", "width": 14, "lanes": 4}, "geometry": {"type": "LineString", "coordinates": [[20, 60], [200, 60]]}}]})");
  project.manifest(
      "networks: {n: {source: roads.geojson}}\nroads: {b: {type: street, width: 14, lanes: 4, points: [[20, 160], "
      "[200, 160]]}}");
  CHECK_NONE(project.build().findings);
  const Json drawn = Json::parse(project.read("out/roads/n/a.json"));
  CHECK(drawn.at("width") == 14);
  CHECK(drawn.at("lanes") == Json::parse(project.read("out/roads/b.json")).at("lanes"));
}

TEST_CASE("`init` takes a material's height map for a texture, and sees Photoshop files") {
  const Scratch project;
  remove_file(project.path("pipeline.yaml"));
  for (const char* map : {"albedo", "heightmap", "normal"})
    project.write(fmt::format("bark/bark_{}.png", map), grey_png(map[0], 64));
  project.write("walls/wall.psd", plain_psd(64));
  project.write("walls/door.psd", plain_psd(8));
  project.write("walls/door.tga", write_tga({{1, 2, 3, 255}}, 1));
  project.write("walls/wall.blend", "BLENDER");
  CHECK(mentions(shell(project, "bakewell init").output, "bark/bark_heightmap.png is taken for a texture"));
  CHECK_FALSE(mentions(project.read("manifests/content.yaml"), "landscapes"));

  project.write("rules/art.yaml", "conventions: [{for: texture/**, texture_size: 8}]");
  const Run run = project.run({"check"});
  Names too_large;
  for (const Finding& finding : run.of_rule("texture-size")) too_large.push_back(file_name_of(finding.source));
  CHECK(too_large == Names{"bark_albedo.png", "bark_heightmap.png", "bark_normal.png", "wall.psd"});
  CHECK(mentions(run.output, "so they are not checked: walls/wall.blend."));
  CHECK(project.run({"check", "walls/wall.blend"}).error_rules() == Names{"source-unreadable"});
}

TEST_CASE("A list of files is read as git writes it, and one that names no local files is refused") {
  const Scratch repository;
  remove_file(repository.path("pipeline.yaml"));
  repository.write("game/pipeline.yaml", "version: 1\n");
  repository.write("game/manifests/all.yaml", "meshes: {art: {source: art/*.obj}, hero: {source: hero.obj}}");
  for (const char* file : {"game/art/caf\xC3\xA9.obj", "game/hero.obj"}) repository.write(file, triangle_obj());
  shell_ok(repository, "git init -q && git add -A");
  const auto status_with = [&](const std::string& lister) {
    return shell(repository, "cd game && " + lister + " | bakewell check --files-from -").status;
  };

  SECTION("a quoted name") { repository.write("game/art/caf\xC3\xA9.obj", "broken"); }
  SECTION("a deleted file") { remove_file(repository.path("game/hero.obj")); }
  CHECK(status_with("git diff --name-only") == 1);
  CHECK(status_with("git diff --name-only -z") == 1);
  CHECK(status_with(R"(git diff --name-only -z | tr '\0' '\r' | sed 's/^/other.obj\r/')") == 1);
  CHECK(status_with("git diff --name-status") == 2);
  CHECK(status_with("echo //depot/game/hero.obj") == 2);
}

}  // namespace bakewell
