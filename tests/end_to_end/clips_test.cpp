#include <fmt/format.h>

#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "os/files.h"
#include "tests/support/figures.h"

#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::string run_of(const Model& rig) {
  Animation clip = make_bend(rig, {"spine", "forearm_l"}, -80);
  bake_translations(rig, clip);
  return write_glb(clip_file(rig, clip));
}

Model figure_that_spins() {
  Model model = make_figure(Figure::body);
  model.animations = {
      make_bend(model, {"spine"}, 20),
      {"Spin",
       {{0, Channel::Target::rotation, Channel::Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0.8F, 0, 0.6F}}}}};
  return model;
}

}  // namespace

TEST_CASE("A clip that turns is reported in whole degrees, unless it is stripped or kept") {
  const Scratch project;
  Model model = make_figure(Figure::body);
  const auto half = static_cast<float>(radians(143) / 2);
  model.animations = {{"Turn",
                       {{0,
                         Channel::Target::rotation,
                         Channel::Interpolation::linear,
                         {0, 1},
                         {0, 0, 0, 1, 0, std::sin(half), 0, std::cos(half)}}}}};
  project.write("turn.glb", write_glb(model));
  project.manifest(
      "clips:\n  raw: {source: turn.glb}\n  kept: {source: turn.glb, root_yaw: keep}\n  flat: {source: turn.glb, name: "
      "Turn, root_yaw: strip}\n");
  const Run run = project.build();
  CHECK(run.findings.size() == 1);
  CHECK(mentions(run.message("clip-root-yaw"), "+143°"));
  project.write("turn.glb", project.read("out/clips/flat.glb"));
  CHECK(project.build().findings.empty());
}

TEST_CASE("A rat's run that is saved over the cat's is found, with nothing typed") {
  const Scratch project;
  remove_file(project.path("pipeline.yaml"));
  const Model cat = make_figure(Figure::body);
  const Model rat = enlarged(cat, 0.4);
  project.write("beasts/cat.glb", write_glb(cat));
  project.write("beasts/rat.glb", write_glb(rat));
  project.write("moves/cat_run.glb", run_of(cat));
  project.write("moves/rat_run.glb", run_of(rat));
  REQUIRE(project.run({"init"}).status == 0);
  CHECK(mentions(project.read("manifests/content.yaml"), R"(outfits: auto, clips: [auto, "moves/cat_*"])"));
  CHECK_NONE(project.build().findings);

  project.write("moves/cat_run.glb", run_of(rat));
  const Run run = project.run({"check", "moves/cat_run.glb"});
  CHECK(run.error_rules() == Names{"clip-skeleton"});
  CHECK(mentions(run.message("clip-skeleton"),
                 "'moves/cat_run' was not made for body 'beasts/cat': it makes the body 0.4 times its size"));
}

TEST_CASE("A file under a wildcard of meshes is a clip if it holds only those") {
  const Scratch project;
  project.manifest("meshes: {art: {source: art/*.glb}}\n");
  const Model cat = make_figure(Figure::body);
  Model pack = clip_file(cat, make_bend(cat, {"spine"}, 20));
  pack.animations.front().name = "Rig|Nod";
  pack.animations.push_back(pack.animations.front());
  project.write("art/run.glb", run_of(cat));
  project.write("art/pack.glb", write_glb(pack));
  CHECK(project.build().status == 0);
  for (const std::string clip : {"run", "pack/Rig_Nod", "pack/Rig_Nod_2"}) {
    CHECK(project.has("out/clips/art/" + clip + ".glb"));
    CHECK(project.run({"check", "clip/art/" + clip}).status == 0);
  }
  project.write("art/run.glb", write_glb(cat));
  project.write("art/pack.glb", run_of(cat));
  CHECK(project.build().status == 0);
  CHECK((project.has("out/meshes/art/run.glb") && project.has("out/clips/art/pack.glb")));
  CHECK(project.outputs() == project.clean_outputs());

  project.manifest("meshes: {pack: {source: art/pack.glb}, run: {source: art/run.glb}}\n");
  CHECK(project.build().error_rules() == Names{"source-unreadable"});
}

