#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "tests/support/blender.h"
#include "tests/support/fbx_text.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A figure with one morph, two clips, and six bones on each vertex if `heavy`.
std::string acting_figure(bool heavy = false) {
  Model model = make_figure(Figure::shirt);
  Part& part = model.parts[0];
  part.morphs = {{"swell", 0, part.normals}};
  model.animations = {{"Breathe", {{part.node, Channel::Target::weights, {}, {0, 1}, {0, 1}}}},
                      {"Rise", {{0, Channel::Target::translation, {}, {0, 1}, {0, 0, 0, 0, 1, 0}}}}};
  if (!heavy) return write_glb(model);
  part.joints.clear();
  part.weights.clear();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    part.joints.insert(part.joints.end(), {0, 1, 2, 3, 4, 5, 0, 0});
    part.weights.insert(part.weights.end(), {0.25, 0.25, 0.125, 0.125, 0.125, 0.125, 0, 0});
  }
  return write_glb(model);
}

Model output_model(const Scratch& project, const std::string& path) {
  return read_gltf(project.read("out/" + path + ".glb"), {});
}

}  // namespace

TEST_CASE("A mesh's clips are kept, published by themselves, dropped on purpose, or named") {
  const Scratch project;
  project.write("shirt.glb", acting_figure());
  const auto build = [&](const std::string& keys, const std::string& clips = "") {
    project.manifest("meshes: {shirt: {source: shirt.glb, " + keys + "}}\nclips: {" + clips + "}");
    return project.build();
  };
  CHECK(mentions(build("").message("source-lossy"), "clips (Breathe and Rise)"));
  CHECK(mentions(build("", "up: {source: shirt.glb, name: Rise}").message("source-lossy"), "clips (Breathe)"));
  CHECK_NONE(build("publish: false").findings);
  CHECK_NONE(build("animations: drop").findings);
  CHECK(output_model(project, "meshes/shirt").animations.empty());
  CHECK_NONE(build("animations: keep").findings);
  CHECK(output_model(project, "meshes/shirt").animations.size() == 2);
}

TEST_CASE("A clip of morph weights reaches every level of the mesh from its file") {
  const Scratch project;
  project.write("shirt.glb", acting_figure());
  project.manifest(
      "meshes: {shirt: {source: shirt.glb, lods: 2, animations: keep}}\nclips: {breathe: {source: shirt.glb, name: "
      "Breathe}}");
  REQUIRE_NONE(project.build().findings);
  for (const char* path : {"meshes/shirt", "clips/breathe"}) {
    const Model model = posed_at(output_model(project, path), 0.25);
    Names moved;
    for (const Part& part : model.parts) {
      if (part.morphs.at(0).name == "swell" && part.morphs[0].weight == 0.25)
        moved.push_back(model.nodes[part.node].name);
    }
    CHECK(moved == Names{"Shirt_LOD0", "Shirt_LOD1"});
  }
  project.manifest(
      "meshes: {two: {source: shirt.glb, lods: 2}, one: {source: shirt.glb}}\nclips: {breathe: {source: shirt.glb, "
      "name: Breathe}}");
  REQUIRE(project.build().status == 0);
  CHECK(output_model(project, "clips/breathe").animations.at(0).channels.size() == 3);
}

TEST_CASE("Weights beyond four are kept at every level, dropped on purpose, or named") {
  const Scratch project;
  project.write("shirt.glb", acting_figure(true));
  const auto build = [&](const std::string& keys) {
    project.manifest("meshes: {shirt: {source: shirt.glb, lods: 2, animations: drop, " + keys + "}}");
    return project.build();
  };
  CHECK(mentions(build("").of_rule("source-lossy").at(0).fix, "influences: 8"));
  CHECK_NONE(build("influences: 4").findings);
  CHECK_NONE(build("influences: 8").findings);
  for (const Part& part : output_model(project, "meshes/shirt").parts) CHECK(part.weights.at(5) == 0.125);
}

TEST_CASE("What `nodes` leaves out is not named as lost") {
  FbxText file;
  file.square(file.node("Door"));
  file.add("Deformer", "", "Jelly", file.square(file.node("Pudding")));
  const Scratch project;
  project.write("both.fbx", file.text());
  project.manifest("meshes: {all: {source: both.fbx}, door: {source: both.fbx, nodes: Door}}");
  const Run run = project.build();
  REQUIRE(run.findings.size() == 1);
  CHECK(run.findings[0].subject.asset.text() == "mesh/all");
}

