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

/// Checks two wearers of one shirt on a four-level body that drops its fingers at level 2.
Run dress(const std::string& shirt_keys, const std::string& outfit = "shirt", const std::string& character_keys = "",
          const Model& shirt = make_figure(Figure::shirt)) {
  const Scratch project;
  project.write("body.glb", write_glb(make_figure(Figure::body)));
  project.write("shirt.glb", write_glb(shirt));
  project.manifest(fmt::format(
      "meshes:\n  body: {{source: body.glb, lods: 4, drop_bones: {{2: [finger_*]}}}}\n  shirt: {{source: shirt.glb, "
      "{0}}}\n"
      "characters:\n  ann: {{body: body, outfits: [{1}], {2}}}\n  bob: {{body: body, outfits: [{1}], {2}}}\n",
      shirt_keys, outfit, character_keys));
  Run run = project.build();
  CHECK(project.has("out/characters/ann.json") == (run.status == 0));
  return run;
}

constexpr const char* quad_obj =
    "mtllib quad.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";

}  // namespace

TEST_CASE("An outfit with too few levels is rejected for every wearer, and match cures it") {
  const Run run = dress("");
  CHECK(run.error_rules() == Names{"outfit-lod-count"});
  CHECK(run.of_rule("outfit-lod-count").size() == 2);
  CHECK(mentions(run.message("outfit-lod-count"), "has 1 LOD level and body 'body' has 4"));
  CHECK(mentions(run.findings.at(0).fix, "lods: {match: body}"));
  CHECK(dress("lods: {match: body}").findings.empty());
}

TEST_CASE("An outfit that keeps weights on dropped bones is starved") {
  CHECK(mentions(dress("lods: 4").message("outfit-bone-starved"), "level 2 (finger_l and finger_r)"));
  CHECK(mentions(dress("lods: 4, drop_bones: {2: [fingr_*]}").message("drop-bones-unused"), "fingr_*"));
  CHECK(dress("publish: false, engine_lods: 4").error_rules() == Names{"outfit-bone-starved"});
}

TEST_CASE("A level map joins unequal counts, but cannot stretch one level") {
  CHECK(dress("lods: 2, drop_bones: {1: [finger_*]}", "{mesh: shirt, lod_map: [0, 0, 1, 1]}").findings.empty());
  CHECK(dress("", "{mesh: shirt, lod_map: [0, 0, 0, 0]}").error_rules() == Names{"outfit-lod-count"});
}

TEST_CASE("A pin at level 0 is a warning with its cost, and a pin at 1 is no excuse") {
  const Run pinned = dress("", "shirt", "forced_lod: 0");
  CHECK(pinned.status == 0);
  CHECK(mentions(pinned.message("character-lod-pinned"), "triangles"));
  CHECK(dress("", "shirt", "forced_lod: 1").error_rules() == Names{"outfit-lod-count"});
  CHECK(mentions(dress("lods: {match: body}", "shirt", "forced_lod: 9").message("outfit-lod-count"), "only 4 levels"));
}

TEST_CASE("An outfit for another skeleton is rejected with the reason") {
  const auto fault = [](const std::function<void(Model&)>& alter) {
    Model shirt = make_figure(Figure::shirt);
    alter(shirt);
    return dress("lods: {match: body}", "shirt", "", shirt).message("outfit-skeleton");
  };
  CHECK(mentions(fault([](Model& shirt) { shirt.nodes[5].name = "claw"; }), "lacks 1 bone: claw"));
  CHECK(mentions(fault([](Model& shirt) { shirt.nodes[3].parent = 0; }), "upperarm_l (under hips, not spine)"));
  CHECK(mentions(fault([](Model& shirt) { shirt.skins[0].inverse_binds[4][12] += 0.004; }), "forearm_l by 4.0 mm"));
}

TEST_CASE("An IK target that its own chain moves is feedback") {
  const auto aim_at = [](const std::string& target) {
    return dress("lods: {match: body}", "shirt", "ik: [{chain: [upperarm_r, forearm_r], target: " + target + "}]")
        .error_rules();
  };
  CHECK(aim_at("{bone: finger_r}") == Names{"ik-target-feedback"});
  CHECK(aim_at("{bone: finger_l}").empty());
  CHECK(aim_at("{bone: fingre_l}") == Names{"ik-bone-missing"});
}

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

}  // namespace bakewell
