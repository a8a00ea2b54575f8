#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "tests/support/crate.h"
#include "tests/support/game_projects.h"
#include "tests/support/pictures.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {
namespace {

constexpr Rgba solid_clay{160, 90, 40, 255};
constexpr Rgba clear_clay{160, 90, 40, 100};

/// The bytes of each part, by its file. They must add up, and come largest first.
std::map<std::string, int64_t> parts_of_cost(const Scratch& project, const std::string& asset) {
  const Run run = project.run({"cost", asset});
  INFO(run.errors);
  REQUIRE(run.status == 0);
  const Json cost = parse_json(run.output);
  std::map<std::string, int64_t> parts;
  int64_t left = cost["bytes"];
  int64_t last = left;
  for (const Json& part : cost["parts"]) {
    const int64_t bytes = parts[part["file"]] = part["bytes"];
    CHECK(bytes <= std::exchange(last, bytes));
    left -= bytes;
  }
  CHECK(left == 0);
  return parts;
}

}  // namespace

TEST_CASE("A Unity texture costs what its import settings make of it") {
  const UnityProject project;
  const auto bytes_of = [&](int width, int height, const Rgba& colour, const std::string& settings) {
    project.add_texture("Assets/A.tga", 1, nearly_flat_tga(width, height, colour), settings);
    return parts_of_cost(project, "Assets/A.tga").at("Assets/A.tga");
  };
  const std::string no_mipmaps = "  enableMipMap: 0\n";
  CHECK(bytes_of(64, 64, solid_clay, no_mipmaps) == 64 * 64 / 2);
  CHECK(bytes_of(64, 64, solid_clay, "") == 2731);
  CHECK(bytes_of(64, 64, clear_clay, no_mipmaps) == 64 * 64);
  CHECK(bytes_of(64, 64, clear_clay, no_mipmaps + "  alphaUsage: 0\n  maxTextureSize: 32\n") == 32 * 32 / 2);
  CHECK(bytes_of(64, 64, solid_clay, no_mipmaps + "  textureCompression: 0\n  isReadable: 1\n") == 64 * 64 * 8);
  CHECK(bytes_of(60, 40, solid_clay, no_mipmaps + "  textureType: 1\n") == 64 * 32);
  CHECK(bytes_of(64, 64, solid_clay, no_mipmaps + "  alphaUsage: 2\n") == 64 * 64);
  // A sprite is not scaled, and one whose sides do not divide by four cannot be compressed.
  CHECK(bytes_of(61, 40, solid_clay, no_mipmaps + "  textureType: 8\n") == 61 * 40 * 4);
}

TEST_CASE("A scene costs each file that it loads once, and none that it loads later") {
  const GodotProject project;
  project.write("wall.tga", nearly_flat_tga(64, 64, solid_clay));
  project.write("wall.tga.import", "[remap]\nimporter=\"texture\"\n[params]\ncompress/mode=2\n");
  project.write("sky.tga", nearly_flat_tga(32, 32, solid_clay));
  project.write("crate.glb", write_glb(make_crate("wall.tga")));
  project.write("next.tscn", GodotProject::scene_text("", {}));
  project.write("door.gd", "var sky = preload(\"sky.tga\")\nfunc open():\n\tload(\"res://next.tscn\")\n");
  project.write("shed.tscn", GodotProject::scene_text("", {{"crate.glb", ""}, {"town.tscn", ""}}));
  project.write("town.tscn", GodotProject::scene_text("", {{"shed.tscn", ""}, {"crate.glb", ""}, {"door.gd", ""}}));
  const auto parts = parts_of_cost(project, "package/town.tscn");
  CHECK(keys_of(parts) == Names{"crate.glb", "door.gd", "shed.tscn", "sky.tga", "town.tscn", "wall.tga"});
  CHECK(parts.at("wall.tga") == 64 * 64 / 2);
  CHECK(parts.at("sky.tga") == 32 * 32 * 4);
  CHECK(mentions(project.run({"cost", "town.tscn"}).output, "1 file that it may load later"));
  project.write("sky.tga", "damaged");
  CHECK(mentions(project.run({"cost", "town.tscn"}).output, "may take or load far more: sky.tga"));
  project.write("wall.tga.import", "[remap]\nimporter=\"2d_array_texture\"\n");
  CHECK(mentions(project.run({"cost", "town.tscn"}).output, "far more: sky.tga and wall.tga"));
  shell_ok(project, "rm wall.tga* shed.tscn");
  CHECK(mentions(project.run({"cost", "town.tscn"}).output, "as they are missing: shed.tscn and wall.tga"));
  CHECK(mentions(project.run({"cost", "package/tonw.tscn"}).errors, "Did you mean 'package/town.tscn'"));
}

