#include "core/json.h"
#include "formats/glb_writer.h"
#include "os/files.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

const std::vector<int> halved{0, 0, 1, 1, 2, 2, 3, 3};

void add_people(const UnrealProject& project) {
  project.write("Content/People/Rig.uasset", skeleton_package("/Game/People/Rig", {"root", "spine", "head"}));
  project.write("Content/People/FaceRig.uasset", skeleton_package("/Game/People/FaceRig", {"root", "head", "jaw"}));
  project.add_mesh("/Game/People/Body", {.levels = 4});
  project.add_mesh("/Game/People/Shirt", {.levels = 4});
  project.add_mesh("/Game/People/Face", {.levels = 8, .skeleton = "/Game/People/FaceRig"});
}

BlueprintDraft human() {
  return {.components = {{"Face", "/Game/People/Face", "Drive"},
                         {"Body", "/Game/People/Body", "Drive", halved},
                         {"Torso", "/Game/People/Shirt", "Passive", halved},
                         {"Hair"}},
          .levels = 8};
}

int characters_affected(const Run& run) { return Json::parse(run.output)["summary"]["characters_affected"]; }

}  // namespace

TEST_CASE("A manifest's character may be made of packages") {
  const UnrealProject project;
  add_people(project);
  project.manifest("characters:\n  player: {body: /Game/People/Body.Body, outfits: [package/Game/People/Shirt]}\n");
  CHECK_NONE(project.build().findings);
  CHECK(Json::parse(project.read("out/characters/player.json"))["body"] == "/Game/People/Body");

  const std::string shirt = "Content/People/Shirt.uasset";
  project.add_mesh("/Game/People/Shirt", {.levels = 1, .skeleton = "/Game/People/FaceRig"});
  CHECK(project.run({"check", shirt}).error_rules() == Names{"outfit-lod-count", "outfit-skeleton"});
  CHECK(project.run({"check", shirt, "--body", "Content/People/Body.uasset"}).error_rules() ==
        Names{"outfit-lod-count", "outfit-skeleton"});
  project.add_mesh("/Game/People/Shirt", {.levels = 4, .skeleton = "/Game/People/Copy"});
  project.write("Content/People/Copy.uasset", skeleton_package("/Game/People/Copy", {"root", "spine"}));
  CHECK(project.check().status == 0);
  CHECK(mentions(project.check().message("outfit-skeleton"), "Their bones agree"));
  project.write("Content/People/Copy.uasset", redirector_package("/Game/People/Copy", "/Game/People/Rig"));
  CHECK_NONE(project.check().findings);

  project.add("/Game/People/Shirt");
  CHECK(mentions(project.check().message("source-unreadable"), "needs a SkeletalMesh"));
  remove_file(project.path(shirt));
  CHECK(project.check().error_rules() == Names{"reference-missing"});
  project.manifest("characters:\n  player: {body: /Other/Body}\n");
  CHECK(project.check().status == 2);
}

TEST_CASE(
    "A Blueprint's level map spares its face, and an outfit that runs out of levels is found in each that wears it") {
  const UnrealProject project;
  add_people(project);
  const auto add = [&](const std::string& name, const BlueprintDraft& blueprint) {
    project.write(project.file_of(name), blueprint_package(name, blueprint));
  };
  add("/Game/Ada", human());
  add("/Game/Twin", {.parent = "/Game/Ada"});
  project.add_mesh("/Game/People/Coat", {.levels = 4});
  add("/Game/Coated", {.components = {{"Torso", "/Game/People/Coat", ""}}, .parent = "/Game/Twin"});
  CHECK_NONE(project.build().findings);
  CHECK_FALSE(project.has("out/characters/Game/Ada.json"));

  for (const int levels : {1, 3}) {
    project.add_mesh("/Game/People/Shirt", {.levels = levels});
    const Run run = project.run({"check", "Content/People/Shirt.uasset"});
    CHECK(run.error_rules() == Names{"outfit-lod-count"});
    CHECK(characters_affected(run) == 2);
    CHECK(mentions(run.message("outfit-lod-count"), "'/Game/People/Shirt' (Torso)"));
  }
  BlueprintDraft changed = human();
  changed.components[2].level_map = {0, 0, 1, 1, 2, 2, 2, 2};
  add("/Game/Ada", changed);
  CHECK_NONE(project.check().findings);

  changed = human();
  changed.forced_level = 1;
  add("/Game/Ada", changed);
  CHECK(project.check().status == 0);
  CHECK(project.run({"check", "character/Game/Ada"}).message("character-lod-pinned") ==
        "It is pinned to level 1, so it costs as much far away as close by. The pin hides the wrong level count of "
        "/Game/People/Shirt.");
  changed.forced_level = 7;
  add("/Game/Ada", changed);
  CHECK(project.check().error_rules() == Names{"outfit-lod-count"});

  project.add_mesh("/Game/People/Shirt", {.levels = 4, .skeleton = "/Game/People/FaceRig"});
  add("/Game/Ada", human());
  CHECK(project.check().error_rules() == Names{"outfit-skeleton"});
  changed = human();
  changed.components[1].mesh.clear();
  add("/Game/Ada", changed);
  CHECK_NONE(project.check().findings);
  add("/Game/Ada", human());
  project.write("Content/People/Body.uasset", lfs_pointer_text);
  CHECK(mentions(project.check().output, "not checked in full"));
}

TEST_CASE("Starved bones are judged by a package's bones to remove and its source's weights") {
  const UnrealProject project;
  project.write("Content/People/Rig.uasset", skeleton_package("/Game/People/Rig", {"root"}));
  const auto import_it = [&](const std::string& name, const Model& model, const std::map<int, Names>& removed) {
    const std::string bytes = write_glb(model);
    project.write("art/" + name + ".glb", bytes);
    project.add_mesh("/Game/" + name,
                     {3, "/Game/People/Rig", removed, import_record("../art/" + name + ".glb", bytes)});
  };
  const std::map<int, Names> arms{{2, {"forearm_l"}}};
  import_it("Body", make_figure(Figure::body), arms);
  const std::string meshes = "meshes:\n  body: {source: art/Body.glb}\n  shirt: {source: art/Shirt.glb}\n";
  const std::string of_packages = "characters:\n  player: {body: /Game/Body, outfits: [/Game/Shirt]}\n";
  for (const std::string& manifest :
       {of_packages, meshes + of_packages, meshes + "characters:\n  player: {body: body, outfits: [shirt]}\n"}) {
    INFO(manifest);
    project.manifest(manifest);
    import_it("Shirt", make_figure(Figure::shirt), {});
    CHECK(project.check().error_rules() == Names{"outfit-bone-starved"});
    CHECK(mentions(project.check().message("outfit-bone-starved"), "at level 2"));
    import_it("Shirt", make_figure(Figure::shirt), arms);
    CHECK_NONE(project.check().findings);
  }
  project.manifest(of_packages);
  remove_file(project.path("art/Shirt.glb"));
  CHECK(mentions(project.check().output, "Starved bones are not judged"));
}

}  // namespace bakewell
