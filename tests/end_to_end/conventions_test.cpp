#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/crate.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr const char* house_rules = R"(conventions:
  - for: mesh/props/**
    name: "SM_[A-Z][A-Za-z0-9_]*"
    triangles: 20
    materials: 1
    size: [0.05, 20]
    pivot: base
    transforms: applied
    geometry: sound
    uv_sets: 2
    lightmap_uv: 1
    texel_density: [16, 64]
    nodes: [UCX_*]
    texture_size: 64
    power_of_two: true
    reason: see the art bible
)";

std::string plain_tga(int width, int height) {
  return write_tga(std::vector<Rgba>(width * height, {9, 9, 9, 255}), width);
}

void write_crate_and_mug(const Scratch& project) {
  project.write("props/wood.tga", plain_tga(64, 64));
  project.write("props/SM_Crate.glb", write_glb(make_crate("wood.tga")));
  project.write("props/huge.tga", plain_tga(127, 30));
  Model mug = make_crate("huge.tga");
  mug.nodes = {{"Socket_Mug", -1, {.translation = {900, 0, 0}, .scale = {150, 150, 150}}}};
  mug.parts = {make_box(), make_box(0.5)};
  mug.parts[0].material = 0;
  turn_inside_out(mug.parts[0]);
  shift(mug.parts[1], {2, 0, 0});
  for (Part& part : mug.parts) part.uv_sets.clear();
  project.write("props/mug FINAL v2.glb", write_glb(mug));
  project.manifest("meshes: {props: {source: props/*.glb}}");
}

}  // namespace

TEST_CASE("The mug gets a finding for each of its faults, and the crate beside it none") {
  const Scratch project;
  write_crate_and_mug(project);
  CHECK(project.build().status == 0);
  project.write("rules/house.yaml", house_rules);
  const Run run = project.build();
  CHECK(run.error_rules() == Names{"asset-name", "mesh-budget", "mesh-geometry", "mesh-materials", "mesh-node-missing",
                                   "mesh-pivot", "mesh-scale", "mesh-texel-density", "mesh-transform", "mesh-uv",
                                   "mesh-uv-overlap", "texture-size"});
  for (const Finding& finding : run.findings) CHECK(finding.subject.asset.text() == "mesh/props/mug FINAL v2");
  CHECK(run.message("mesh-budget") ==
        "It has 24 triangles, 4 over the budget of 20. That is set at rules/house.yaml:4: see the art bible.");
  CHECK(run.of_rule("mesh-pivot").at(0).subject.where.line == 7);
  // Each is examined, now that a convention asks.
  CHECK(run.count("built") == 2);
  CHECK(project.has("out/meshes/props/SM_Crate.glb"));
  CHECK_FALSE(project.has("out/meshes/props/mug FINAL v2.glb"));

  REQUIRE(project.run({"baseline"}).status == 0);
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A texture is judged as it is published, whether it is declared or shared by a mesh") {
  const Scratch project;
  write_crate_and_mug(project);
  project.write("pipeline.yaml", "version: 1\nmesh_textures: shared\n");
  project.write("rules/house.yaml", "conventions: [{for: texture/**, texture_size: 64}]");
  CHECK(project.build().message("texture-size").starts_with("props/huge.tga is 127 by 30 pixels"));
  CHECK_FALSE(project.has("out/meshes/props/mug FINAL v2.glb"));
  project.write("manifests/more.yaml", "textures: {huge: {source: props/huge.tga, max_size: 64}}");
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A rule that judges less than it seems to is remarked on, in every format") {
  const Scratch project;
  write_crate_and_mug(project);
  project.manifest("meshes: {props: {source: 'props/*.{glb}'}, crate: {source: props/SM_Crate.glb}}");
  project.write("rules/house.yaml", "conventions: [{for: [mesh/props/**, mesh/prosp/**], triangles: 99}]");
  project.write("rules/more.yaml.txt", "");
  for (const std::string command : {"check", "check --format json", "check --format sarif", "check --format junit",
                                    "check --format github", "report -o r.html; cat r.html"}) {
    INFO(command);
    const std::string output = shell(project, "bakewell " + command).output;
    CHECK(mentions(output, "mesh/prosp/**"));
    CHECK(mentions(output, "mesh/crate is outside the convention at rules/house.yaml:1"));
    CHECK(mentions(output, "rules/more.yaml.txt"));
  }
}

TEST_CASE("Each starter passes a crate that is named its way, and finds the mug") {
  const Names starters = glob_files(BAKEWELL_SOURCE_DIR, "examples/conventions/*.yaml");
  REQUIRE(starters.size() == 3);
  for (const std::string& starter : starters) {
    INFO(starter);
    const Scratch project;
    write_crate_and_mug(project);
    if (mentions(starter, "godot")) {
      move_file(project.path("props/SM_Crate.glb"), project.path("props/crate.glb"));
    } else {
      move_file(project.path("props/wood.tga"), project.path("props/T_Wood.tga"));
      project.write("props/SM_Crate.glb", write_glb(make_crate("T_Wood.tga")));
    }
    project.write("rules/house.yaml", read_file(join_path(BAKEWELL_SOURCE_DIR, starter)).value_or(""));
    const Run run = project.run({"check"});
    CHECK(contains(run.error_rules(), "mesh-geometry"));
    CHECK(!mentions(run.output, "the convention at"));
    for (const Finding& finding : run.findings)
      CHECK(contains(Names{"props/mug FINAL v2.glb", "props/huge.tga"}, finding.source));
  }
}

TEST_CASE("Many findings are led by their counts, and can be filtered without passing") {
  const Scratch project;
  for (int i = 0; i < 60; ++i)
    project.write((i < 55 ? "a/many/" : "a/few/") + std::to_string(i) + ".obj", triangle_obj(1 + i));
  project.manifest("meshes: {a: {source: a/**/*.obj}}");
  project.write("rules/house.yaml", "conventions: [{for: mesh/**, lods: 2}, {for: mesh/a/few/*, uv_sets: 1}]");
  const std::string text = shell(project, "bakewell check").output;
  CHECK(
      text.starts_with("By rule, which --rule picks from:\n  mesh-lod-count  60 errors\n  mesh-uv         5 errors\n\n"
                       "By folder, which --folder picks from:\n  a/many  55 errors\n  a/few   10 errors\n"));
  CHECK(mentions(text, "and 55 more of mesh-lod-count"));
  CHECK(project.run({"check", "--rule", "mesh-lod-count", "--folder", "a/few/"}).findings.size() == 5);
  CHECK(project.run({"-C", "a/few", "check", "--folder", "."}).findings.size() == 10);
  const Run none = project.run({"check", "--rule", "mesh-pivot"});
  CHECK(none.findings.empty());
  CHECK(none.status == 1);
  CHECK(mentions(none.output, "The filter hides 65 findings"));
}

