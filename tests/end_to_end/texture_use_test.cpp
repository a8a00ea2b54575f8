#include "core/json.h"
#include "formats/glb_writer.h"
#include "tests/support/crate.h"
#include "tests/support/game_projects.h"
#include "tests/support/pictures.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {
namespace {

Names assets_with(const Scratch& project, const std::string& rule) {
  Names ids;
  for (const Finding& finding : project.run({"check"}).of_rule(rule)) ids.push_back(finding.subject.asset.text());
  return ids;
}

std::string leaf_tga() { return nearly_flat_tga(256, 128, {40, 160, 40, 100}); }

}  // namespace

TEST_CASE("A Unity normal map is known by its slot, or by its name and its pixels") {
  const UnityProject project;
  const std::string normals = nearly_flat_tga(8, 8, {128, 128, 255, 255});
  project.add_texture("Assets/Bumps.tga", 1, normals);
  project.add_texture("Assets/Rock_Normal.tga", 2, normals);
  project.add_texture("Assets/Button_Normal.tga", 3, nearly_flat_tga(8, 8, {200, 20, 20, 255}));
  project.add_texture("Assets/Wall_Normal.tga", 4, normals, "  sRGBTexture: 1\n  textureType: 1\n");
  project.add_texture("Assets/Dirt.tga", 5, normals);
  project.add_material("Assets/Wall.mat", 6, {{"_BumpMap", 1}, {"_DetailNormalMap", 4}, {"_OcclusionMap", 5}});
  CHECK(assets_with(project, "texture-setting") ==
        Names{"package/Assets/Bumps.tga", "package/Assets/Dirt.tga", "package/Assets/Rock_Normal.tga"});
  project.write("ProjectSettings/ProjectSettings.asset", "%YAML 1.1\nPlayerSettings:\n  m_ActiveColorSpace: 0\n");
  CHECK(assets_with(project, "texture-setting") == Names{"package/Assets/Bumps.tga"});
}

TEST_CASE("An Unreal texture's settings are held against its name") {
  const UnrealProject project;
  const auto add = [&](const std::string& name, const char* compression, const char* srgb) {
    project.write(project.file_of(name),
                  plain_package(name, "Texture2D", {},
                                {{"Dimensions", "8x8"}, {"CompressionSettings", compression}, {"SRGB", srgb}}));
  };
  add("/Game/T_Bad_D", "TC_Normalmap", "False");
  add("/Game/T_Bad_N", "TC_Default", "True");
  add("/Game/T_Bad_ORM", "TC_Default", "True");
  add("/Game/T_Bumps", "TC_Normalmap", "True");
  add("/Game/T_Good_D", "TC_Default", "True");
  add("/Game/T_Good_Mask", "TC_Default", "True");
  add("/Game/T_Good_N", "TC_Normalmap", "False");
  add("/Game/T_Noise", "TC_Default", "False");
  CHECK(assets_with(project, "texture-setting") ==
        Names{"package/Game/T_Bad_D", "package/Game/T_Bad_N", "package/Game/T_Bad_ORM", "package/Game/T_Bumps"});
}

TEST_CASE("A Unity texture's alpha is unused only while every file that names it is an opaque material") {
  const UnityProject project;
  project.manifest("textures: {all: {source: Assets/*.tga}}\n");
  project.add_texture("Assets/Leaf.tga", 1, leaf_tga());
  project.add_material("Assets/Leaf.mat", 2, {{"_MainTex", 1}});
  CHECK(assets_with(project, "texture-alpha") == Names{"package/Assets/Leaf.tga"});
  project.add("Assets/Icon.prefab", 3, {1});
  CHECK_NONE(assets_with(project, "texture-alpha"));
  project.add("Assets/Icon.prefab", 3);
  Model bush = make_crate("Leaf.tga");
  Json material = parse_json(bush.materials.front().json);
  material["alphaMode"] = "MASK";
  bush.materials.front().json = material.dump();
  project.write("Assets/Bush.glb", write_glb(bush));
  project.write("manifests/models.yaml", "meshes: {bush: {source: Assets/Bush.glb, publish: false}}\n");
  CHECK_NONE(assets_with(project, "texture-alpha"));
  project.write("Assets/Bush.glb", write_glb(make_crate("Leaf.tga")));
  CHECK(assets_with(project, "texture-alpha") == Names{"package/Assets/Leaf.tga"});
  const std::string opaque = project.read("Assets/Leaf.mat");
  project.write("Assets/Leaf.mat", opaque + "  m_Parent: {fileID: 2100000, guid: " + guid_of(3) + "}\n");
  CHECK_NONE(assets_with(project, "texture-alpha"));
  project.write("Assets/Leaf.mat", opaque);
  project.manifest("textures: {all: {source: Assets/*.tga, usage: colour_and_data}}\n");
  CHECK_NONE(assets_with(project, "texture-alpha"));
  project.manifest("textures: {all: {source: Assets/*.tga}}\n");
  project.add_texture("Assets/Leaf.tga", 1, leaf_tga(), "  alphaUsage: 0\n");
  CHECK_NONE(assets_with(project, "texture-alpha"));
}

TEST_CASE("A mesh's texture has an unused alpha only while no mesh cuts it out") {
  const Scratch project;
  project.manifest("meshes: {all: {source: '*.glb'}}\n");
  project.write("leaf.tga", leaf_tga());
  Model crate = make_crate("leaf.tga");
  project.write("a.glb", write_glb(crate));
  CHECK(assets_with(project, "texture-alpha") == Names{"mesh/all/a"});
  Json material = parse_json(crate.materials.front().json);
  material["alphaMode"] = "MASK";
  crate.materials.front().json = material.dump();
  project.write("b.glb", write_glb(crate));
  CHECK_NONE(assets_with(project, "texture-alpha"));
  project.write("manifests/images.yaml", "textures: {leaf: {source: leaf.tga}}\n");
  CHECK_NONE(assets_with(project, "texture-alpha"));
  project.write("leaf.tga", nearly_flat_tga(256, 128, {40, 160, 40, 255}));
  CHECK(mentions(project.run({"check"}).message("texture-alpha"), "opaque all over"));
}

}  // namespace bakewell
