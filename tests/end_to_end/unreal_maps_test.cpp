#include "os/files.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {

TEST_CASE("Proxies are orphans only in the map that lost its Landscape, and only a prune by name moves them") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  project.add_world("/Game/Town/Park");
  project.write(project.actor_file("/Game/Town", "M"), landscape_package({"/Game/Town", 7, 8}));
  CHECK_NONE(project.check().findings);

  remove_file(project.path(project.actor_file("/Game/Town", "L")));
  const Run run = project.check();
  REQUIRE(run.findings.size() == 1);
  CHECK(run.status == 1);
  CHECK(run.findings[0].subject.asset.text() == "package/Game/Town");
  CHECK(mentions(run.message("tile-orphan"), "2 streaming proxies of /Game/Town is gone"));
  CHECK(mentions(run.message("tile-orphan"), "Proxy_1_0, cell (1, 0): " + project.actor_file("/Game/Town", "P1")));

  project.run({"prune", "--apply"});
  project.run({"prune", "/Game/Town"});
  CHECK(project.run({"prune", "--apply", "/Game/Town/Park"}).status == 2);
  CHECK(project.check().status == 1);
  CHECK(project.run({"prune", "--apply", "Content/Town.umap"}).status == 0);
  CHECK_NONE(project.check().findings);
  CHECK(project.has(project.actor_file("/Game/Town", "M")));
  project.run({"prune", "--restore"});
  CHECK(project.check().message("tile-orphan") == run.message("tile-orphan"));
}

TEST_CASE(
    "Where the parent may be in a file that cannot be read, or may be joined again, nothing is called an orphan") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  const std::string landscape = project.actor_file("/Game/Town", "L");
  const auto doubt = [&] {
    const Findings findings = project.check().of_rule("tile-orphan");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].severity == Severity::warning);
    CHECK(project.run({"prune", "--apply", "/Game/Town"}).status == 2);
    return findings[0].message;
  };
  for (const std::string& bytes : {lfs_pointer_text, project.read(landscape).substr(0, 300)}) {
    project.write(landscape, bytes);
    CHECK(mentions(doubt(), "cannot tell"));
  }
  project.write(landscape, landscape_package({.actor_guid = 9}));
  CHECK(mentions(doubt(), "the same LandscapeGuid"));
  for (const char* key : {"P0", "P1"})
    project.write(project.actor_file("/Game/Town", key), landscape_package({.actor_guid = 0, .cell = {{0, 0}}}));
  CHECK_NONE(project.check().findings);
}

TEST_CASE("A map that is deleted or renamed leaves one finding for all its actors") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  project.write("Content/__ExternalObjects__/Town/A/BC/F.uasset",
                plain_package("/Game/F", "ActorFolder", {"/Game/Town"}));
  project.write("Content/Town.umap", lfs_pointer_text);
  CHECK(project.check().error_rules() == Names{"source-lfs-pointer"});
  remove_file(project.path("Content/Town.umap"));
  CHECK(project.check().findings.size() == 1);
  CHECK(mentions(project.check().message("actor-orphan"), "4 files"));
  project.add_world("/Game/City");
  project.write("Content/Town.umap", redirector_package("/Game/Town", "/Game/City"));
  CHECK(mentions(project.check().message("actor-orphan"), "renamed to /Game/City"));
  project.run({"prune", "--apply", "package/Game/Town"});
  CHECK_NONE(project.check().findings);
}

TEST_CASE("A map's file is checked with its own actors, and with no other map's") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  project.add_world("/Game/Town/Park");
  project.write(project.actor_file("/Game/Town/Park", "Lamp"),
                plain_package("/Game/Lamp", "PointLight", {"/Game/Gone"}));
  CHECK(project.run({"check", "Content/Town/Park.umap"}).error_rules() == Names{"reference-missing"});
  CHECK_NONE(project.run({"check", "Content/Town.umap"}).findings);
}

TEST_CASE("The hook refuses what a commit of packages breaks, and nothing that was broken before") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  project.add("/Game/Old", {"/Game/LongGone"});
  project.add("/Game/Wall", {"/Game/Brick"});
  project.add("/Game/Brick");
  shell_ok(project, "git init -q && git add . && git commit -qm first && bakewell hook install");
  const auto refusal = [&](const std::string& change) {
    const ProgramResult result = shell(project, change + " && git commit -qm next 2>&1");
    shell_ok(project, "git reset -q --hard");
    CHECK(result.status != 0);
    CHECK_FALSE(mentions(result.output, "LongGone"));
    return result.output;
  };
  CHECK(mentions(refusal("git rm -q " + project.actor_file("/Game/Town", "L")), "2 streaming proxies"));
  CHECK(mentions(refusal("git rm -q Content/Town.umap"), "actor-orphan"));
  CHECK(mentions(refusal("git rm -q --cached Content/Brick.uasset"), "It refers to /Game/Brick"));
  CHECK(mentions(refusal("git mv Content/Brick.uasset Content/brick.uasset"), "another letter case"));
  project.add("/Game/Wall", {"/Game/Stone"});
  project.add("/Game/Stone");
  CHECK(mentions(refusal("git add Content/Wall.uasset"), "It refers to /Game/Stone"));
  project.add("/Game/Wall", {"/Game/Stone"});
  shell_ok(project, "git add Content && git rm -q Content/Brick.uasset && git commit -qm sound");
}

TEST_CASE("A stamped bake goes stale when its map's ground is sculpted, added to or taken away") {
  const UnrealProject project;
  project.add_world("/Game/Town");
  project.write("bus.path", "baked");
  project.manifest("bakes:\n  bus: {maps: [/Game/Town], files: [bus.path]}\n");
  const auto stamp = [&] {
    CHECK(project.run({"stamp", "bake/bus"}).status == 0);
    CHECK_NONE(project.check().findings);
  };
  CHECK(mentions(project.check().message("bake-stale"), "never been stamped"));
  stamp();
  project.write(project.actor_file("/Game/Town", "Lamp"), plain_package("/Game/Lamp", "PointLight"));
  CHECK_NONE(project.check().findings);

  const std::string proxy = project.actor_file("/Game/Town", "P1");
  project.write(proxy, landscape_package({.cell = {{1, 0}}, .heights = "hill"}));
  CHECK(mentions(project.run({"check", proxy}).message("bake-stale"), "'Proxy_1_0' of /Game/Town has changed"));
  stamp();
  project.write(project.actor_file("/Game/Town", "P2"), landscape_package({.cell = {{2, 0}}}));
  CHECK(project.check().error_rules() == Names{"bake-stale"});
  stamp();
  remove_file(project.path(proxy));
  CHECK(project.check().error_rules() == Names{"bake-stale"});
  project.write(proxy, lfs_pointer_text);
  CHECK(project.run({"stamp", "bake/bus"}).status == 2);
}

}  // namespace bakewell
