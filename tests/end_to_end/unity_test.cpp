#include "core/json.h"
#include "formats/glb_writer.h"
#include "os/files.h"
#include "tests/support/figures.h"
#include "tests/support/game_projects.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

void add_unity_game(const UnityProject& project) {
  project.add("Assets/Fur.mat", 1);
  project.add("Assets/Cat.prefab", 2, {1});
  project.add("Assets/Main.unity", 3, {2});
  project.write(
      "ProjectSettings/EditorBuildSettings.asset",
      "%YAML 1.1\nEditorBuildSettings:\n  - enabled: 1\n    path: Assets/Main.unity\n    guid: " + guid_of(3) + "\n");
}

}  // namespace

TEST_CASE("A Unity asset may move with its .meta file, and not without") {
  const UnityProject project;
  add_unity_game(project);
  shell_ok(project, "mv Assets/Cat.prefab Assets/Tom.prefab");
  const Run run = project.run({"check"});
  CHECK(run.error_rules() == Names{"meta-missing", "reference-missing"});
  CHECK(run.message("reference-missing") ==
        "It refers to Assets/Cat.prefab, which is gone. Its id was " + guid_of(2) + ".");
  CHECK(run.of_rule("reference-missing").front().subject.where.line == 4);
  shell_ok(project, "mv Assets/Cat.prefab.meta Assets/Tom.prefab.meta");
  CHECK(project.run({"check"}).findings.empty());
  shell_ok(project, "cp Assets/Tom.prefab Assets/Kit.prefab && cp Assets/Tom.prefab.meta Assets/Kit.prefab.meta");
  CHECK(project.run({"check"}).of_rule("guid-duplicate").size() == 2);
}

TEST_CASE("An edit that only moves a scene's references does not load the project, and findings follow their lines") {
  const UnityProject project;
  project.add("Assets/Fur.mat", 1);
  project.add("Assets/Main.unity", 2, {1, 9});
  project.settle({"check"});
  project.write("Assets/Main.unity", UnityProject::asset_text({9, 1, 1}));
  CHECK(!project.units_run_by({"check"}).contains("project"));
  CHECK(project.run({"check"}).of_rule("reference-missing").at(0).subject.where.line == 4);
}

TEST_CASE("A GUID that no file has is an error, unless a package that is not on disk may have it") {
  const UnityProject project;
  project.add("Assets/Main.unity", 1, {9});
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
  project.add_absent_package();
  const Run run = project.run({"check"});
  CHECK(run.findings.empty());
  CHECK(mentions(run.output, "Not seen: 1 asset that may be in packages which are not on disk (com.unity.ugui)"));

  project.write("Assets/Main.unity", UnityProject::asset_text({9}, 100100000));
  CHECK(project.run({"check"}).of_rule("reference-missing").at(0).severity == Severity::warning);
  project.write("Packages/com.unity.ugui/package.json", "{}");
  project.write("Packages/com.unity.ugui/package.json.meta", UnityProject::meta_text(8));
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
  project.add("Packages/com.unity.ugui/Button.prefab", 9);
  CHECK(project.run({"check"}).findings.empty());
}

TEST_CASE("A GUID that the last commit had is in no package, unless the list of packages has changed too") {
  const UnityProject project;
  add_unity_game(project);
  project.add_absent_package();
  shell_ok(project, "git init -q && git add . && git commit -qm first");
  project.write("Assets/Fur.mat.meta", UnityProject::meta_text(7));
  CHECK(mentions(project.run({"check"}).message("reference-missing"), "Assets/Fur.mat by the id"));
  shell_ok(project, "rm Assets/Fur.mat*");
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
  project.write("Packages/manifest.json", R"({"dependencies": {"org.example.fur": "1.0.0"}})");
  CHECK(project.run({"check"}).of_rule("reference-missing").at(0).severity == Severity::warning);
}

