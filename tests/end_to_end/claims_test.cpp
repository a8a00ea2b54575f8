#include <fmt/format.h>
#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/png_writer.h"
#include "os/files.h"
#include "tests/support/crate.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::string grey_tga(int value) { return write_tga({{value, value, value, 255}}, 1); }

std::string clip_glb(const Names& names) {
  Model model{.nodes = {{"hips"}}};
  for (const std::string& name : names)
    model.animations.push_back({name, {{.times_s = {0, 1}, .values = {0, 0, 0, 1, 0, 0}}}});
  return write_glb(model);
}

Names ids_of(const Scratch& project) {
  const Json facts = Json::parse(project.run({"facts"}).output);
  Names ids;
  for (const Json& asset : facts["assets"]) {
    if (asset["kind"] != "tile") ids.push_back(asset["id"]);
  }
  return ids;
}

struct BareFolder : Scratch {
  BareFolder() { remove_file(path("pipeline.yaml")); }
};

}  // namespace

TEST_CASE("Init tells clips, meshes, textures and heights apart by what they hold") {
  const BareFolder project;
  project.write("art/Animals/cow.obj", triangle_obj());
  project.write("art/Animals/cow.glb", write_glb(make_boulder(6)));
  project.write("art/Animals/graze.glb", clip_glb({"Graze"}));
  project.write("art/moves/walk.glb", clip_glb({"Walk"}));
  project.write("art/moves/pack.glb", clip_glb({"Rig|Run", "Jump"}));
  project.write("art/aux.obj", triangle_obj(2));
  project.write("art/icon.TGA", grey_tga(1));
  const Layout layout{{2, 2}, 33, {65, 65}, 1, {}, -256, 256};
  for (int i = 0; i < 4; ++i)
    project.write(fmt::format("art/land_x{}_y{}.png", i % 2 + 1, i / 2 + 1),
                  write_png(sample_tile(layout, {i % 2, i / 2}, hills)));
  project.write("art/flat_rough.r16", std::string(size_t{2} * 33 * 33, '\1'));
  project.write("art/survey.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 4\n");
  project.write(".gitignore", "*.tmp");
  REQUIRE(project.run({"init"}).status == 0);
  INFO(project.read("manifests/content.yaml"));
  CHECK(ids_of(project) == Names{"clip/art/Animals/graze", "clip/art/moves/pack/Jump", "clip/art/moves/pack/Rig_Run",
                                 "clip/art/moves/walk", "landscape/flat_rough", "landscape/land", "landscape/survey",
                                 "mesh/art/Animals/cow.glb", "mesh/art/Animals/cow.obj", "mesh/asset",
                                 "texture/art/icon"});
  const Run run = project.build();
  INFO(run.output);
  CHECK(run.status == 0);
  CHECK_NONE(run.of_rule("source-unclaimed"));
  CHECK(project.has("out/terrain/land/land_x0_y0.png"));
  CHECK(project.read(".gitignore").starts_with("*.tmp\n/out/\n"));
}

TEST_CASE("A broken model that is added after init does not pass the hook, wherever it is put") {
  const BareFolder project;
  project.write("props/cup.obj", triangle_obj());
  project.write("Saved/cup.obj", "broken");
  project.write("vehicles/ship.blend1", "");
  project.write(".gitignore", "Saved/\n*.blend1\n");
  shell_ok(project,
           "git init -q; bakewell init; bakewell check; bakewell hook install; git add -A; git commit -qm first");
  for (const std::string path : {"props/ships/SM_Ship.GLB", "vehicles/SM_Ship.glb", "ui/map.png"}) {
    project.write(path, write_glb(make_boulder(6)).substr(0, 300));
    const ProgramResult commit = shell(project, "git add -A; git commit -m second");
    CHECK(commit.status == 1);
    CHECK(mentions(commit.output, "error[source-unreadable]"));
    CHECK(shell(project, "echo " + path + " > notes.txt; git add -A; git commit -m second").status == 1);
    shell_ok(project, "git rm -qf notes.txt " + path);
  }
}

