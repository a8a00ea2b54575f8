#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <algorithm>
#include "core/encoding.h"
#include "core/json.h"
#include "core/serial.h"
#include "formats/glb_file.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/arrange.h"
#include "geometry/meshes/tidy.h"
#include "tests/support/models.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// One triangle. Accessors 1 to 3 are a number, three and four for each vertex, and 4 and 5 are the keys of an ease.
Json triangle_gltf() {
  const Floats numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0,  1, 1, 0, 0, 1,
                       0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 0, 0, 0, 0};
  Json gltf = parse_json(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Lamp", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 2}}]}],
    "bufferViews": [{"buffer": 0, "byteLength": 164}]})");
  gltf["buffers"][0]["uri"] = "data:;base64," + to_base64(bytes_of(numbers));
  for (const auto& [first, count, type] : {std::tuple(0, 3, "VEC3"),
                                           {9, 3, "SCALAR"},
                                           {12, 3, "VEC3"},
                                           {9, 3, "VEC4"},
                                           {21, 2, "SCALAR"},
                                           {23, 6, "VEC3"}})
    gltf["accessors"].push_back(
        {{"bufferView", 0}, {"byteOffset", 4 * first}, {"componentType", 5126}, {"count", count}, {"type", type}});
  return gltf;
}

/// Each key is a JSON pointer.
Model tidied(const std::string& changes) {
  Json gltf = triangle_gltf();
  const Json pointers = parse_json(changes);
  for (const auto& change : pointers.items()) gltf[Json::json_pointer(change.key())] = change.value();
  Model model = read_gltf(gltf.dump(), {});
  tidy_meshes(model);
  return model;
}

std::string published(const std::string& changes) { return write_glb(arrange_levels(tidied(changes))); }

}  // namespace

TEST_CASE("Extras, notices, lights, cameras and variants pass through as they are") {
  const std::string changes = R"({
    "/asset/copyright": "CC0", "/asset/extras": {"a": 1}, "/extras": [2], "/scenes/0/extras": {"b": 3},
    "/nodes/0/extras": {"breakable": true}, "/meshes/0/name": "Shade", "/meshes/0/extras": {"c": 4},
    "/meshes/0/primitives/0/extras": {"d": 5}, "/meshes/0/primitives/0/material": 0,
    "/materials": [{"extras": {"surface": "metal"}, "extensions": {"KHR_materials_new": {"e": 6}}}, {"name": "blue"}],
    "/nodes/0/camera": 0, "/cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 2}}],
    "/nodes/0/extensions/KHR_lights_punctual/light": 0, "/extensions/KHR_lights_punctual/lights": [{"type": "point"}],
    "/extensions/KHR_materials_variants/variants": [{"name": "blue"}],
    "/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings": [{"material": 1, "variants": [0]}]})";
  CHECK_NONE(losses_of(tidied(changes)));
  const Json output = GlbFile(published(changes), 0).json;
  const Json wanted = parse_json(changes);
  for (const auto& change : wanted.items()) CHECK(output.at(Json::json_pointer(change.key())) == change.value());
  CHECK(output["extensionsUsed"].get<Names>() ==
        Names{"KHR_lights_punctual", "KHR_materials_new", "KHR_materials_variants"});
}

TEST_CASE("Further colours, custom attributes and a morph's tangents are kept") {
  const Model model = read_gltf(published(R"({
    "/meshes/0/primitives/0/attributes": {"POSITION": 0, "NORMAL": 2, "TANGENT": 3, "COLOR_0": 3, "COLOR_1": 2, "_WIND": 1},
    "/meshes/0/primitives/0/targets": [{"TANGENT": 0, "_WIND": 1}]})"),
                                {});
  const Part& part = model.parts.at(0);
  REQUIRE(part.attributes.size() == 2);
  CHECK(part.attributes[0].name == "COLOR_1");
  CHECK(part.attributes[1].values == Floats{1, 0, 0});
  CHECK(part.morphs.at(0).tangents == part.positions);
  CHECK(part.morphs[0].attributes.at(0).name == "_WIND");
}

TEST_CASE("A glTF key or extension that nobody has heard of is named, wherever it is") {
  const auto lost = [](const std::string& changes) { return kinds_of(losses_of(tidied(changes))); };
  for (const std::string place :
       {"", "/asset", "/scenes/0", "/nodes/0", "/meshes/0", "/meshes/0/primitives/0", "/accessors/0", "/materials/0"}) {
    const std::string material = R"({"/materials": [{}], "/meshes/0/primitives/0/material": 0, ")";
    CHECK(lost(material + place + R"(/extensions/NEW_thing": {}})").at(0).starts_with("the glTF extension NEW_thing"));
  }
  CHECK(lost(R"({"/nodes/0/sound": 1})") == Names{"the glTF key `sound` of its nodes"});
  CHECK(lost(R"({"/meshes/0/primitives/1": {"attributes": {"POSITION": 0}, "mode": 1}})") == Names{"lines and points"});
  CHECK(lost(R"({"/nodes/1": {"mesh": 0}, "/scenes/1": {"nodes": [1]}})") ==
        Names{"nodes outside the scene", "other scenes"});
  CHECK(
      lost(
          R"({"/nodes/0/children": [1], "/nodes/1": {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}})") ==
      Names{"hidden meshes"});
}