TEST_CASE("What the last commit had is asked of git afresh, whatever git's attributes say") {
  const UnityProject project;
  add_unity_game(project);
  project.add_absent_package();
  shell_ok(project,
           "git init -q && echo '*.meta -diff' > .gitattributes && git add . && git commit -qm first && git rm -q "
           "Assets/Fur.mat* && git commit -qm second");
  project.settle({"check"});
  CHECK(project.run({"check"}).findings.empty());
  shell_ok(project, "git reset -q --soft HEAD~");
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
}

TEST_CASE("The hook refuses a reference to a Unity asset that was not added to git") {
  const UnityProject project;
  add_unity_game(project);
  project.add_absent_package();
  shell_ok(project, "git init -q && git add . && git commit -qm first");
  project.add("Assets/New.mat", 9);
  project.add("Assets/Cat.prefab", 2, {9});
  shell_ok(project, "git add -u");
  CHECK(mentions(project.run({"check", "--staged"}).message("reference-missing"), "Assets/New.mat"));
}

TEST_CASE("A model whose mesh a prefab shows may not be saved over with clips alone") {
  const UnityProject project;
  const Model cat = make_figure(Figure::body);
  project.manifest("meshes: {all: {source: Assets/*.glb, publish: false}}\n");
  project.write("Assets/Cat.glb", write_glb(cat));
  project.write("Assets/Cat.glb.meta", UnityProject::meta_text(1));
  project.add("Assets/Hero.prefab", 2);
  project.write("Assets/Hero.prefab",
                UnityProject::asset_text({1}, 9000000) + "  m_Mesh: {fileID: -7212, guid: " + guid_of(1) + "}\n");
  shell_ok(project, "git init -q && git add . && git commit -qm first && bakewell check --staged");
  project.write("Assets/Cat.glb", write_glb(clip_file(cat, make_bend(cat, {"spine"}, 20))));
  shell_ok(project, "git add .");
  CHECK(mentions(project.run({"check", "--staged"}).message("reference-missing"), "Cat.glb, which holds only clips"));
}

TEST_CASE("What Unity ships with no reference to it is never unused") {
  const UnityProject project;
  project.add("Assets/All.spriteatlas", 1);
  project.add("Assets/Dlc/Hat.prefab", 2);
  project.write("Assets/Dlc.meta", UnityProject::meta_text(3) + "folderAsset: yes\n  assetBundleName: dlc\n");
  project.add("Assets/native.so", 4);
  project.write("Assets/native.so.meta", UnityProject::meta_text(4) + "PluginImporter:\n");
  project.add("Assets/Resources/Menu.uss", 5);
  project.write("Assets/Resources/Menu.uss", "a { cursor: url(\"../Hand.cur?x\"); }");
  project.add("Assets/Hand.cur", 6);
  project.add("Assets/Old.prefab", 7);
  project.write("Assets/Old.prefab.meta", UnityProject::meta_text(7) + "  assetBundleName: \n");
  const Json unused = parse_json(project.run({"unused"}).output)["unused"];
  REQUIRE(unused.size() == 1);
  CHECK(unused[0]["file"] == "Assets/Old.prefab");
}

TEST_CASE("What Unity passes over needs no .meta file") {
  const UnityProject project;
  project.write("Assets/Samples~/a.mat", "");
  project.write("Assets/save.tmp", "");
  project.write("Assets/Sound.bundle/Contents/Info.plist", "");
  project.write("Assets/Sound.bundle.meta", UnityProject::meta_text(1));
  project.write("Assets/Empty.meta", UnityProject::meta_text(2) + "folderAsset: yes\n");
  project.add("Assets/All.spriteatlas", 3, {2});
  CHECK(project.run({"check"}).findings.empty());
}

