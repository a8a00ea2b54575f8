#include <fmt/format.h>

#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "formats/png_writer.h"
#include "geometry/meshes/authored.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr const char* quad_obj =
    "mtllib quad.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";

}  // namespace

TEST_CASE("Bad weights, sizes and budgets are each one finding") {
  const Scratch project;
  Model body = make_figure(Figure::body);
  std::fill_n(body.parts[0].weights.begin(), 8, 0.0F);
  project.write("body.glb", write_glb(body));
  project.write("speck.obj", "v 0 0 0\nv 0.0001 0 0\nv 0 0.0001 0\nf 1 2 3\n");
  project.write("rules/budget.yaml", "limits: {mesh-budget: 100}\n");
  project.manifest("meshes:\n  body: {source: body.glb}\n  speck: {source: speck.obj}\n");
  const Run run = project.build();
  CHECK(mentions(run.message("mesh-skin-weights"), "2 vertices have no weight"));
  CHECK(run.of_rule("mesh-budget").size() == 1);
  CHECK(run.of_rule("mesh-scale").at(0).subject.asset.text() == "mesh/speck");
}

TEST_CASE("A texture is found by its name, is a dependency, and is scaled only when it must be") {
  const Scratch project;
  project.write("props/quad.obj", quad_obj);
  project.write("props/small.obj", quad_obj);
  project.write("props/quad.mtl", "newmtl paint\nmap_Kd C:\\Users\\artist\\paint.png\n");
  project.manifest(
      "meshes:\n  props: {source: props/*.obj}\n  small: {source: props/small.obj, max_texture_size: 4}\n");
  CHECK(mentions(project.build().message("mesh-texture-missing"), "paint.png"));
  const std::string texture = write_png({16, 16, std::vector<uint16_t>(256, 9000)});
  project.write("textures/Paint.png", texture);
  REQUIRE(project.build().status == 0);
  CHECK(read_gltf(project.read("out/meshes/props/quad.glb"), {}).images.at(0).bytes == texture);
  constexpr size_t low_byte_of_width = 19;
  CHECK(read_gltf(project.read("out/meshes/small.glb"), {}).images.at(0).bytes.at(low_byte_of_width) == 4);
  project.write("props/quad.mtl", "newmtl paint\nKd 1 0 0\n");
  CHECK(project.build().touched("mesh/").size() == 2);
}

TEST_CASE("Each layout, and one file a level, reads back as the same chain") {
  const Scratch project;
  project.write("rock.glb", write_glb(make_boulder(12)));
  project.manifest(
      "meshes:\n  nodes: {source: rock.glb, lods: 3}\n  linked: {source: rock.glb, lods: 3, layout: linked}\n  files: "
      "{source: rock.glb, lods: 3, layout: files}\n");
  REQUIRE(project.build().status == 0);
  for (const char* name : {"nodes", "linked", "files_LOD0", "files_LOD1", "files_LOD2"})
    project.write(fmt::format("{}.glb", name), project.read(fmt::format("out/meshes/{}.glb", name)));
  CHECK(mentions(project.read("linked.glb"), "MSFT_lod"));
  project.manifest(
      "meshes:\n  a: {source: nodes.glb}\n  b: {source: linked.glb}\n  c: {source: [files_LOD0.glb, files_LOD1.glb, "
      "files_LOD2.glb]}\n");
  REQUIRE(project.build().status == 0);
  CHECK(Json::parse(project.read("out/meshes/a.json"))["levels"].size() == 3);
  CHECK(project.read("out/meshes/b.json") == project.read("out/meshes/a.json"));
  CHECK(project.read("out/meshes/c.json") == project.read("out/meshes/a.json"));
  project.manifest("meshes:\n  a: {source: rock.glb, layout: files}\n  a_LOD0: {source: rock.glb}\n");
  CHECK(project.build().error_rules() == Names{"manifest-invalid"});
}

TEST_CASE("A bad model is one finding, and the others still build") {
  const Scratch project;
  const std::string rock = write_glb(make_boulder(6));
  project.write("good.glb", rock);
  project.write("cut.glb", rock.substr(0, rock.size() - 100));
  project.write("noise.fbx", "Kaydara FBX Binary  and then nonsense");
  project.manifest(
      "meshes:\n  good: {source: good.glb}\n  cut: {source: cut.glb}\n  noise: {source: noise.fbx}\n  gone: {source: "
      "gone.glb}\n  case: {source: Good.glb}\n");
  const Run run = project.build();
  CHECK(run.error_rules() == Names{"source-case", "source-missing", "source-unreadable"});
  CHECK(run.findings.size() == 4);
  CHECK(project.has("out/meshes/good.glb"));
}

TEST_CASE("An importer that runs out of time is a failure that is tried again") {
  const Scratch project;
  project.write("dense.glb", write_glb(make_boulder(120)));
  project.manifest("meshes:\n  dense: {source: dense.glb}\n");
  project.write("rules/hurry.yaml", "limits: {import_seconds: 0.001}\n");
  const Run late = project.build();
  CHECK(mentions(late.message("source-unreadable"), "did not finish"));
  CHECK(late.steps.find("mesh/dense")->second == "failed");
  project.write("rules/hurry.yaml", "version: 1");
  CHECK(project.build().status == 0);
}

TEST_CASE("Weights that do not add up to 1 are published as if they did") {
  const Scratch project;
  Model body = make_figure(Figure::body);
  project.write("whole.glb", write_glb(body));
  for (float& weight : body.parts[0].weights) weight /= 2;
  project.write("half.glb", write_glb(body));
  project.manifest("meshes:\n  whole: {source: whole.glb}\n  half: {source: half.glb}\n");
  CHECK_NONE(project.build().findings);
  CHECK(project.read("out/meshes/half.glb") == project.read("out/meshes/whole.glb"));
}

}  // namespace bakewell
