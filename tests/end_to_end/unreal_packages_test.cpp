#include "core/json.h"
#include "os/clock.h"
#include "os/files.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {

TEST_CASE("References are followed through redirectors, core redirects and plug-ins") {
  const UnrealProject project;
  project.manifest("unreal:\n  cars: {content: Plugins/Cars/Content, mount: Cars}\n");
  project.write("Plugins/Cars/Content/Van.uasset", plain_package("/Cars/Van", "Material"));
  project.write("Content/Old.uasset", redirector_package("/Game/Old", "/Game/Older"));
  project.write("Content/Older.uasset", redirector_package("/Game/Older", "/Cars/Van"));
  project.write("Config/DefaultEngine.ini",
                "[CoreRedirects]\n+PackageRedirects=(OldName=\"/Game/Moved\",NewName=\"/Cars/Van\")\n");
  project.add("/Game/Garage", {"/Game/Old", "/Game/Moved", "/Engine/Cube", "/Niagara/Smoke"});
  CHECK_NONE(project.check().findings);
  CHECK(mentions(project.check().output, "References into /Engine and /Niagara were not followed"));
  const std::string settings = project.read("Config/DefaultEngine.ini");
  project.write("Config/DefaultEngine.ini", "");
  CHECK(project.run({"check", "Config/DefaultEngine.ini"}).status == 1);
  project.write("Config/DefaultEngine.ini", settings);
  const std::string mount = project.read("manifests/game.yaml");
  project.write("manifests/game.yaml", "unreal:\n  game: {content: Content, mount: Town}\n");
  CHECK(mentions(project.check().message("reference-missing"), "where nothing is mounted"));
  project.write("manifests/game.yaml", mount);

  move_file(project.path("Plugins/Cars/Content/Van.uasset"), project.path("Plugins/Cars/Content/Bus.uasset"));
  const Findings findings = project.run({"check", "/Game/Garage"}).findings;
  REQUIRE(findings.size() == 2);
  CHECK(findings[1].message ==
        "It refers to /Game/Old, which is redirected to /Cars/Van, and there is no Plugins/Cars/Content/Van.uasset.");
  project.write("Content/Older.uasset", redirector_package("/Game/Older", "/Game/Old"));
  CHECK(mentions(project.check().output, "go round in a circle"));
}

TEST_CASE("A package that cannot be read is named, and is not taken for a missing one") {
  const UnrealProject project;
  project.add("/Game/User", {"/Game/Odd", "/Game/Shut/Hidden"});
  project.add("/Game/Shut/Hidden");
  project.write("Content/Odd.uasset", plain_package("/Game/Odd", "Material", {}, {}, {-9, 522, 1019}));
  CHECK(project.check().error_rules() == Names{"source-unreadable"});
  CHECK(mentions(project.check().message("source-unreadable"), "too new"));
  project.write("Content/Odd.uasset", plain_package("/Game/Odd", "Material", {}, {}, {-2, 228, 0}));
  CHECK(project.check().status == 0);
  CHECK(mentions(project.check().message("source-unreadable"), "too old"));
  project.set_mode("Content/Shut", 0);
  const Run shut = project.run({"check"}, unprivileged());
  project.set_mode("Content/Shut", 0755);
  CHECK(shut.error_rules() == Names{"source-unreadable"});
  project.write("manifests/game.yaml", "unreal:\n  game: {content: Contents}\n");
  CHECK(project.check().error_rules() == Names{"source-missing"});
}

TEST_CASE("A package that changes after it was checked is read again, and none is ever written") {
  const UnrealProject project;
  project.add("/Game/A", {"/Game/B"});
  project.add("/Game/B");
  sleep_for(0.1);
  const auto stamp = stamp_of(project.path("Content/B.uasset"));
  CHECK_NONE(project.build().findings);
  CHECK_NONE(project.check().findings);
  project.add("/Game/A", {"/Game/C"});
  CHECK(project.check().error_rules() == Names{"reference-missing"});

  CHECK(project.run({"check", "Content"}).error_rules() == Names{"reference-missing"});
  CHECK(stamp_of(project.path("Content/B.uasset")) == stamp);
}

