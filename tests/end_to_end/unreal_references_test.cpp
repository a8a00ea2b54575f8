#include "core/json.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {
namespace {

std::string package_with_soft_reference(const std::string& name, const std::string& class_name,
                                        const std::string& target, PackageLayout layout = {}) {
  PackageWriter writer(name, class_name, layout);
  writer.soft_references = {target};
  return writer.bytes();
}

}  // namespace

TEST_CASE("A soft reference must lead somewhere in every release, but a preview mesh may be gone") {
  const UnrealProject project;
  for (const auto& [release, layout] : package_layouts()) {
    INFO(release);
    project.write("Content/Town.umap", package_with_soft_reference("/Game/Town", "World", "/Game/Town_Cellar", layout));
    CHECK(mentions(project.check().message("reference-missing"), "has a soft reference to /Game/Town_Cellar"));
  }
  CHECK(project.check().status == 1);
  project.write("Content/Town_Cellar.umap", plain_package("/Game/Town_Cellar", "World"));
  project.write("Content/Run.uasset", package_with_soft_reference("/Game/Run", "AnimSequence", "/Game/Dummy"));
  CHECK(project.check().of_rule("reference-missing").at(0).severity == Severity::warning);
}

TEST_CASE("An import must find its object, and not only a package of that name") {
  const UnrealProject project;
  project.add("/Game/Rock");
  project.add("/Game/Sand");
  project.add("/Game/Cliff", {"/Game/Rock"});
  shell_ok(project, "cp Content/Sand.uasset Content/Rock.uasset");
  CHECK(project.check().message("reference-missing") ==
        "It refers to /Game/Rock, and Content/Rock.uasset holds no asset of that name, but Sand.");
}

TEST_CASE("The hook refuses the loss of the start-up map") {
  const UnrealProject project;
  project.add("/Game/Rock");
  project.write("Content/Main.umap", plain_package("/Game/Main", "World"));
  project.write("Config/DefaultEngine.ini",
                "[/Script/EngineSettings.GameMapsSettings]\nGameDefaultMap=/Game/Main.Main\n");
  shell_ok(project, "git init -q && git add . && git commit -qm first && git rm -q Content/Main.umap");
  const Finding finding = project.run({"check", "--staged"}).of_rule("reference-missing").at(0);
  CHECK(finding.severity == Severity::error);
  CHECK(finding.subject.where.file == "Config/DefaultEngine.ini");
  CHECK(finding.subject.where.line == 2);
}

TEST_CASE("impact and unused follow packages, a map's actors and the settings") {
  const UnrealProject project;
  project.write("Content/Town.umap", plain_package("/Game/Town", "World"));
  project.write(UnrealProject::actor_file("/Game/Town", "A"), plain_package("/Game/A", "Actor", {"/Game/Wall"}));
  project.add("/Game/Wall", {"/Game/Brick"});
  for (const char* name : {"/Game/Brick", "/Game/Items/Sword", "/Game/Old"}) project.add(name);
  project.write("Config/DefaultGame.ini", "+DirectoriesToAlwaysCook=(Path=\"/Game/Items\")\n");
  const Names users = parse_json(project.run({"impact", "Content/Brick.uasset"}).output)["assets"];
  CHECK(users.size() == 4);
  CHECK(contains(users, "package/Game/Town"));
  const Json unused = parse_json(project.run({"unused"}).output)["unused"];
  REQUIRE(unused.size() == 1);
  CHECK(unused[0]["asset"] == "package/Game/Old");
}

}  // namespace bakewell
