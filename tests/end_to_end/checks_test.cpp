#include <algorithm>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "os/files.h"
#include "tests/support/crate.h"
#include "tests/support/finished_roads.h"
#include "tests/support/pictures.h"
#include "tests/support/saved_page.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr const char* no_findings = R"(echo '{"findings": []}')";

/// Three meshes, and a check whose script logs the id of each asset that it is given.
struct CheckedProject : Scratch {
  explicit CheckedProject(const std::string& script, const std::string& more_keys = "") {
    for (const int i : {1, 2, 3}) write("props/" + std::to_string(i) + ".obj", triangle_obj(i));
    manifest("meshes: {props: {source: props/*.obj}}");
    write("rules/checks.yaml", "checks:\n  mine: {for: mesh/**, run: [sh, check.sh], why: 'It is {ugly}.'" + more_keys +
                                   cacheable() + "}\n");
    set_script(script);
  }

  void set_script(const std::string& script) const {
    write("check.sh", "facts=$(cat); echo \"$facts\" | jq -r '.assets[].id' >> \"${ASKED:-.asked}\"\n" + script + "\n");
  }

  /// Since it was last called.
  Names asked() const {
    Names ids = split(has(".asked") ? read(".asked") : "", '\n');
    std::erase(ids, "");
    remove_file(path(".asked"));
    return ids;
  }
};

constexpr const char* finds_large =
    R"(echo "$facts" | jq '{findings: [.assets[] | select(.size > 2.5) | {asset: .id, figure: .size, message: "It is {\(.size)} m.", fix: "Shrink it."}]}')";

}  // namespace

TEST_CASE("A check is asked only about what has changed, and its error withdraws the asset") {
  const CheckedProject project(finds_large);
  const Run run = project.run({"check"});
  CHECK(run.message("mine") == "It is {3} m.");
  CHECK(project.asked().size() == 3);
  CHECK(project.build().error_rules() == Names{"mine"});
  CHECK_NONE(project.asked());
  CHECK(project.has("out/meshes/props/1.glb"));
  CHECK_FALSE(project.has("out/meshes/props/3.glb"));

  project.write("props/1.obj", triangle_obj(5));
  CHECK(project.run({"status"}).count("pending") > 0);
  CHECK(project.build().of_rule("mine").size() == 2);
  CHECK(project.asked() == Names{"mesh/props/1"});
  CHECK_FALSE(project.has("out/meshes/props/1.glb"));

  project.set_script(no_findings);
  CHECK(project.run({"check", "check.sh"}).status == 0);
  CHECK(project.asked().size() == 3);
}

TEST_CASE("A check's findings take severities, waivers, the baseline and every format") {
  const CheckedProject project(finds_large);
  const auto in_format = [&](const std::string& format) {
    return shell(project, "bakewell check --format " + format).output;
  };
  CHECK(mentions(in_format("text"), "Why it matters: It is {ugly}.\n    Fix: Shrink it."));
  CHECK(mentions(in_format("junit"), "<failure type=\"mine\""));
  CHECK(mentions(in_format("github"), "title=mine::"));
  const Json sarif = Json::parse(in_format("sarif"))["runs"][0];
  CHECK(sarif["results"][0]["message"]["text"] == "mesh/props/3 (props/3.obj): It is {{3}} m.\nFix: Shrink it.");
  CHECK(sarif["tool"]["driver"]["rules"].back()["id"] == "mine");
  CHECK(SavedPage(project).catalogue["findings"].front()["rule"] == "mine");
  CHECK(mentions(shell(project, "bakewell rules mine").output, "It is {ugly}."));

  project.write("rules/a.yaml", "severities: {mine: warning}");
  CHECK(project.build().status == 0);
  project.write("rules/a.yaml", "waivers: [{rule: mine, asset: mesh/props/3, reason: it is a tower}]");
  CHECK_NONE(project.build().findings);
  CHECK_NONE(project.run({"check", "--no-programs"}).findings);
  project.write("rules/a.yaml", "version: 1");
  REQUIRE(project.run({"baseline"}).status == 0);
  project.write("props/3.obj", triangle_obj(4));
  CHECK(mentions(project.build().message("mine"), "worse than the baseline accepts"));
  REQUIRE(project.run({"baseline"}).status == 0);
  project.write("props/3.obj", triangle_obj(3));
  CHECK_NONE(project.build().findings);
  project.write("props/2.obj", triangle_obj(7));
  CHECK(project.build().message("mine") == "It is {7} m.");
}

