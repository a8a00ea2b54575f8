#include "formats/fbx/reader.h"
#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include "core/errors.h"
#include "core/geometry.h"
#include "core/json.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/tidy.h"
#include "tests/support/fbx_text.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Model imported(const FbxText& file) {
  Model model = read_fbx(file.text(), true);
  tidy_meshes(model, {.is_gltf = false});
  return model;
}

Box box_of_model(const Model& model) {
  Box box;
  for (const Part& part : model.parts) {
    const Floats positions = model_positions(part, world_matrices(model));
    for (size_t i = 0; i < positions.size(); i += 3) box.add(Vec2{positions[i], positions[i + 1]});
  }
  return box;
}

glm::dmat4 moved_by(const glm::dvec3& offset) { return glm::translate(glm::dmat4(1), offset); }

/// `order` names the axis that turns first, first.
glm::dmat4 turned_by(const glm::dvec3& angles_deg, const std::string& order = "XYZ") {
  glm::dmat4 matrix(1);
  for (const char axis : order)
    matrix = glm::rotate(glm::dmat4(1), radians(angles_deg[axis - 'X']), glm::dmat3(1)[axis - 'X']) * matrix;
  return matrix;
}

std::string curve_flags(double flags, double keys, const std::vector<double>& data = {0, 0, 0, 0}) {
  return fbx_list("KeyAttrFlags", {flags}) + fbx_list("KeyAttrDataFloat", data) + fbx_list("KeyAttrRefCount", {keys});
}

/// How high a node is at a time, with those keys on its height.
double height_at(double time_s, const std::vector<double>& keys, const std::string& records) {
  FbxText file;
  const int lift = file.node("Lift");
  file.square(lift);
  file.animate(lift, "Lcl Translation", "Y", keys, records);
  file.animate(lift, "Lcl Translation", "X", {0, 1, 2, 3, 4});
  return place_of(posed_at(imported(file), time_s), "Lift").y;
}

}  // namespace

TEST_CASE("An FBX node follows Autodesk's whole formula, at rest and between the keys of a clip") {
  const Names orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
  for (unsigned seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    FbxText::Properties properties{{"RotationOrder", std::to_string(seed % 6)}, {"RotationActive", "1"}};
    const auto random = [&](const char* key, double low, double high) {
      const glm::dvec3 value{dice.between(low, high), dice.between(low, high), dice.between(low, high)};
      properties[key] = fmt::format("{},{},{}", value.x, value.y, value.z);
      return value;
    };
    const glm::dvec3 angles_deg = random("Lcl Rotation", -180, 180);
    const glm::dvec3 pivot = random("RotationPivot", -1, 1);
    const glm::dvec3 scaling_pivot = random("ScalingPivot", -1, 1);
    glm::dmat4 outer = moved_by(random("Lcl Translation", -1, 1));
    outer *= moved_by(random("RotationOffset", -1, 1) + pivot);
    outer *= turned_by(random("PreRotation", -90, 90));
    glm::dmat4 inner = glm::inverse(turned_by(random("PostRotation", -90, 90)));
    inner *= moved_by(random("ScalingOffset", -1, 1) - pivot + scaling_pivot);
    inner *= glm::scale(glm::dmat4(1), random("Lcl Scaling", -2, 2)) * moved_by(-scaling_pivot);

    FbxText file;
    const int door = file.node("Door", 0, properties);
    file.square(door);
    file.animate(door, "Lcl Rotation", "X", {angles_deg.x, angles_deg.x + 400});
    file.animate(door, "Lcl Rotation", "Z", {angles_deg.z, angles_deg.z - 90});
    const Model model = imported(file);
    for (const double time_s : {0.0, 0.123, 0.5, 0.871, 1.0}) {
      const glm::dvec3 wanted = outer * turned_by(angles_deg + time_s * glm::dvec3(400, 0, -90), orders[seed % 6]) *
                                inner * glm::dvec4(1, 1, 0, 1);
      CAPTURE(seed, time_s);
      CHECK(glm::distance(place_of(time_s == 0 ? model : posed_at(model, time_s), "Door", {1, 1, 0}), wanted) < 1e-3);
    }
  }
}

