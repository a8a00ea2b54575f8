#include "core/json.h"
#include "os/files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Nothing that is in use is an orphan") {
  const Scratch project;
  project.land(level_ground);
  project.write("pipeline.yaml", "version: 1\ncontent: [.]\n");
  const std::string image = project.read("terrain/land_x0_y0.png");
  const Scratch other;
  if (is_on_linux()) {
    SECTION("tiles that are named through a link") {
      move_file(project.path("terrain"), project.path("real"));
      project.link("terrain", "real");
    }
  }
  SECTION("a texture") {
    project.write("art/atlas_x0_y0.png", image);
    project.write("box.mtl", "newmtl m\nmap_Kd C:/work/atlas_x0_y0.png\n");
    project.write("box.obj", "mtllib box.mtl\nusemtl m\n" + triangle_obj());
    project.manifest("meshes:\n  box: {source: box.obj}\n");
  }
  SECTION("a bake's input") {
    project.write("masks/grass_x0_y0.png", image);
    project.manifest("bakes:\n  turf: {region: [0, 0, 9, 9], inputs: [masks], run: ['true']}\n");
  }
  SECTION("a nested project's tile") {
    project.write("dlc/pipeline.yaml", "version: 1\n");
    project.write("dlc/terrain/isle_x0_y0.png", image);
  }
  SECTION("a tile that only a nested project uses") {
    project.write("dlc/pipeline.yaml", "version: 1\n");
    project.write(
        "dlc/manifests/isle.yaml",
        "landscapes: {isle: {tiles: '../terrain/isle_x{x}_y{y}.png', grid: [1, 1], tile_size: 33, height: [0, 9]}}");
    project.write("terrain/isle_x0_y0.png", image);
  }
  if (is_on_linux()) {
    SECTION("a tile of a project that a link leads into") {
      other.write("terrain/isle_x0_y0.png", image);
      project.link("borrowed", other.path("terrain"));
    }
  }
  project.write("terrain/old_x0_y0.png", image);
  Findings findings = project.build().findings;
  std::erase_if(findings, [](const Finding& finding) { return finding.rule == "texture-guessed"; });
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].message.starts_with("1 leftover tile of 'old'"));
  const Json moved = Json::parse(project.run({"prune", "--apply"}).output)["moved"];
  REQUIRE(moved.size() == 1);
  CHECK(moved[0].get<std::string>().ends_with("/old_x0_y0.png"));
  CHECK(project.build().status == 0);
}

TEST_CASE("Nothing is pruned while a model cannot say what its textures are") {
  const Scratch project;
  project.land(level_ground);
  project.write("terrain/atlas_x0_y0.png", project.read("terrain/land_x0_y0.png"));
  project.write("box.obj", "version https://git-lfs.github.com/spec/v1\n");
  project.manifest("meshes:\n  box: {source: box.obj}\n");
  CHECK(project.build().of_rule("tile-orphan").at(0).fix.starts_with("Do not delete them yet. Mend mesh/box"));
  CHECK(project.run({"prune", "--apply"}).status == 1);
  CHECK(project.has("terrain/atlas_x0_y0.png"));
}

}  // namespace bakewell