TEST_CASE("Init can be run again, and then declares only what is new") {
  const BareFolder project;
  project.write("props/cup.obj", triangle_obj());
  REQUIRE(project.run({"init"}).status == 0);
  const std::string edited = "meshes: {cup: {source: props/cup.obj}} # mine\n";
  project.write("manifests/content.yaml", edited);
  CHECK(Json::parse(project.run({"init"}).output)["wrote"].empty());
  project.write("props/jug.obj", triangle_obj(2));
  project.write("cars/bus.obj", triangle_obj(3));
  CHECK(project.build().of_rule("source-unclaimed").size() == 2);
  REQUIRE(project.run({"init"}).status == 0);
  project.write("cars/van.obj", triangle_obj(4));
  CHECK(project.read("manifests/content.yaml") == edited);
  CHECK(ids_of(project) == Names{"mesh/cars/bus", "mesh/cars/van", "mesh/cup", "mesh/props/jug"});
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A file that no asset claims is reported unless it is left out, and is checked if it is named") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\nignore: [scratch]\n");
  project.write("props/wood.tga", grey_tga(1));
  project.write("props/crate.glb", write_glb(make_crate("wood.tga")));
  project.manifest("meshes: {props: {source: props/**/*.glb, exclude: [props/wip/**]}}");
  const Names broken{"props/wip/ship.glb", "scratch/ship.glb", "ship.fbx", "ui/map.tga", "land.r16"};
  for (const std::string& path : broken) project.write(path, "bad");
  const Run run = project.build();
  CHECK(run.status == 0);
  Names files;
  for (const Finding& finding : run.of_rule("source-unclaimed")) files.push_back(finding.subject.where.file);
  CHECK(files == Names{"land.r16", "ship.fbx", "ui/map.tga"});
  for (const std::string& path : broken) {
    INFO(path);
    CHECK(project.run({"check", path}).error_rules() == Names{"source-unreadable"});
  }
  project.write("list.txt", "props/wip/ship.glb\nscratch/ship.glb\n");
  CHECK_NONE(project.run({"check", "--files-from", "list.txt"}).findings);
  project.write("walk.glb", clip_glb({"Walk"}));
  CHECK(project.run({"check", "walk.glb"}).status == 0);
}

TEST_CASE("Init finds the content of a folder that lies in another project") {
  const Scratch outer;
  outer.write("dlc/cup.obj", triangle_obj());
  REQUIRE(outer.run({"-C", "dlc", "init"}).status == 0);
  CHECK(outer.run({"-C", "dlc", "build"}).touched("mesh/") == Names{"mesh/top/cup"});
}

TEST_CASE("Checking a new model checks its namesake, whose id it changes") {
  const Scratch project;
  project.write("props/cup.obj", "bad");
  project.write("props/cup.glb", write_glb(make_boulder(6)));
  project.manifest("meshes: {props: {source: 'props/*.{obj,glb}'}}");
  CHECK(project.run({"check", "props/cup.glb"}).error_rules() == Names{"source-unreadable"});
}

TEST_CASE("An unreadable model holds back unclaimed images only while its error stands") {
  const Scratch project;
  project.write("old.glb", "bad");
  project.write("paint.tga", grey_tga(1));
  project.manifest("meshes: {old: {source: old.glb}}");
  CHECK_NONE(project.run({"check"}).of_rule("source-unclaimed"));
  project.write("rules/old.yaml", "waivers: [{rule: source-unreadable, asset: mesh/old, reason: it is lost}]");
  CHECK(mentions(project.run({"check"}).message("source-unclaimed"), "paint.tga"));
}

TEST_CASE("A mesh that is declared by name wins over a wildcard") {
  const Scratch project;
  for (const int i : {1, 2}) project.write("props/" + std::to_string(i) + ".obj", triangle_obj(i));
  const auto ids_with = [&](const std::string& wildcard, const std::string& name) {
    project.manifest("meshes: {props: {source: " + wildcard + "}, " + name + ": {source: props/1.obj}}");
    return ids_of(project);
  };
  CHECK(ids_with("props/*.obj, exclude: [wip/**]", "one") == Names{"mesh/one", "mesh/props/2"});
  CHECK(ids_with("'props/*.{obj}'", "one") == Names{"mesh/one", "mesh/props/2"});
  CHECK(ids_with("props/*.obj", "props/1") == Names{"mesh/props/1", "mesh/props/2"});
  CHECK(ids_with("props/*.obj", "one") == Names{"mesh/one", "mesh/props/2"});
}

TEST_CASE("Copies are noted, but not links, nor glTF files whose buffers differ", "[links]") {
  const Scratch project;
  for (const char* path : {"m/a.obj", "m/b.obj", "m/c.obj"}) project.write(path, triangle_obj());
  project.write("m/d.obj", triangle_obj(2));
  project.link("m/e.obj", "d.obj");
  write_triangle_gltf(project, "f");
  for (const std::string folder : {"m/x/", "m/y/"}) {
    project.write(folder + "f.gltf", project.read("f.gltf"));
    project.write(folder + "f.bin", project.read("f.bin") + folder);
  }
  project.manifest("meshes: {m: {source: 'm/**/*.{obj,gltf}'}}");
  const Findings copies = project.build().of_rule("source-duplicate");
  REQUIRE(copies.size() == 1);
  CHECK(copies[0].message == "These files have the same content: m/a.obj, m/b.obj and m/c.obj.");
}

}  // namespace bakewell