TEST_CASE("An FBX pre-rotation counts only while rotation is active") {
  FbxText file;
  file.square(file.node("On", 0, {{"PreRotation", "0,0,90"}, {"RotationActive", "1"}}));
  file.node("Off", 0, {{"PreRotation", "0,0,90"}, {"RotationActive", "0"}});
  CHECK_NEAR(place_of(imported(file), "On", {1, 0, 0}).y, 1, 1e-9);
  CHECK_NEAR(place_of(imported(file), "Off", {1, 0, 0}).y, 0, 1e-9);
}

TEST_CASE("An FBX file's unit and axes become metres and Y up") {
  FbxText file;
  file.settings = {{"UnitScaleFactor", "2.54"}, {"UpAxis", "2"}, {"FrontAxis", "1"}, {"FrontAxisSign", "-1"}};
  file.square(file.node("Shelf", 0, {{"Lcl Translation", "0,100,1000"}}));
  CHECK(glm::distance(place_of(imported(file), "Shelf"), {0, 25.4, -2.54}) < 1e-9);
}

TEST_CASE("A geometric transform moves a node's own vertices, and not its child") {
  FbxText file;
  const int door = file.node("Door", 0, {{"GeometricTranslation", "3,0,0"}});
  file.square(door);
  file.node("Handle", door);
  const Model model = imported(file);
  CHECK(box_of_model(model).low.x == 3);
  CHECK(place_of(model, "Handle").x == 0);
}

TEST_CASE("Each way of inheriting an uneven scale is followed, through a clip too") {
  const auto tip = [](const char* inherit_type, double time_s) {
    FbxText file;
    const int upper = file.node("Upper", 0, {{"Lcl Scaling", "4,1,1"}});
    const int lower = file.node("Lower", upper, {{"Lcl Translation", "1,0,0"}, {"InheritType", inherit_type}});
    file.square(lower);
    file.animate(lower, "Lcl Rotation", "Z", {0, 60});
    return place_of(posed_at(imported(file), time_s), "Lower", {1, 0, 0});
  };
  const glm::dvec3 along{0.5, std::sqrt(0.75), 0};
  CHECK(glm::distance(tip("2", 0), {5, 0, 0}) < 1e-4);
  CHECK(glm::distance(tip("2", 1), glm::dvec3(4, 0, 0) + along) < 1e-4);
  CHECK(glm::distance(tip("0", 1), glm::dvec3(4, 0, 0) + 4.0 * along) < 1e-4);
  CHECK(glm::distance(tip("1", 1), {6, along.y, 0}) < 1e-4);
}

TEST_CASE("An even scale is undone with no added node") {
  FbxText file;
  file.square(file.node("Lower", file.node("Upper", 0, {{"Lcl Scaling", "2,2,2"}}),
                        {{"InheritType", "2"}, {"Lcl Rotation", "0,0,30"}}));
  const Model model = imported(file);
  CHECK(family_of(model) == Names{"RootNode", "RootNode>Upper", "Upper>Lower"});
  CHECK_NEAR(glm::length(place_of(model, "Lower", {1, 0, 0})), 1, 1e-9);
}

TEST_CASE("FBX curves keep their tangents, steps and repeats to a millimetre") {
  constexpr double eased = 0x6108;
  CHECK_NEAR(height_at(0.25, {0, 8}, curve_flags(eased, 2)), 8 * 0.15625, 1e-3);
  CHECK_NEAR(height_at(0.5, {0, 1, 4}, curve_flags(eased, 3)), 0.25, 1e-3);
  CHECK_NEAR(height_at(0.5, {0, 0}, curve_flags(0x408, 2, {4, -4, 0, 0})), 1, 1e-3);
  CHECK(height_at(0.999, {0, 8}, curve_flags(0x2, 2)) == 0);
  CHECK(height_at(1, {0, 8}, curve_flags(0x2, 2)) == 8);
  CHECK_NEAR(height_at(2.25, {0, 8}, "Post-Extrapolation: {\nType: R\nRepetition: -1\n}"), 2, 1e-3);
  CHECK_NEAR(height_at(2.25, {0, 8}, "Post-Extrapolation: {\nType: A\nRepetition: -1\n}"), 18, 1e-3);
  CHECK(height_at(2.25, {0, 8}, "") == 8);
}