TEST_CASE("An ignored package is not checked, and a map's name or folder takes in its actors") {
  const UnrealProject project;
  project.write("pipeline.yaml", "version: 1\nignore: [Content/Developers/**]\n");
  project.add("/Game/Developers/Junk", {"/Game/Gone"});
  project.add("/Game/User", {"/Game/Developers/Junk"});
  project.add_world("/Game/Maps/Town");
  CHECK_NONE(project.check().findings);
  project.write(project.actor_file("/Game/Maps/Town", "Lamp"), "damaged");
  for (const char* target : {"/Game/Maps/Town", "Content/Maps"})
    CHECK(project.run({"check", target}).error_rules() == Names{"source-unreadable"});
}

TEST_CASE("A package that was imported from the output folder is stale once a build has replaced that file") {
  const UnrealProject project;
  project.manifest("meshes:\n  a: {source: a.obj}\n");
  project.write("a.obj", triangle_obj());
  project.add("/Game/A");
  project.build();
  project.write(
      "Content/A.uasset",
      plain_package("/Game/A", "Material", {},
                    {{"AssetImportData", import_record("../out/meshes/a.glb", project.read("out/meshes/a.glb"))}}));
  project.write("a.obj", triangle_obj(2));
  sleep_for(0.1);
  CHECK(project.build().status == 0);
  CHECK(project.build().of_rule("import-stale").size() == 1);
}

TEST_CASE("The hook refuses to delete a package that only a manifest names") {
  const UnrealProject project;
  project.write("manifests/game.yaml",
                "unreal:\n  game: {content: Content, sources: {/Game/A: pipeline.yaml}}\ncharacters:\n  man: {body: "
                "/Game/Old}\n");
  project.add("/Game/A");
  project.add_mesh("/Game/Body", {.skeleton = "/Engine/Rig"});
  project.write("Content/Old.uasset", redirector_package("/Game/Old", "/Game/Body"));
  shell_ok(project, "git init -q && git add . && git commit -qm first && bakewell check --staged");
  for (const std::string name : {"A", "Body"})
    CHECK(shell(project, "git reset -q --hard && git rm -q Content/" + name + ".uasset && bakewell check --staged")
              .status == 1);
}

TEST_CASE("A source that has changed since its import is found by its own path, another machine's, or the manifest's") {
  const UnrealProject project;
  project.write("manifests/game.yaml",
                "unreal:\n  game: {content: Content, sources: {/Game/Told: Art/Props/mug.obj}}\n");
  for (const auto& [name, path] :
       std::map<std::string, std::string>{{"/Game/Props/Near", "../../Art/Props/mug.obj"},
                                          {"/Game/Far", "D:\\Work\\Game\\Art\\Props\\mug.obj"},
                                          {"/Game/Told", "C:/Desktop/cup.obj"},
                                          {"/Game/Lost", "C:/Desktop/mug.obj"}})
    project.write(project.file_of(name),
                  plain_package(name, "Material", {}, {{"AssetImportData", import_record(path, "v 0 0 0\r\n")}}));
  project.write("Art/Props/mug.obj", "v 0 0 0\n");
  CHECK_NONE(project.check().findings);
  CHECK(mentions(project.check().output, "1 import could not be compared"));
  project.write("Art/Props/mug.obj", "v 0 0 1\n");
  const Run run = project.run({"check", "Art/Props/mug.obj"});
  CHECK(run.status == 0);
  CHECK(run.of_rule("import-stale").size() == 3);
  project.write("manifests/game.yaml", "unreal:\n  game: {content: Content, imports_from: [Art]}\n");
  CHECK(project.run({"check", "/Game/Lost"}).of_rule("import-stale").size() == 1);
  project.write("Art/Old/mug.obj", "v 0 0 2\n");
  CHECK_NONE(project.run({"check", "/Game/Lost"}).findings);
}

