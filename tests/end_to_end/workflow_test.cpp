#include <algorithm>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "os/files.h"
#include "os/run_program.h"
#include "tests/support/finished_roads.h"
#include "tests/support/saved_page.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr const char* dressed =
    "meshes:\n  body: {source: body.glb, lods: 4}\n  shirt: {source: shirt.glb, lods: {match: body}}\ncharacters:\n  "
    "ann: {body: body, outfits: [shirt]}\n";

std::string undressed() { return replace_all(dressed, ", lods: {match: body}", ""); }

void write_figures(const Scratch& project, const std::string& folder = "") {
  project.write(folder + "body.glb", write_glb(make_figure(Figure::body)));
  project.write(folder + "shirt.glb", write_glb(make_figure(Figure::shirt)));
}

}  // namespace

TEST_CASE("Files are checked with no project, and leave nothing behind") {
  const Scratch folder;
  remove_file(folder.path("pipeline.yaml"));
  write_figures(folder);
  CHECK(folder.run({"check", "shirt.glb", "--body", "body.glb"}).status == 0);
  Model other = make_figure(Figure::shirt);
  other.nodes[5].name = "claw";
  folder.write("shirt.glb", write_glb(other));
  CHECK(folder.run({"check", "shirt.glb", "--body", "body.glb"}).error_rules() == Names{"outfit-skeleton"});
  CHECK_FALSE(is_folder(folder.path(".bakewell")));
}