TEST_CASE("A blend shape keeps its default weight, and passes through its in-between") {
  FbxText file;
  const int shapes = file.add("Deformer", "Shapes", "BlendShape", file.square(file.node("Body")));
  const int slider = file.add("Deformer", "Tall", "BlendShapeChannel", shapes, {{"DeformPercent", "100"}},
                              fbx_list("FullWeights", {50, 100}));
  for (const double rise_m : {3.0, 1.0})
    file.add("Geometry", "", "Shape", slider, {}, fbx_list("Indexes", {2}) + fbx_list("Vertices", {0, rise_m, 0}));
  file.animate(slider, "DeformPercent", "DeformPercent", {0, 100});
  const Model model = imported(file);
  CHECK(model.parts.at(0).morphs.at(1).name == "Tall");
  CHECK(box_of_model(model).high.y == 2);
  CHECK_NEAR(box_of_model(posed_at(model, 0.5)).high.y, 4, 1e-3);
  CHECK_NEAR(box_of_model(posed_at(model, 0.75)).high.y, 3, 1e-3);
  CHECK_NONE(losses_of(model));
}

TEST_CASE("An LOD group's children are its levels, even hidden, and a hidden mesh is left out and named") {
  FbxText file;
  const int group = file.add("Model", "Tree", "LodGroup", 0);
  file.square(file.node("High", group));
  file.square(file.node("Low", group, {{"Visibility", "0"}}));
  file.square(file.node("Blockout", file.node("Old", 0, {{"Visibility", "0"}})));
  file.square(file.node("UCX_Tree", 0, {{"Visibility", "0"}}));
  const Model model = imported(file);
  CHECK(level_count(model) == 2);
  for (const int level : {Part::no_level, 0, 1}) CHECK(triangles_at(model, level) == 2);
  REQUIRE(kinds_of(losses_of(model)) == Names{"hidden meshes"});
  CHECK(losses_of(model).front().name == "Blockout");

  Model picked = read_fbx(file.text(), false);
  tidy_meshes(picked, {.node_patterns = {"Blockout"}});
  CHECK_NONE(losses_of(picked));
}

TEST_CASE("An FBX map keeps its tiling and its UV set, and a custom property is an extra") {
  FbxText file;
  const auto uv_set = [](int number, const char* name) {
    return fmt::format("LayerElementUV: {} {{\nName: \"{}\"\nMappingInformationType: \"ByVertice\"\n{}}}\n", number,
                       name, fbx_list("UV", {0, 0, 1, 0, 1, 1, 0, 1}));
  };
  const int wall = file.node("Wall", 0, {{"my_hits", "3"}});
  file.square(wall, uv_set(0, "map") + uv_set(1, "light"));
  const int brick = file.add("Material", "Brick", "", wall);
  const auto add_map = [&](const char* property, const FbxText::Properties& properties) {
    file.connect(file.add("Texture", "", "", -1, properties, fmt::format("RelativeFilename: \"{}.png\"", property)),
                 brick, property);
  };
  add_map("DiffuseColor", {{"Scaling", "8,4,1"}});
  add_map("EmissiveColor", {{"UVSet", "\"light\""}});
  add_map("Maya|TEX_metallic_map", {});
  add_map("Glitter", {});
  const Model model = imported(file);
  const Json material = parse_json(model.materials.at(0).json);
  const Json& surface = material["pbrMetallicRoughness"];
  CHECK(surface["baseColorTexture"]["extensions"]["KHR_texture_transform"].dump() ==
        R"({"offset":[0.0,-3.0],"scale":[8.0,4.0]})");
  CHECK(material["emissiveTexture"]["texCoord"] == 1);
  CHECK(surface["metallicFactor"] == 1);
  CHECK(surface.contains("metallicRoughnessTexture"));
  CHECK(model.nodes[node_named(model, "Wall")].extras_json == R"({"my_hits":3.0})");
  CHECK(losses_of(model).at(0).name == "Glitter of Brick");
}