TEST_CASE("Conventions and a studio's checks judge packages") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  const auto add = [&](const std::string& name, const char* class_name,
                       const std::map<std::string, std::string>& tags) {
    project.write(project.file_of(name), plain_package(name, class_name, {}, tags));
  };
  add("/Game/mug", "StaticMesh", {{"LODs", "1"}, {"Triangles", "900"}, {"Materials", "3"}, {"UVChannels", "1"}});
  add("/Game/SM_Rock", "StaticMesh", {{"LODs", "1"}, {"Triangles", "500"}, {"NaniteEnabled", "True"}});
  add("/Game/T_Large", "Texture2D", {{"Dimensions", "4096x4096"}});
  add("/Game/T_Capped", "Texture2D", {{"Dimensions", "4096x4096"}, {"MaxTextureSize", "1024"}, {"SRGB", "True"}});
  project.write("rules/art.yaml", R"(
conventions:
  - {for: package/**, name: '[A-Za-z_]{3,}', triangles: 500, lods: 2, materials: 2, uv_sets: 2, texture_size: 1024, pivot: base}
  - {for: package/**, class: StaticMesh, name: SM_.*}
checks:
  linear:
    for: package/Game/T_*
    run: [jq, '{findings: [.assets[] | select(.tags.SRGB == "True") | {asset: .id, message: .tags.Dimensions}]}']
)");
  const Run run = project.check();
  std::map<std::string, Names> rules;
  for (const Finding& finding : run.findings) rules[finding.subject.asset.name()].push_back(finding.rule);
  CHECK(rules == std::map<std::string, Names>{
                     {"Game/mug", {"asset-name", "mesh-budget", "mesh-lod-count", "mesh-materials", "mesh-uv"}},
                     {"Game/T_Large", {"texture-size"}},
                     {"Game/T_Capped", {"linear"}}});
  CHECK(run.message("linear") == "4096x4096");
  CHECK(mentions(run.output, "`pivot` cannot be judged in packages"));

  project.add_mesh("/Game/Shirt", {.levels = 3, .bones_to_remove = {{2, {"toe"}}}});
  const Json facts = Json::parse(project.run({"facts", "package/Game/Shirt"}).output)["assets"][0];
  CHECK(facts["triangles"] == 1200);
  CHECK(facts["levels"].size() == 3);
  CHECK(facts["levels"][2]["dropped_bones"] == Json::array({"toe"}));
}

TEST_CASE("A game is checked with no project, and init finds it with its plug-ins") {
  const Scratch project;
  remove_file(project.path("pipeline.yaml"));
  project.write("Game/Town.uproject", "{}");
  project.write("Game/Content/Garage.uasset", plain_package("/Game/Garage", "Material", {"/Cars/Van"}));
  project.write("Game/Saved/Cooked/Town/Content/Garage.uasset", "cooked");
  project.write("Game/Saved/shot.png", "not a picture");
  project.write("Game/Plugins/Group/CarsFolder/Cars.uplugin", "{}");
  project.write("Game/Plugins/Group/CarsFolder/Content/Bus.uasset",
                plain_package("/Cars/Bus", "Material", {"/Cars/Lost"}));
  CHECK(mentions(project.run({"check", "Game/Content"}).message("reference-missing"), "/Cars/Van"));
  CHECK(project.run({"check", "Game/Content"}).findings.size() == 1);
  CHECK(project.run({"check", "Game/Content/Garage.uasset"}).findings.size() == 1);
  for (const char* all : {".", "Game/Town.uproject"}) CHECK(project.run({"check", all}).findings.size() == 2);
  CHECK_FALSE(project.has(".bakewell"));

  project.write("pipeline.yaml", "version: 1\nignore: ['*.png']\n");
  CHECK(project.run({"check"}).of_rule("source-unclaimed").size() == 2);
  CHECK(project.run({"check", "Game/Content/Garage.uasset"}).of_rule("source-unclaimed").size() == 1);
  remove_file(project.path("pipeline.yaml"));
  project.run({"init"});
  CHECK(project.run({"check"}).findings.size() == 2);
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
  project.run({"init"});
  CHECK_FALSE(project.has("manifests/content_2.yaml"));
}

}  // namespace bakewell
