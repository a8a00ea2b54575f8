// What a run takes from the graph that the last one left.

#include <fmt/format.h>

#include <functional>
#include <vector>

#include "core/json.h"
#include "formats/png_writer.h"
#include "os/files.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {
namespace {

void write_props(const Scratch& project, int count) {
  for (int mesh = 0; mesh < count; ++mesh)
    project.write(fmt::format("props/{}.obj", mesh), triangle_obj(1 + mesh * 0.01));
  project.write("manifests/props.yaml", "meshes:\n  props: {source: 'props/*.obj'}\n");
}

/// Each folder is empty or ends in a slash.
void write_textured_box(const Scratch& project, const std::string& mesh_folder, const std::string& texture_folder) {
  project.write(mesh_folder + "box.obj", "mtllib box.mtl\nusemtl m\n" + triangle_obj());
  project.write(mesh_folder + "box.mtl", "newmtl m\nmap_Kd wood.png\n");
  project.write(texture_folder + "wood.png", write_png(std::vector<uint8_t>(16, 9), 4));
  project.manifest("meshes: {box: {source: " + mesh_folder + "box.obj}}");
}

Json findings_in(const Run& run) { return Json::parse(run.output)["findings"]; }

/// Runs the command, and checks that it does just what it would in the same folder with no state.
Run run_as_if_afresh(const Scratch& project, const Names& command) {
  const Scratch aside;
  shell_ok(project, "cp -a . " + aside.path("before"));
  Run run = project.run(command);
  const auto outputs = project.outputs();
  shell_ok(project, fmt::format("rm -rf .bakewell out; [ ! -e {0} ] || cp -a {0} out", aside.path("before/out")));
  const Run afresh = project.run(command);
  CHECK(run.status == afresh.status);
  CHECK(findings_in(run) == findings_in(afresh));
  CHECK(outputs == project.outputs());
  return run;
}

}  // namespace

TEST_CASE("An edit runs as many units in a project as in one a hundred times as large") {
  const Names command = GENERATE(Names{"build"}, Names{"check"}, Names{"check", "--staged"});
  // There the mirror has a hard link to each file beside the edit, and making one changes the file's stamp.
  if (!is_on_linux() && contains(command, "--staged")) return;
  const auto units_for_an_edit = [&](int mesh_count) {
    const Scratch project;
    write_props(project, mesh_count);
    project.write("answer.sh", "cat >/dev/null; echo '{\"findings\": []}'");
    project.write("rules/checks.yaml", "checks: {own: {for: 'mesh/**', run: [sh, answer.sh]" + cacheable() + "}}\n");
    shell_ok(project, "git init -q; echo /out/ >.gitignore; git add -A; git commit -qm first");
    project.settle(command);
    project.write("props/0.obj", triangle_obj(0.5));
    shell_ok(project, "git add -A");
    return project.units_run_by(command);
  };
  auto units = units_for_an_edit(3);
  CHECK(units == units_for_an_edit(300));
  CHECK(units["task"] == 1);
  CHECK(units["project"] == 0);
}