TEST_CASE("A list of files checks what they affect, deleted ones included") {
  const Scratch project;
  write_figures(project);
  project.manifest(undressed());
  const auto check = [&](const std::string& list) {
    project.write("list.txt", list);
    return project.run({"check", "--files-from", "list.txt"}).error_rules();
  };
  CHECK(check("notes.txt\r\n").empty());
  CHECK(check("body.glb\r\n") == Names{"outfit-lod-count"});
  remove_file(project.path("shirt.glb"));
  CHECK(check("shirt.glb\n") == Names{"source-missing"});
  CHECK(project.run({"check", "--output", "body.glb"}).status == 2);
  CHECK(project.read("body.glb").starts_with("glTF"));
  project.write("flag.obj", "mtllib flag.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  project.write("flag.mtl", "newmtl m\nmap_Kd cloth.png\n");
  project.manifest("meshes: {flag: {source: flag.obj}}\n");
  CHECK(check("textures/cloth.png\n") == Names{"mesh-texture-missing"});
}

TEST_CASE("A baseline accepts today's findings and fails on a new one; an unused waiver is reported") {
  const Scratch project;
  write_figures(project);
  project.manifest(undressed());
  REQUIRE(project.run({"baseline"}).status == 0);
  CHECK(project.build().status == 0);
  CHECK(project.has("out/characters/ann.json"));
  project.write("manifests/more.yaml", "meshes:\n  coat: {source: shirt.glb}\n");
  project.manifest(replace_all(undressed(), "[shirt]", "[coat, shirt]"));
  CHECK(mentions(project.build().message("outfit-lod-count"), "'coat'"));
  project.manifest("meshes: {lost: {source: one.glb}}\n");
  project.run({"baseline"});
  project.manifest("meshes: {lost: {source: another.glb}}\n");
  CHECK(project.build().error_rules() == Names{"source-missing"});
  project.manifest(dressed);
  project.run({"baseline", "--prune"});
  project.write("rules/w.yaml", "waivers: [{rule: mesh-scale, asset: mesh/coat, reason: a giant}]\n");
  CHECK(project.build().status == 0);
  CHECK(project.run({"check", "--warnings-as-errors"}).error_rules() == Names{"waiver-unused"});
}

TEST_CASE("The hook judges the index of a project in a subfolder, through Git LFS, and keeps the old hook") {
  const Scratch repository;
  write_figures(repository, "game/");
  move_file(repository.path("pipeline.yaml"), repository.path("game/pipeline.yaml"));
  repository.write("game/manifests/a.yaml", dressed);
  shell_ok(
      repository,
      "git init -q; git lfs install --local; git lfs track '*.glb'; printf '#!/bin/sh\\necho old ${0##*/} hook\\n' > "
      ".git/hooks/pre-commit;"
      "chmod +x .git/hooks/pre-commit; bakewell -C game hook install; bakewell -C game hook install; git add .; "
      "git rm -q --cached game/shirt.glb");
  const std::string refused = shell(repository, "git commit -m one").output;
  CHECK(mentions(refused, "old pre-commit hook"));
  CHECK(mentions(refused, "There is no file shirt.glb"));

  shell_ok(repository, "git add game/shirt.glb; echo broken > game/shirt.glb; git commit -m one");
  CHECK(repository.read("game/shirt.glb") == "broken\n");
  CHECK(mentions(shell(repository, "git commit -am two").output, "source-unreadable"));
  CHECK(mentions(shell(repository, "git checkout -q .; git mv game/body.glb game/man.glb; git commit -m three").output,
                 "There is no file body.glb"));
  shell_ok(repository, "git mv game moved; git commit -m four");
}

TEST_CASE("Staged models are judged by what they affect, and a link by what the index holds at its end") {
  const Scratch project;
  write_figures(project, "people/");
  project.write("props/junk.glb", "junk");
  project.manifest(replace_all(replace_all(dressed, "source: ", "source: people/"), "meshes:\n",
                               "meshes:\n  junk: {source: props/junk.glb}\n"));
  shell_ok(project,
           "git init -q; git add .; git commit -qm one; printf '    ' >> people/shirt.glb; git add .; bakewell check "
           "--staged");
  const auto staged_after = [&](const std::string& script) {
    return shell(project, script + "; bakewell check --staged").output;
  };
  const std::string broken_body =
      staged_after("cp people/body.glb .body; echo broken > people/body.glb; git add people; cp .body people/body.glb");
  CHECK((mentions(broken_body, "mesh/body") && !mentions(broken_body, "mesh/junk")));
  CHECK(mentions(staged_after("git add people; echo >> pipeline.yaml; git add pipeline.yaml"), "mesh/junk"));
  CHECK(mentions(
      staged_after("mkdir real; mv people/body.glb real; ln -s ../real/body.glb people; git add .; git commit -qm two;"
                   "echo broken > real/body.glb; git add real; cp .body real/body.glb"),
      "mesh/body"));
}

TEST_CASE("The pre-commit framework runs the shipped hook") {
  const Scratch project;
  write_figures(project);
  project.manifest(undressed());
  project.write(".hooks/.pre-commit-hooks.yaml", read_file(BAKEWELL_SOURCE_DIR "/.pre-commit-hooks.yaml").value_or(""));
  shell_ok(project,
           "(cd .hooks; git init -q; git add .; git commit -qm hooks; git tag v1); git init -q;"
           "echo \"repos: [{repo: $PWD/.hooks, rev: v1, hooks: [{id: bakewell}]}]\" > .pre-commit-config.yaml;"
           "git add .pre-commit-config.yaml *; pre-commit install");
  CHECK(mentions(shell(project, "git commit -m one").output, "outfit-lod-count"));
  project.manifest(dressed);
  shell_ok(project, "git commit -am one");
}

TEST_CASE("Markup and line breaks stay text in every format") {
  const Scratch project;
  project.land([](double x, double) { return 0.1 * x; });
  project.manifest("roads:\n" + road_yaml("hill", "street", {{30, 150}, {270, 150}}) +
                   "meshes:\n  odd: {source: \"<img src=x>&\\n::error::.glb\"}\n");
  const auto in_format = [&](const std::string& format) {
    return shell(project, "bakewell check --format " + format).output;
  };
  CHECK(mentions(in_format("junit"),
                 "<failure type=\"source-missing\" message=\"There is no file &lt;img src=x&gt;&amp;&#10;"));
  CHECK(split(in_format("github"), '\n').size() == 3);
  CHECK(Json::parse(in_format("sarif"))["runs"][0]["results"][1]["level"] == "warning");
  CHECK(mentions(in_format("text"), "hill: {type: street"));

  const SavedPage page(project);
  CHECK_FALSE(mentions(page.html, "<img src=x"));
  CHECK(mentions(page.catalogue["findings"].dump(), "There is no file <img src=x>&"));
}

TEST_CASE("A preview holds the terrain, roads and routes of one area") {
  const Scratch town;
  town.copy_sample_town();
  REQUIRE(town.run({"preview", "--around", "520", "400", "--radius", "40"}).status == 0);
  Names names;
  for (const ModelNode& node : read_gltf(town.read(".bakewell/preview.glb"), {}).nodes) names.push_back(node.name);
  for (const char* name : {"landscape/town", "circus", "route/bus"})
    CHECK(std::count(names.begin(), names.end(), name) == 1);
  CHECK(std::count(names.begin(), names.end(), "bypass") == 0);
}

TEST_CASE("The schema and the shell completion know the keys and commands") {
  const Scratch project;
  const Json sections = Json::parse(project.run({"schema"}).output)["properties"];
  CHECK(sections["roads"]["additionalProperties"]["properties"].contains("max_gradient"));
  CHECK(sections["landscapes"]["additionalProperties"]["properties"].contains("grid"));
  CHECK(
      shell(
          project,
          R"sh(bash -c 'eval "$(bakewell completion)"; COMP_WORDS=(bakewell check --st); COMP_CWORD=2; _bakewell; echo $COMPREPLY')sh")
          .output == "--staged\n");
}

}  // namespace bakewell
