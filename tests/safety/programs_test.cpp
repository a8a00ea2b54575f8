#include "core/json.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/painted.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

namespace {

/// A mesh, and a check that fails it if `tools/limit.sh` says so. The check names only `tools/check.sh`.
struct ImportingProject : Scratch {
  ImportingProject() {
    write("a.obj", triangle_obj());
    manifest("meshes: {a: {source: a.obj}}");
    write("rules/own.yaml", "checks: {own: {for: mesh/**, run: [sh, tools/check.sh]}}");
    write("tools/limit.sh", "fails=no");
    set_script(". tools/limit.sh");
  }

  void set_script(const std::string& script) const {
    write("tools/check.sh", script + R"(
if [ "$fails" = yes ]; then finding='{"asset": "mesh/a", "message": "No."}'; fi
echo "{\"findings\": [$finding]}")");
  }
};

}  // namespace

TEST_CASE("A bake is made again when any file that its program read has changed", "[tracing]") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("bakes: {b: {region: [0, 0, 9, 9], run: [sh, bake.sh, '{out}']}}");
  const std::string script =
      "work=$(mktemp -d); cat words/* > $work/r.txt; mv $work/r.txt $1; rmdir $work; echo ran >> log\n";
  project.write("bake.sh", script);
  project.write("words/1", "one");
  project.build();
  const auto baked = [&] {
    project.build();
    return project.read("out/bakes/b/r.txt");
  };
  CHECK(baked() == "one");
  CHECK(project.read("log") == "ran\n");

  project.write("words/1", "two");
  CHECK(mentions(project.run({"why", "bake/b"}).output, "words/1 changed"));
  CHECK(mentions(project.run({"impact", "words/1"}).output, "bake/b"));
  CHECK(baked() == "two");
  project.write("words/2", "three");
  CHECK(baked() == "twothree");
  project.write("bake.sh", script + "printf four >> $1/r.txt");
  CHECK(baked() == "twothreefour");
}

TEST_CASE("A check is asked again when a module that it imports has changed, here and through the cache", "[tracing]") {
  const ImportingProject project;
  const Scratch store;
  const Names check{"check", "--cache", store.path("cache")};
  REQUIRE(project.run(check).status == 0);
  const Scratch clone;
  project.copy_sources_to(clone);
  CHECK(clone.run(check).count("built") == 0);

  project.write("tools/limit.sh", "fails=yes");
  CHECK(mentions(project.run({"impact", "tools/limit.sh"}).output, "mesh/a"));
  CHECK(project.run(check).error_rules() == Names{"own"});
  const Scratch later_clone;
  project.copy_sources_to(later_clone);
  later_clone.write("list", "tools/limit.sh");
  CHECK(later_clone.run({"check", "--files-from", "list", "--cache", store.path("cache")}).error_rules() ==
        Names{"own"});
}

TEST_CASE("A check depends on a file that it only looked for, and on one outside the project", "[tracing]") {
  const ImportingProject project;
  const Scratch outside;
  project.set_script("test -e " + outside.path("strict") + " && fails=yes");
  REQUIRE(project.run({"check"}).status == 0);
  outside.write("strict", "");
  CHECK(project.run({"check"}).status == 1);
}

TEST_CASE("A change of a module that a check imports is judged, whether or not the check can be traced") {
  const ImportingProject project;
  REQUIRE(project.run({"check"}).status == 0);
  project.write("tools/limit.sh", "fails=yes");
  CHECK(project.run({"check", "tools/limit.sh"}).error_rules() == Names{"own"});
  CHECK(project.run({"check"}).error_rules() == Names{"own"});
}

TEST_CASE("A change of a model that a check holds another against is judged, whether or not it can be traced") {
  const ImportingProject project;
  project.write("reference.obj", triangle_obj());
  project.write("manifests/more.yaml", "meshes: {reference: {source: reference.obj}}");
  project.set_script("grep -q STRICT reference.obj && fails=yes");
  shell_ok(project, "git init -q && git add -A && git commit -qm first");
  REQUIRE(project.run({"check"}).status == 0);
  project.write("reference.obj", triangle_obj() + "# STRICT\n");
  CHECK(project.run({"check", "reference.obj"}).error_rules() == Names{"own"});
  shell_ok(project, "git add -A");
  CHECK(project.run({"check", "--staged"}).error_rules() == Names{"own"});
}

TEST_CASE("The hook sees the staged form of a module that a check imports") {
  const ImportingProject project;
  shell_ok(project,
           "git init -q && git add -A && bakewell check --staged && echo fails=yes > tools/limit.sh && bakewell check "
           "--staged");
  CHECK(shell(project, "git add -A && echo fails=no > tools/limit.sh && bakewell check --staged").status == 1);
}