TEST_CASE("A crash, a time-out or bad output is one finding, and is never cached") {
  for (const auto& [script, words] : {std::pair("echo broken >&2; exit 3", "sh exited with status 3.\nbroken"),
                                      {"kill -KILL $$", is_on_linux() ? "killed by signal 9" : "exited with status"},
                                      {"sleep 600", "did not finish within 2 s"},
                                      {"echo hello", "printed 'hello'"}}) {
    INFO(script);
    const CheckedProject project(script, mentions(script, "sleep") ? ", timeout: 2" : "");
    for (int turn = 0; turn < 2; ++turn) {
      const Run run = project.build();
      REQUIRE(run.findings.size() == 1);
      CHECK(mentions(run.message("check-failed"), words));
      CHECK(run.count("failed") == 3);
      CHECK_FALSE(project.has("out/meshes/props/1.glb"));
    }
  }
  const CheckedProject project(no_findings, ", inputs: [words.txt]");
  CHECK(mentions(project.build().message("check-failed"), "'words.txt' is missing"));
  CHECK(project.run({"baseline"}).status == 2);
}

TEST_CASE("One asset that crashes a check costs the others nothing") {
  const CheckedProject project(std::string("case $facts in *props/2*) exit 1;; esac; ") + no_findings);
  CHECK(mentions(project.build().message("check-failed"), "no answer for mesh/props/2:"));
  CHECK(project.has("out/meshes/props/1.glb"));
  CHECK(project.has("out/meshes/props/3.glb"));
  project.asked();
  project.build();
  CHECK(project.asked() == Names{"mesh/props/2"});
}

TEST_CASE("With --no-programs no check or bake starts, and the run says so") {
  const CheckedProject project(finds_large);
  project.land(level_ground);
  project.write("manifests/bakes.yaml", "bakes: {turf: {region: [0, 0, 9, 9], run: [touch, baked]}}");
  const Run run = project.run({"build", "--no-programs"});
  CHECK(mentions(run.output, "these checks did not run: mine."));
  CHECK(mentions(run.output, "neither published nor withdrawn: bake/turf, mesh/props/1"));
  CHECK_NONE(project.asked());
  CHECK_FALSE(project.has("baked"));
  CHECK(project.build().error_rules() == Names{"mine"});
  CHECK(project.has("baked"));
}

TEST_CASE("The hook runs the staged program on the staged asset") {
  const CheckedProject project(finds_large);
  project.write("props/3.obj", triangle_obj(0.5));
  shell_ok(
      project,
      "git init -q; git add props manifests rules check.sh pipeline.yaml; bakewell hook install; git commit -qm first");
  project.write("props/2.obj", triangle_obj(9));
  project.set_script(no_findings);
  const ProgramResult commit = shell(project, "git add props; ASKED=$PWD/.asked git commit -m second");
  CHECK(commit.status == 1);
  CHECK(mentions(commit.output, "It is {9} m."));
  CHECK(project.asked() == Names{"mesh/props/2"});
}