TEST_CASE("After init, bodies and clips are added, renamed and deleted with no edit of a manifest") {
  const Scratch project;
  remove_file(project.path("pipeline.yaml"));
  const Model cat = make_figure(Figure::body);
  project.write("art/cat.glb", write_glb(cat));
  project.write("art/run.glb", run_of(cat));
  REQUIRE(project.run({"init"}).status == 0);
  const auto clips_of = [&](const std::string& character) {
    CHECK_NONE(project.build().findings);
    CHECK(project.outputs() == project.clean_outputs());
    return parse_json(project.read("out/characters/" + character + ".json")).value("clips", Names{});
  };
  shell_ok(project, "mv art/run.glb art/trot.glb");
  CHECK(clips_of("cat") == Names{"art/trot"});
  shell_ok(project, "mv art/cat.glb art/tom.glb");
  CHECK(clips_of("tom") == Names{"art/trot"});
  CHECK(project.run({"check", "character/tom"}).status == 0);
  project.write("art/rat.glb", write_glb(enlarged(cat, 0.4)));
  CHECK_NONE(clips_of("rat"));
  shell_ok(project, "rm art/tom.glb art/trot.glb");
  CHECK_NONE(clips_of("rat"));
  CHECK(!project.has("out/characters/tom.json"));
  CHECK(parse_json(project.run({"init"}).output)["wrote"].empty());

  project.write("art/run.glb", run_of(cat));
  CHECK(mentions(project.run({"check", "art/run.glb"}).message("clip-skeleton"), "The nearest is 'art/rat'"));
  CHECK(mentions(project.run({"check"}).output, "are not held to a body, until their `body` names one that is there"));
  shell_ok(project, "rm -r art");
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A character may list one clip of a file that has several") {
  const Scratch project;
  const Model cat = make_figure(Figure::body);
  Model pack = clip_file(cat, make_bend(cat, {"spine"}, 20));
  pack.animations.push_back(pack.animations.front());
  pack.animations[0].name = "Nod";
  pack.animations[1].name = "Bow";
  project.write("art/cat.glb", write_glb(cat));
  project.write("art/pack.glb", write_glb(pack));
  const auto clips_for = [&](const std::string& typed) {
    project.manifest("meshes: {art: {source: art/*.glb}}\ncharacters: {cat: {body: art/cat, clips: " + typed + "}}\n");
    return asset_facts(project, "character/cat")["clips"].get<Names>();
  };
  CHECK(clips_for("art/pack/Nod") == Names{"clip/art/pack/Nod"});
  CHECK(clips_for("clip/art/pack/B*") == Names{"clip/art/pack/Bow"});
  CHECK(clips_for("art/pack").size() == 2);
  CHECK_NONE(clips_for("art/pack/Wave"));
  CHECK(mentions(project.build().output, "which their files do not hold: art/pack/Wave"));
}

TEST_CASE("A clip that no character lists must fit some mesh, unless it is no skeleton's") {
  const Scratch project;
  const Model cat = make_figure(Figure::body);
  project.write("cat.glb", write_glb(cat));
  project.write("rat.glb", write_glb(enlarged(cat, 0.4)));
  project.write("run.glb", run_of(enlarged(cat, 0.4)));
  const Model door{.nodes = {{"Door"}}};
  project.write("open.glb", write_glb({.nodes = door.nodes, .animations = {make_bend(door, {"Door"}, 90)}}));
  const std::string yaml =
      "clips:\n  run: {source: run.glb}\n  open: {source: open.glb}\ncharacters:\n  cat: {body: cat}\nmeshes:\n  cat: "
      "{source: cat.glb}\n";
  project.manifest(yaml + "  rat: {source: rat.glb}\n");
  CHECK_NONE(project.build().findings);
  project.manifest(yaml);
  const Findings findings = project.build().of_rule("clip-skeleton");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].subject.asset.text() == "clip/run");
}