TEST_CASE("A grid with no tiles is one finding, and each can still be waived") {
  const Scratch project;
  project.manifest("landscapes: {land: {tiles: 'land_x{x}_y{y}.png', grid: [16, 16], height: [0, 1]}}");
  const Run run = project.run({"check"});
  REQUIRE(run.findings.size() == 1);
  CHECK(mentions(run.message("tile-missing"), "That is one of 256."));
  project.write("rules/holes.yaml", "waivers: [{rule: tile-missing, asset: tile/land/x0_*, reason: sea}]");
  CHECK(mentions(project.run({"check"}).message("tile-missing"), "That is one of 240."));
}

TEST_CASE("Sound geometry has normals that point out, and a blank UV set does not count") {
  const Scratch project;
  project.manifest("meshes: {box: {source: box.glb}}");
  project.write("rules/art.yaml", "conventions: [{for: mesh/**, geometry: sound, uv_sets: 2}]");
  const auto check_box = [&](const std::function<void(Part&)>& spoil) {
    Model model{.nodes = {{"Box"}}, .parts = {make_box()}};
    spoil(model.parts.front());
    project.write("box.glb", write_glb(model));
    return project.run({"check"});
  };
  const auto scale = [](Floats& values, float factor) {
    for (float& value : values) value *= factor;
  };
  CHECK_NONE(check_box([](Part&) {}).findings);
  CHECK(mentions(check_box([&](Part& box) { scale(box.normals, -1); }).message("mesh-geometry"), "1 inward-lit shell"));
  CHECK(mentions(check_box([&](Part& box) { scale(box.normals, 0); }).message("mesh-geometry"),
                 "24 zero-length normals"));
  CHECK(mentions(check_box([&](Part& box) { scale(box.uv_sets[1], 0); }).message("mesh-uv"), "It has 1 UV set"));
}

}  // namespace bakewell