TEST_CASE("Whatever else an FBX file holds is named, though nobody has heard of it") {
  FbxText file;
  const int arm = file.node("Arm");
  const int mesh = file.square(arm, "LayerElementFur: 0 {\n" + fbx_list("Lengths", {1}) + "}");
  file.add("Deformer", "", "Jelly", mesh);
  file.add("Weather", "Rain", "", -1);
  const int skin = file.add("Deformer", "", "Skin", mesh, {}, "SkinningType: \"DualQuaternion\"");
  const int cluster = file.add("Deformer", "", "Cluster", skin, {},
                               fbx_list("Indexes", {0, 1, 2, 3}) + fbx_list("Weights", {1, 1, 1, 1}));
  file.connect(file.node("Bone"), cluster);
  file.animate(arm, "Visibility", "Visibility", {1, 0});
  CHECK(kinds_of(losses_of(imported(file))) ==
        Names{"dual-quaternion skinning, so twisted joints lose volume", "the FBX Deformer Jelly", "the FBX Weather",
              "the FBX mesh data LayerElementFur", "the animation of other properties"});
}

TEST_CASE("An FBX file that is cut short anywhere is refused") {
  FbxText file;
  file.square(file.node("Door"));
  const std::string text = file.text();
  for (size_t size = 0; size + 2 < text.size(); size += 3) {
    const std::string part = text.substr(0, size);
    // With no more than the name of its last section, it is a sound file with nothing in its scene.
    if (!trimmed(part).ends_with("Connections:")) CHECK_THROWS_AS(read_fbx(part, true), FormatError);
  }
}

TEST_CASE("An FBX material's opacity of 0 and OpenPBR's luminance are honoured") {
  const auto material_with = [](const FbxText::Properties& properties) {
    FbxText file;
    const int node = file.node("Pane");
    file.square(node);
    file.add("Material", "Glass", "", node, properties);
    return imported(file).materials.at(0);
  };
  const auto json_with = [&](const FbxText::Properties& properties) {
    return parse_json(material_with(properties).json);
  };
  CHECK(json_with({{"Opacity", "0"}})["pbrMetallicRoughness"]["baseColorFactor"][3] == 0);
  const Material doubtful = material_with({{"TransparencyFactor", "1"}, {"TransparentColor", "1,1,1"}});
  CHECK_FALSE(mentions(doubtful.json, "alphaMode"));
  CHECK(doubtful.losses.size() == 1);
  CHECK_FALSE(json_with({{"Maya|emissionColor", "1,1,1"}, {"Maya|emissionLuminance", "0"}}).contains("emissiveFactor"));
  CHECK(json_with({{"Maya|emissionColor", "1,0,0"}, {"Maya|emissionLuminance", "500"}})["emissiveFactor"][0] == 0.5);
}

TEST_CASE("A take whose only keys are on an additive layer is named") {
  FbxText file;
  const int node = file.node("Thing");
  file.square(node);
  const int take = file.add("AnimationStack", "Slide", "", -1);
  file.add("AnimationLayer", "Base", "", take);
  const int curves = file.add("AnimationCurveNode", "", "", file.add("AnimationLayer", "Over", "", take));
  file.connect(curves, node, "Lcl Translation");
  file.connect(
      file.add("AnimationCurve", "", "", -1, {}, fbx_list("KeyTime", {0, 1e9}) + fbx_list("KeyValueFloat", {0, 2})),
      curves, "d|X");
  CHECK(kinds_of(losses_of(imported(file))) == Names{"blended animation layers"});
}

}  // namespace bakewell