TEST_CASE("An Unreal map costs its actors and what they load, by the packages' tags") {
  const UnrealProject project;
  project.write("Content/Town.umap", plain_package("/Game/Town", "World", {"/Game/SM_Rock", "/Engine/Sky"}));
  project.write(project.actor_file("/Game/Town", "L"), landscape_package({"/Game/Town"}));
  project.write("Content/SM_Rock.uasset", plain_package("/Game/SM_Rock", "StaticMesh", {"/Game/T_Rock"},
                                                        {{"LODs", "1"}, {"Triangles", "100"}, {"Vertices", "50"}}));
  project.write(
      "Content/T_Rock.uasset",
      plain_package("/Game/T_Rock", "Texture2D", {},
                    {{"Dimensions", "4096x4096"}, {"Format", "DXT5"}, {"MaxTextureSize", "2048"}, {"LODBias", "1"}}));
  const auto parts = parts_of_cost(project, "/Game/Town");
  CHECK(parts.size() == 4);
  CHECK(parts.at("Content/T_Rock.uasset") == 1024 * 1024 * 4 / 3);
  CHECK(parts.at("Content/SM_Rock.uasset") == 50 * 24 + 100 * 6);
  CHECK(mentions(project.run({"cost", "Content/Town.umap"}).output, "1 asset in the engine"));

  project.write("rules/art.yaml", "conventions: [{for: package/**, class: World, memory: 1M}]\n");
  const Findings findings = project.run({"check", "Content/T_Rock.uasset"}).findings;
  REQUIRE(findings.size() == 1);
  CHECK((findings[0].rule == "memory-budget" && findings[0].subject.asset.text() == "package/Game/Town"));
}

TEST_CASE("The hook refuses the commit that takes a scene over its budget, whichever file that changes") {
  const UnityProject project;
  const std::string settings = "  maxTextureSize: 64\n  textureCompression: 0\n";
  project.add_texture("Assets/Wall.tga", 1, nearly_flat_tga(64, 64, solid_clay), settings);
  project.add_material("Assets/Wall.mat", 2, {{"_MainTex", 1}});
  project.add("Assets/Main.unity", 3, {2});
  project.manifest("textures: {all: {source: Assets/*.tga}}\n");
  project.write("rules/art.yaml", "conventions: [{for: package/*.unity, memory: 30K}]\n");
  shell_ok(project, "git init -q && git add . && git commit -qm first");
  const auto errors_of_commit = [&] {
    shell_ok(project, "git add .");
    return project.run({"check", "--staged"}).error_rules();
  };
  project.add_texture("Assets/Wall.tga", 1, nearly_flat_tga(128, 128, solid_clay), settings);
  CHECK_NONE(errors_of_commit());
  shell_ok(project, "git commit -qm second && sed -i 's/Size: 64/Size: 128/' Assets/Wall.tga.meta");
  CHECK(errors_of_commit() == Names{"memory-budget"});
  project.write("Assets/Wall.tga", nearly_flat_tga(64, 64, solid_clay));
  CHECK_NONE(errors_of_commit());

  project.write("rules/art.yaml", "conventions: [{for: texture/**, memory: 1K}]\n");
  CHECK(mentions(project.run({"check"}).output, "`memory` is judged only in a game's own files"));
  project.write("rules/art.yaml", "conventions: [{for: package/**, memory: lots}]\n");
  CHECK(mentions(project.run({"check"}).message("manifest-invalid"), "'lots' is not a size"));
}

}  // namespace bakewell