TEST_CASE("The hook does not import a module that is edited but not staged") {
  const CheckedProject project(no_findings);
  project.write("tools/main.py", "import verdict\n");
  project.write("tools/verdict.py", "raise SystemExit(7)\n");
  project.write("rules/checks.yaml", "checks: {mine: {for: mesh/**, run: [python3, -B, tools/main.py]}}");
  shell_ok(project, "git init -q; git add -A");
  project.write("tools/verdict.py", R"(print('{"findings": []}'))");
  CHECK(mentions(shell(project, "bakewell check --staged").output, "exited with status 7"));
  CHECK(project.read("tools/main.py") == "import verdict\n");
}

TEST_CASE("A script outside the project is an input of its check") {
  const CheckedProject project(no_findings);
  const Scratch tools;
  for (const std::string& path : {tools.path("c.sh"), relative_path(tools.path("c.sh"), project.root())}) {
    project.write("rules/checks.yaml", "checks: {mine: {for: mesh/**, run: [sh, " + path + "]}}");
    tools.write("c.sh", no_findings);
    CHECK(project.run({"check"}).status == 0);
    tools.write("c.sh", "exit 3");
    CHECK(project.run({"check"}).error_rules() == Names{"check-failed"});
  }
}

TEST_CASE("A road that a check rejects is left out of the lane graph") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("engine: {graph: true}\nroads:\n" + road_yaml("good", "street", {{30, 50}, {270, 50}}) +
                   road_yaml("bad", "street", {{30, 150}, {270, 150}}));
  project.write(
      "rules/checks.yaml",
      R"(checks: {mine: {for: road/bad, run: [echo, '{"findings": [{"asset": "road/bad", "message": "No."}]}']}})");
  CHECK(project.build().error_rules() == Names{"mine"});
  CHECK(mentions(project.read("out/engine/graph.json"), "good"));
  CHECK_FALSE(mentions(project.read("out/engine/graph.json"), "bad"));
}

TEST_CASE("`facts` prints what a check is given, for every kind") {
  const Scratch town;
  town.copy_sample_town();
  town.write("check.sh", std::string("cat > given.json; ") + no_findings);
  town.write("rules/checks.yaml", "checks: {mine: {for: '*', run: [sh, check.sh]" + cacheable() + "}}");
  const Json facts = Json::parse(town.run({"facts"}).output);
  CHECK_FALSE(town.has("given.json"));
  town.run({"check"});
  CHECK(Json::parse(town.read("given.json")) == facts);
  const Json named = Json::parse(town.run({"facts", "route/bus", "road/bypass", "character/player"}).output)["assets"];
  REQUIRE(named.size() == 3);
  CHECK(named[0]["body"] == "mesh/body");
  CHECK(named[1]["type"] == "a_road");
  CHECK(named[2]["length"] > 100);
  CHECK(town.build().touched("mesh").empty());
}

TEST_CASE("The two example checks find what they say") {
  const Scratch project;
  project.copy_project("examples/checks");
  Model crate = make_crate("wood.tga");
  std::vector<Rgba> wood(512 * 512, {9, 9, 9, 255});
  wood.front() = {90, 60, 9, 255};
  project.write("wood.tga", write_tga(wood, 512));
  project.write("sound.glb", write_glb(crate));
  crate.materials[0].json = R"({"name": "M_Temp_2"})";
  project.write("pink.glb", write_glb(crate));
  project.manifest("meshes: {sound: {source: sound.glb}, pink: {source: pink.glb}}");
  project.write("rules/checks.yaml",
                "checks:\n  temp: {for: mesh/**, run: [python3, no_temp_materials.py]}\n"
                "  memory: {for: mesh/sound, run: [sh, texture_memory.sh, '0.2']}\n"
                "  roomy: {for: mesh/**, run: [sh, texture_memory.sh, '1']}\n");
  const Run run = project.run({"check"});
  CHECK(run.findings.size() == 2);
  CHECK(run.message("temp") == "It wears the temporary material 'M_Temp_2'.");
  CHECK(run.message("memory") == "Its textures have 0.25 megapixels, and the limit is 0.2.");
}

}  // namespace bakewell