TEST_CASE("A level from a file of its own hangs under the node of its name, where its file put it") {
  const Scratch project;
  for (const std::string level : {"0", "1"}) {
    FbxText file;
    file.square(file.node("Door", file.node("Car"), {{"Lcl Translation", level + ",2,0"}}));
    project.write(level + ".fbx", file.text());
  }
  project.manifest("meshes: {car: {source: [0.fbx, 1.fbx]}}");
  // It stands beside level 0, and so covers none of it.
  const Run run = project.build();
  REQUIRE(run.findings.size() == 1);
  CHECK(run.findings[0].rule == "lod-damaged");
  const Model model = output_model(project, "meshes/car");
  CHECK(family_of(model) == Names{"Car>Door", "Door>Door_LOD0", "Door>Door_LOD1", "RootNode", "RootNode>Car"});
  CHECK(vector_at(model_positions(model.parts.at(1), world_matrices(model)), 0) == glm::dvec3(1, 2, 0));
}

TEST_CASE("An OBJ file's groups stay inside their objects, in UTF-16 too") {
  const std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\no Rock\ng top\nf 1 2 3\no UCX_Rock\ng hull\nf 1 2 3\n";
  std::string wide = "\xFF\xFE";
  for (const char letter : text) wide += {letter, '\0'};
  const Scratch project;
  project.write("rock.obj", wide);
  project.manifest("meshes: {rock: {source: rock.obj}}");
  REQUIRE_NONE(project.build().findings);
  CHECK(family_of(output_model(project, "meshes/rock")) ==
        Names{"Rock>top", "UCX_Rock>hull", "rock.obj", "rock.obj>Rock", "rock.obj>UCX_Rock"});
}

TEST_CASE("COLLADA keeps its UVs when its first set is numbered 1, as 3ds Max has it") {
  const Scratch project;
  project.write("a.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="pa" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#pa" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
</technique_common></source>
<source id="t"><float_array id="ta" count="6">0.25 0 0.25 0 0.25 1</float_array><technique_common>
<accessor source="#ta" count="3" stride="2"><param name="S"/><param name="T"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="TEXCOORD" source="#t" offset="0" set="1"/><p>0 1 2</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node name="a"><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
  project.manifest("meshes: {a: {source: a.dae}}");
  REQUIRE(project.build().status == 0);
  const Model model = output_model(project, "meshes/a");
  REQUIRE(model.parts.at(0).uv_sets.size() == 1);
  CHECK(model.parts[0].uv_sets[0][0] == 0.25F);
}

TEST_CASE("Random scenes from Blender, as FBX and as glTF, have every vertex where Blender has it", "[unsanitized]") {
  const Scratch project;
  project.manifest("");
  const ProgramResult result = run_in_blender(project, "random_scenes.py", {"12"});
  INFO(result.output << result.errors);
  CHECK(result.status == 0);
  CHECK(mentions(result.output, "Every vertex is in its place"));
}

TEST_CASE("An OBJ file's vertex colours are sRGB unless a key says that they are not") {
  const Scratch project;
  project.write("a.obj", "v 0 0 0 0.5 0 1\nv 1 0 0 0.5 0 1\nv 0 1 0 0.5 0 1\nf 1 2 3\n");
  project.manifest("meshes: {paint: {source: a.obj}, wind: {source: a.obj, vertex_colours: linear}}");
  project.build();
  CHECK_NEAR(output_model(project, "meshes/paint").parts.at(0).colours.at(0), 0.214, 0.001);
  CHECK_NEAR(output_model(project, "meshes/wind").parts.at(0).colours.at(0), 0.5, 0.001);
}

TEST_CASE("An OBJ file's smoothing groups and opacity of 0 reach its output") {
  const Scratch project;
  project.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns 1\nf 1 2 3\nf 2 1 4\n");
  project.write("a.mtl", "newmtl m\nd 0\n");
  project.manifest("meshes: {a: {source: a.obj}}");
  project.build();
  const Model model = output_model(project, "meshes/a");
  CHECK(model.parts.at(0).vertex_count() == 4);
  CHECK(mentions(model.materials.at(0).json, "BLEND"));
}

TEST_CASE("A glTF extension that is required and kept stays required") {
  Model model = make_figure(Figure::shirt);
  model.materials.at(0).json = R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {}}})";
  model.notes.required_extensions = {"KHR_materials_pbrSpecularGlossiness", "KHR_mesh_quantization"};
  const Scratch project;
  project.write("a.glb", write_glb(model));
  project.manifest("meshes: {a: {source: a.glb, lods: 2}, b: {source: a.glb, lods: 2, layout: files}}");
  project.build();
  for (const char* file : {"meshes/a", "meshes/b_LOD1"})
    CHECK(output_model(project, file).notes.required_extensions == Names{"KHR_materials_pbrSpecularGlossiness"});
}

}  // namespace bakewell