TEST_CASE("impact, graph and unused follow a Unity project's references") {
  const UnityProject project;
  add_unity_game(project);
  project.add("Assets/Old.prefab", 4, {1, 5});
  project.add("Assets/Old.mat", 5);
  project.add("Assets/Resources/ByName.prefab", 6);
  CHECK(parse_json(project.run({"impact", "Assets/Cat.prefab"}).output)["assets"] ==
        Json{"package/Assets/Cat.prefab", "package/Assets/Main.unity",
             "package/ProjectSettings/EditorBuildSettings.asset"});
  CHECK(parse_json(project.run({"graph", "package/Assets/Main.unity"}).output)["edges"].size() == 2);
  const Json unused = parse_json(project.run({"unused"}).output)["unused"];
  REQUIRE(unused.size() == 2);
  CHECK(unused[0] == Json{{"asset", "package/Assets/Old.prefab"},
                          {"file", "Assets/Old.prefab"},
                          {"bytes", project.read("Assets/Old.prefab").size()}});

  // It may refer to anything.
  project.write("Assets/Cat.prefab", std::string(11, '\0') + std::string(64, 'c'));
  const Run run = project.run({"unused"});
  CHECK(parse_json(run.output)["unused"].empty());
  CHECK(mentions(run.output, "were not read: Assets/Cat.prefab"));
}

TEST_CASE("While no scene is in the build, any may be in use, and an addressable entry must lead somewhere") {
  const UnityProject project;
  project.add("Assets/Main.unity", 1);
  CHECK(parse_json(project.run({"unused"}).output)["unused"].empty());
  project.add("Assets/Group.asset", 2);
  project.write("Assets/Group.asset",
                fmt::format("  m_GUID: {}\n  m_SerializeEntries:\n  - m_GUID: {}\n", guid_of(8), guid_of(9)));
  const Findings findings = project.run({"check"}).findings;
  REQUIRE(findings.size() == 1);
  CHECK(mentions(findings[0].message, guid_of(9)));
}

TEST_CASE("A stale path in a material that Unity replaces is no missing texture") {
  const Scratch project;
  project.manifest("meshes: {cat: {source: Assets/Cat.obj, publish: false}}");
  project.write("Assets/Cat.obj",
                "mtllib Cat.mtl\nusemtl Fur\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
  project.write("Assets/Cat.mtl", "newmtl Fur\nmap_Kd C:/art/Fur.psd\n");
  CHECK(project.run({"check"}).error_rules() == Names{"mesh-texture-missing"});
  const auto check_with_remap_of = [&](const std::string& material) {
    project.write("Assets/Cat.obj.meta",
                  UnityProject::meta_text(1) + "ModelImporter:\n  - first: {type: UnityEngine:Material, name: " +
                      material + "}\n    second: {fileID: 2100000, guid: " + guid_of(2) + ", type: 2}\n");
    return project.run({"check"}).of_rule("mesh-texture-missing");
  };
  CHECK(check_with_remap_of("Eye").at(0).severity == Severity::warning);
  CHECK(check_with_remap_of("Fur").empty());
}

TEST_CASE("init declares Unity and Godot projects, and leaves out what Unity makes") {
  const Scratch project;
  remove_file(project.path("pipeline.yaml"));
  project.write("cats/Assets/Main.unity", UnityProject::asset_text({9}));
  project.write("cats/Assets/Main.unity.meta", UnityProject::meta_text(1));
  project.write("cats/Library/cached.obj", "");
  project.write("cats/Assets/cat.obj", triangle_obj());
  project.write("cats/Assets/cat.obj.meta", UnityProject::meta_text(2));
  project.write("dogs/project.godot", "[application]\nrun/main_scene=\"res://main.tscn\"\n");
  REQUIRE(project.run({"init"}).status == 0);
  const Run run = project.run({"check"});
  CHECK(run.findings.size() == 2);
  CHECK(run.of_rule("reference-missing").size() == 2);
  CHECK(mentions(project.read("manifests/content.yaml"), "publish: false"));
  CHECK(parse_json(project.run({"init"}).output)["wrote"].empty());
}

}  // namespace bakewell