TEST_CASE("A cubic curve stays cubic, and a mirrored node keeps the signs of its scale") {
  const Model model = read_gltf(published(R"({
    "/nodes/0/scale": [-1, -1, -1],
    "/animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                     "samplers": [{"input": 4, "output": 5, "interpolation": "CUBICSPLINE"}]}]})"),
                                {});
  CHECK_NEAR(place_of(posed_at(model, 1), "Lamp").y, 0.4296875, 1e-6);
  CHECK(model.nodes.at(0).local.scale == std::array<double, 3>{-1, -1, -1});
}

TEST_CASE("GPU instances become nodes that share one mesh") {
  const std::string glb = published(R"({"/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION": 0})");
  CHECK(GlbFile(glb, 0).json["meshes"].size() == 1);
  CHECK(place_of(read_gltf(glb, {}), "Lamp_3").y == 1);
}

TEST_CASE("Each of meshopt's filters is undone") {
  const Floats wanted{0, 0.6F, 0.8F, 0, 1, 0, 0, 0, 0.6F, 0, 0.8F, 0};
  const auto decoded = [&](const char* filter, const auto& filtered, int component) {
    const size_t stride = bytes_of(filtered).size() / 3;
    std::string packed(meshopt_encodeVertexBufferBound(3, stride), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                             filtered.data(), 3, stride));
    Json gltf = triangle_gltf();
    gltf["buffers"][1]["uri"] = "data:;base64," + to_base64(packed);
    gltf["bufferViews"][1]["extensions"]["KHR_meshopt_compression"] = {
        {"buffer", 1}, {"byteLength", packed.size()}, {"byteStride", stride},
        {"count", 3},  {"mode", "ATTRIBUTES"},        {"filter", filter}};
    gltf["accessors"][3] = {
        {"bufferView", 1}, {"componentType", component}, {"normalized", true}, {"count", 3}, {"type", "VEC4"}};
    gltf["meshes"][0]["primitives"][0]["attributes"]["_DATA"] = 3;
    const Floats values = read_gltf(gltf.dump(), {}).parts.at(0).attributes.at(0).values;
    INFO(filter);
    for (size_t i = 0; i < wanted.size(); ++i) CHECK_NEAR(values.at(i), wanted[i], 0.01);
  };
  std::vector<int16_t> shorts(wanted.size());
  meshopt_encodeFilterOct(shorts.data(), 3, 8, 16, wanted.data());
  decoded("OCTAHEDRAL", shorts, 5122);
  meshopt_encodeFilterQuat(shorts.data(), 3, 8, 16, wanted.data());
  decoded("QUATERNION", shorts, 5122);
  // A mantissa of 24 bits, under an exponent of -16.
  std::vector<uint32_t> words;
  for (const float value : wanted) words.push_back(0xF0000000U | static_cast<uint32_t>(value * 65536));
  decoded("EXPONENTIAL", words, 5126);
#if MESHOPTIMIZER_VERSION >= 1000
  meshopt_encodeFilterColor(shorts.data(), 3, 8, 16, wanted.data());
  decoded("COLOR", shorts, 5123);
#endif
}

TEST_CASE("A mesh that Draco has compressed is published") {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const Floats corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[3], &corners[6]);
  const std::array<uint8_t, 4> colour{255, 51, 0, 255};
  const int colours = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
  builder.SetPerFaceAttributeValueForFace(colours, draco::FaceIndex(0), colour.data());
  draco::EncoderBuffer packed;
  REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

  Json gltf = triangle_gltf();
  gltf["buffers"][0]["uri"] = "data:;base64," + to_base64({packed.data(), packed.size()});
  gltf["bufferViews"][0]["byteLength"] = packed.size();
  gltf["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  gltf["accessors"] = parse_json(R"([{"componentType": 5126, "count": 3, "type": "VEC3"},
                                     {"componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"}])");
  gltf["meshes"][0]["primitives"][0] = parse_json(R"({"attributes": {"POSITION": 0, "COLOR_0": 1}, "extensions":
      {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "COLOR_0": 1}}}})");
  const Scratch project;
  project.write("packed.gltf", gltf.dump());
  project.manifest("meshes: {packed: {source: packed.gltf}}");
  REQUIRE_NONE(project.build().findings);
  const Part part = read_gltf(project.read("out/meshes/packed.glb"), {}).parts.at(0);
  CHECK(*std::max_element(part.positions.begin(), part.positions.end()) == 3);
  CHECK(part.colours.at(1) == 0.2F);
}

}  // namespace bakewell