TEST_CASE("An answer is not kept if the model was saved while the check read it") {
  const ImportingProject project;
  const std::string bad = triangle_obj() + "# TEMP\n";
  project.write("a.obj", bad);
  project.write(".good", triangle_obj());
  // The script stands in for the artist who saves.
  project.set_script("[ -z \"$SAVES\" ] || cp .good a.obj; grep -q TEMP a.obj && fails=yes");
  project.run({"check"}, {"SAVES=yes"});
  project.write("a.obj", bad);
  CHECK(project.run({"check"}).error_rules() == Names{"own"});
}

TEST_CASE("A build with no programs changes nothing that a program had decided", "[tracing]") {
  const ImportingProject project;
  project.land(level_ground);
  project.write("pipeline.yaml", "version: 1\nmesh_textures: shared\n");
  write_painted(project, "b.obj", "b.png");
  project.write("b.png", grey_png(1));
  project.write("manifests/more.yaml",
                "meshes: {b: {source: b.obj}}\nbakes: {turf: {region: [0, 0, 9, 9], run: [cp, a.obj, '{out}']}}");
  project.write("tools/limit.sh", "fails=yes");
  REQUIRE(project.build().error_rules() == Names{"own"});
  const auto published = project.outputs();
  REQUIRE(project.has("out/textures/b.png"));
  CHECK(project.run({"build", "--no-programs"}).error_rules() == Names{"own"});

  remove_tree(project.path(".bakewell"));
  CHECK(project.run({"build", "--no-programs"}).status == 0);
  CHECK(project.outputs() == published);
  project.land(hills);
  CHECK(project.run({"build", "--no-programs"}).error_rules() == Names{"bake-stale"});
  CHECK(project.has("out/bakes/turf/a.obj"));
}

TEST_CASE("A bake depends on where a link leads, on what it links to, and on hidden folders of the repository",
          "[links]") {
  const Scratch repository;
  repository.write("game/pipeline.yaml", "version: 1\n");
  repository.write("game/land.r16", std::string(size_t{2} * 17 * 17, 'x'));
  repository.write("game/manifests/all.yaml",
                   "landscapes: {land: {heightmap: land.r16, height: [0, 9]}}\nbakes: {b: {region: [0, 0, 9, 9], run: "
                   "[sh, bake.sh, '{out}']}}");
  repository.write("game/bake.sh",
                   "ln -s $PWD/linked $1/linked; cat ../.ci/word > $1/words; cd current; cat word >> $1/words");
  for (const auto& [file, text] :
       {std::pair(".ci/word", "a"), {"game/v1/word", "1"}, {"game/v2/word", "2"}, {"game/linked", "x"}})
    repository.write(file, text);
  const auto baked_after = [&](const std::string& script) {
    shell_ok(repository, script + " && bakewell -C game build");
    return repository.read("game/out/bakes/b/words") + repository.read("game/out/bakes/b/linked");
  };
  CHECK(baked_after("git init -q && ln -s v1 game/current") == "a1x");
  CHECK(baked_after("printf b > .ci/word") == "b1x");
  CHECK(baked_after("ln -sfn v2 game/current") == "b2x");
  CHECK(baked_after("printf y > game/linked") == "b2y");
}

TEST_CASE("A check depends on a file that it touches first, or reaches up from a link", "[links]") {
  const ImportingProject project;
  project.write("tools/bin/empty", "");
  project.link("bin", "tools/bin");
  project.set_script(GENERATE("touch tools/limit.sh; . tools/limit.sh", ". bin/../limit.sh"));
  REQUIRE(project.run({"check"}).status == 0);
  project.write("tools/limit.sh", "fails=yes");
  CHECK(project.run({"check"}).status == 1);
}

TEST_CASE("A check that opens its assets' files is asked again of one, unless that is its reference", "[tracing]") {
  const ImportingProject project;
  for (const char* name : {"b.obj", "reference.obj"}) project.write(name, triangle_obj());
  project.write("manifests/more.yaml", "meshes: {b: {source: b.obj}, reference: {source: reference.obj}}");
  project.set_script(
      "grep -q STRICT reference.obj && strict=yes; for file in $(jq -r '.assets[].sources[0]'); do cat $file >> .read; "
      "[ $file != a.obj ] || fails=$strict; done");
  REQUIRE(project.run({"check"}).status == 0);
  project.write("b.obj", triangle_obj(2));
  CHECK(project.run({"check"}).touched("mesh/") == Names{"mesh/b"});
  project.write("reference.obj", triangle_obj() + "# STRICT\n");
  CHECK(project.run({"check", "reference.obj"}).error_rules() == Names{"own"});
}

}  // namespace bakewell