TEST_CASE("An edit of a mesh beside a town looks at no road") {
  const Scratch project;
  project.copy_sample_town();
  write_props(project, 2);
  project.settle({"build"});
  project.write("props/0.obj", triangle_obj(0.5));
  auto units = project.units_run_by({"build"});
  CHECK(units["task"] == 1);
  CHECK_NONE(keys_of(units_of_world(units)));
  CHECK_NONE(keys_of(units_of_world(project.units_run_by({"build"}))));
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("A save of a package checks only its group, and its loss those of the packages that refer to it") {
  const UnrealProject project;
  for (int number = 0; number < 600; ++number) project.add(fmt::format("/Game/P{}", number));
  project.add("/Game/User", {"/Game/P7"});
  REQUIRE(project.units_run_by({"check"})["shared task"] > 4);
  project.settle({"check"});
  project.add("/Game/P3");
  auto units = project.units_run_by({"check"});
  CHECK(units["shared task"] == 1);
  CHECK(units["project"] == 0);
  project.settle({"check"});
  remove_file(project.path("Content/P7.uasset"));
  // Its own group may merge with the next, or take another key.
  CHECK(project.units_run_by({"check"})["shared task"] <= 3);
  CHECK(project.check().error_rules() == Names{"reference-missing"});
}

TEST_CASE("A run with nothing to do repeats the findings, and misses no kind of change") {
  const Scratch project;
  project.copy_sample_town();
  project.manifest("meshes:\n  rocks: {source: 'rocks/**/*.glb'}\n  lost: {source: lost.glb}\n");
  const std::string rock = project.read("content/props/boulder.glb");
  project.write("rocks/a/one.glb", rock);
  const std::vector<std::function<void()>> edits{
      [&] { project.write("rocks/a/two.glb", rock); },
      [&] { project.write("rocks/b/three.glb", rock); },
      [&] { remove_file(project.path("rocks/a/one.glb")); },
      [&] { project.write("lost.glb", rock); },
      [&] { project.write("lost.glb", project.read("content/people/shirt.glb")); },
      [&] { project.write("rules/new.yaml", "limits: {mesh-budget: 10}\n"); },
      [&] { project.write("content/terrain/old_x0_y0.png", project.read("content/terrain/town_x0_y0.png")); },
      [&] { project.write("out/index.json", "altered"); },
      [&] { remove_tree(project.path("out/terrain")); }};
  project.settle({"build"});
  for (size_t number = 0; number < edits.size(); ++number) {
    CAPTURE(number);
    edits[number]();
    const Run run = project.build();
    const Scratch fresh;
    project.copy_sources_to(fresh);
    CHECK(findings_in(run) == findings_in(fresh.build()));
    CHECK(project.outputs() == fresh.outputs());
    project.settle({"build"});
    CHECK(project.units_run_by({"build"})["task"] == 0);
    CHECK(findings_in(project.build()) == findings_in(run));
  }
}

TEST_CASE("What a merge or a copy leaves in the output folder is dealt with as a build from nothing would") {
  const Scratch project;
  write_props(project, 3);
  const Scratch other;
  write_props(other, 4);
  other.write("props/1.obj", triangle_obj(7));
  other.build();
  project.settle({"build"});
  SECTION("A damaged receipt of an asset that is now rejected") {
    project.write("out/receipts/mesh/props/1.json", "<<<<<<< HEAD");
    project.write("props/1.obj", "");
  }
  SECTION("A source with its outputs, but not the index") {
    shell_ok(other, "cp --parents props/1.obj out/meshes/props/1.* out/receipts/mesh/props/1.json " + project.root());
  }
  SECTION("The outputs of an asset that is not declared") {
    shell_ok(other, "cp --parents out/meshes/props/3.* out/receipts/mesh/props/3.json " + project.root());
  }
  const auto before = project.outputs();
  run_as_if_afresh(project, {"build"});
  CHECK(project.outputs() != before);
}

TEST_CASE("A road that is held keeps its bounds in the index when it moves") {
  const Scratch project;
  project.land(level_ground);
  project.write("answer.json", R"({"findings": []})");
  project.write("rules/checks.yaml", "checks: {own: {for: 'road/*', run: [cat, answer.json], severity: error}}\n");
  project.manifest("roads: {main: {type: lane, points: [[30, 150], [270, 150]]}}");
  project.build();
  project.settle({"build", "--no-programs"});
  project.manifest("roads: {main: {type: lane, points: [[30, 160], [270, 160]]}}");
  run_as_if_afresh(project, {"build", "--no-programs"});
}

TEST_CASE("A folder that is moved and linked to, or a link that is pointed elsewhere, is seen to have changed",
          "[links]") {
  const Scratch project;
  const Scratch outside;
  write_props(project, 2);
  SECTION("Into an ignored folder") {
    project.write("pipeline.yaml", "version: 1\nignore: ['wip/**']\n");
    project.settle({"build"});
    shell_ok(project, "mkdir wip; mv props wip/; ln -s wip/props props");
    CHECK(run_as_if_afresh(project, {"build"}).error_rules() == Names{"source-ignored"});
  }
  SECTION("Out of a checkout that is not trusted") {
    project.settle({"check", "--no-programs"});
    shell_ok(project, fmt::format("mv props {0}; ln -s {0} props", outside.path("props")));
    CHECK(run_as_if_afresh(project, {"check", "--no-programs"}).status == 1);
  }
  SECTION("That a check changes into") {
    project.write("one/answer", R"({"findings": []})");
    project.write("two/answer", R"({"findings": [{"asset": "mesh/props/0", "message": "No."}]})");
    project.write("rules/checks.yaml", "checks: {own: {for: 'mesh/**', run: [sh, -c, 'cd now; cat answer']}}\n");
    project.link("now", "one");
    project.settle({"check"});
    shell_ok(project, "ln -sfn two now");
    CHECK(run_as_if_afresh(project, {"check"}).of_rule("own").size() == 1);
  }
}

TEST_CASE("A texture that git ignored is found once it is added by force") {
  const Scratch project;
  write_textured_box(project, "art/", "textures/");
  shell_ok(project, "git init -q; echo '*.png' >.gitignore; git add -A");
  project.settle({"check"});
  CHECK(project.run({"check"}).error_rules() == Names{"mesh-texture-missing"});
  shell_ok(project, "git add -f textures/wood.png");
  CHECK(run_as_if_afresh(project, {"check"}).status == 0);
}

TEST_CASE("A check sees a receipt that a build has left since the last one") {
  const Scratch project;
  project.write("props/rock.obj", triangle_obj());
  project.manifest("meshes: {props: {source: 'props/*.{obj,gltf}'}}");
  project.settle({"check"});
  write_triangle_gltf(project, "props/rock");
  project.build();
  shell_ok(project, "rm props/rock.gltf props/rock.bin");
  CHECK(run_as_if_afresh(project, {"check"}).of_rule("source-namesake").size() == 1);
}

TEST_CASE("A stray file's errors are shown beside a check that fails") {
  const Scratch project;
  write_props(project, 1);
  project.write("rules/checks.yaml", "checks: {own: {for: 'mesh/**', run: ['false']}}\n");
  project.write("stray.obj", "");
  shell_ok(project, "git init -q; git add -A");
  for (const Names& command : {Names{"check", "--staged"}, Names{"check", "stray.obj", "props/0.obj"}}) {
    const Run run = project.run(command);
    CHECK(run.of_rule("source-unreadable").size() == 1);
    CHECK(run.of_rule("check-failed").size() == 1);
  }
}

TEST_CASE("A baseline's fault that is mended and comes back is not also said to be gone") {
  const Scratch project;
  write_props(project, 1);
  project.write("props/0.obj", triangle_obj(1e5));
  REQUIRE(project.run({"baseline"}).status == 0);
  project.write("props/0.obj", triangle_obj());
  project.settle({"check"});
  CHECK(project.run({"check"}).of_rule("baseline-spent").size() == 1);
  project.write("props/0.obj", triangle_obj(1e5));
  const Run run = project.run({"check"});
  CHECK(mentions(run.message("mesh-scale"), "has come back"));
  CHECK_NONE(run.of_rule("baseline-spent"));
}

TEST_CASE("Status names an altered output when the state is lost") {
  const Scratch project;
  write_textured_box(project, "", "");
  project.build();
  remove_tree(project.path(".bakewell"));
  CHECK_FALSE(mentions(project.run({"status"}).output, "altered"));
  project.write("out/meshes/box.glb", "other");
  CHECK(mentions(project.run({"status"}).output, "meshes/box.glb was altered"));
}

TEST_CASE("Damage to the stored graph costs a rebuild, and never gives a wrong answer") {
  const Scratch project;
  write_props(project, 40);
  project.write("props/huge.obj", triangle_obj(1e5));
  project.settle({"build"});
  const std::string earlier = project.read(".bakewell/state.db");
  Dice dice(11);
  for (int turn = 0; turn < 24; ++turn) {
    CAPTURE(turn);
    std::string state = project.read(".bakewell/state.db");
    constexpr int page_bytes = 4096;
    const size_t page = size_t{page_bytes} * dice.below(count_of(earlier) / page_bytes);
    if (turn % 4 == 3) state.resize(std::min(page, state.size()));
    // As a power cut leaves it: with a page that was never written, or that still holds what it did.
    for (size_t at = page; at < std::min(page + page_bytes, state.size()); ++at)
      state[at] = turn % 4 == 0 ? '\0' : earlier[at];
    project.write(".bakewell/state.db", state);
    project.write(fmt::format("props/{}.obj", turn), triangle_obj(turn % 5 == 0 ? 1e5 + turn : 5 + turn));
    const Scratch fresh;
    project.copy_sources_to(fresh);
    const Json findings = findings_in(fresh.build());
    REQUIRE(!findings.empty());
    CHECK(findings_in(project.build()) == findings);
    REQUIRE(project.outputs() == fresh.outputs());
  }
}

}  // namespace bakewell
