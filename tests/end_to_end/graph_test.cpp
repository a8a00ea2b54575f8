// What a run takes from the graph that the last one left.

#include <fmt/format.h>

#include <functional>
#include <vector>

#include "core/json.h"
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

Json findings_in(const Run& run) { return Json::parse(run.output)["findings"]; }

}  // namespace

TEST_CASE("An edit runs as many units in a project as in one a hundred times as large") {
  const Names command = GENERATE(Names{"build"}, Names{"check"}, Names{"check", "--staged"});
  const auto units_for_an_edit = [&](int mesh_count) {
    const Scratch project;
    write_props(project, mesh_count);
    project.write("answer.sh", "cat >/dev/null; echo '{\"findings\": []}'");
    project.write("rules/checks.yaml", "checks: {own: {for: 'mesh/**', run: [sh, answer.sh]}}\n");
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
  CHECK(units["world"] == 0);
  CHECK(project.units_run_by({"build"})["world"] == 0);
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