TEST_CASE("An outfit is tried in the poses of the clips that its character lists") {
  const Scratch project;
  Model shirt = make_figure(Figure::shirt);
  std::fill(shirt.parts[0].joints.begin(), shirt.parts[0].joints.end(), 0);
  project.write("body.glb", write_glb(make_figure(Figure::body)));
  project.write("shirt.glb", write_glb(shirt));
  project.write("run.glb", run_of(make_figure(Figure::body)));
  const std::string yaml =
      "meshes:\n  body: {source: body.glb}\n  shirt: {source: shirt.glb}\nclips:\n  run: {source: run.glb}\n"
      "characters:\n  hero:\n    body: body\n    outfits: [shirt]\n";
  project.manifest(yaml);
  CHECK_NONE(project.build().findings);
  project.manifest(yaml + "    clips: [run]\n");
  CHECK(mentions(project.build().message("outfit-penetration"), "In clip 'run' at 0.50 s"));
}

TEST_CASE("The clips that a mesh keeps have the facts and the checks of declared ones") {
  const Scratch project;
  project.write("hero.glb", write_glb(figure_that_spins()));
  project.manifest("meshes:\n  hero: {source: hero.glb, animations: keep}\n");
  CHECK(project.build().of_rule("clip-root-yaw").at(0).subject.asset.text() == "clip/hero/Spin");
  const Json facts = asset_facts(project, "clip/hero/Bend");
  CHECK(facts["bones"] == Json{"spine"});
  CHECK(facts["rate"] == 2);
  CHECK(facts["mesh"] == "mesh/hero");

  project.manifest("meshes:\n  hero: {source: hero.glb, animations: keep, root_yaw: strip}\n");
  CHECK_NONE(project.build().findings);

  CHECK_NEAR(read_gltf(project.read("out/meshes/hero.glb"), {}).animations.at(1).channels.at(0).values.back(), 1, 1e-6);

  project.write("rules/clips.yaml", "conventions: [{for: clip/hero/B*, rate: [30, 60]}]\n");
  CHECK(project.build().error_rules() == Names{"clip-motion"});
  CHECK_FALSE(project.has("out/meshes/hero.glb"));
}

TEST_CASE("A clip that does not fit the mesh whose file it is in is a warning") {
  const Scratch project;
  Model hero = make_figure(Figure::body);
  hero.animations = {make_bend(hero, {"spine"}, 20)};
  bake_translations(enlarged(hero, 100), hero.animations[0]);
  project.write("hero.glb", write_glb(hero));
  project.manifest("meshes:\n  hero: {source: hero.glb, animations: keep}\n");
  const Run run = project.build();
  CHECK(run.status == 0);
  CHECK(mentions(run.message("clip-skeleton"), "it makes the body 100 times its size"));
}

TEST_CASE("A clip from another file drives the morphs of every level") {
  const Scratch project;
  Model face = make_boulder(12);
  face.parts[0].morphs = {{"smile", 0, face.parts[0].normals}};
  project.write("face.glb", write_glb(face));
  face.animations = {{"Smile", {{0, Channel::Target::weights, Channel::Interpolation::linear, {0, 1}, {0, 1}}}}};
  project.write("smile.glb", write_glb(face));
  for (const int levels : {3, 2}) {
    project.manifest(fmt::format(
        "meshes:\n  face: {{source: face.glb, lods: {}}}\nclips:\n  smile: {{source: smile.glb}}\n", levels));
    REQUIRE(project.build().status == 0);
    const Model clip = read_gltf(project.read("out/clips/smile.glb"), {});
    Names driven;
    for (const Channel& channel : clip.animations.at(0).channels) driven.push_back(clip.nodes[channel.node].name);
    const Model mesh = read_gltf(project.read("out/meshes/face.glb"), {});
    Names morphing{"Boulder"};
    for (const Part& part : mesh.parts) morphing.push_back(mesh.nodes[part.node].name);
    sort_unique(driven);
    CHECK(driven == morphing);
  }
}

}  // namespace bakewell
