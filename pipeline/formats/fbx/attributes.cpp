#include "formats/fbx/attributes.h"

#include <cmath>
#include "core/geometry.h"
#include "core/groups.h"
#include "core/json.h"
#include "core/text.h"
#include "formats/lights_and_cameras.h"

namespace bakewell {
namespace {

/// FBX points lights and cameras along other axes than glTF, so each gets a turned node of its own.
ModelNode& add_turned_child(Model& model, int node, const char* ending, const glm::dvec3& axis) {
  const Transform turn = Pose{.rotation = glm::angleAxis(-pi / 2, axis)}.transform();
  ModelNode child{.name = model.nodes[node].name + ending,
                  .parent = node,
                  .local = turn,
                  .visibility = model.nodes[node].visibility};
  return model.nodes.emplace_back(std::move(child));
}

void add_light(const FbxObject& source, int node, Model& model) {
  const double type = source.number("LightType", 0);
  const std::string name = model.nodes[node].name;
  if (type != 0 && type != 1 && type != 2) {
    model.nodes[node].losses.push_back({"area and volume lights", name, "Use point, spot and directional lights."});
    return;
  }
  const glm::dvec3 colour = source.vector("Color", glm::dvec3(1));
  add_turned_child(model, node, "_light", {1, 0, 0}).light_json =
      light_json({.name = name,
                  .type = static_cast<Light::Type>(static_cast<int>(type)),
                  .colour = {colour.x, colour.y, colour.z},
                  .intensity = source.number("CastLight", 1) != 0 && source.number("CastLightOnObject", 1) != 0
                                   ? source.number("Intensity", 100) / 100
                                   : 0,
                  .inner_cone_rad = radians(source.number("InnerAngle", 0)) / 2,
                  .outer_cone_rad = radians(source.number("OuterAngle", 45)) / 2});
}

double vertical_fov_rad(const FbxObject& source, double aspect) {
  constexpr double millimetres_an_inch = 25.4;
  const double mode = source.number("ApertureMode", 3);
  const double angle_rad = radians(source.number("FieldOfView", 25.115));
  if (mode == 0) return radians(source.number("FieldOfViewY", 40));
  if (mode == 1) return 2 * std::atan(std::tan(angle_rad / 2) / aspect);
  if (mode == 2) return angle_rad;
  return 2 * std::atan(source.number("FilmHeight", 0.612) * millimetres_an_inch /
                       (2 * source.number("FocalLength", 34.893)));
}

void add_camera(const FbxScene& scene, const FbxObject& source, int node, Model& model) {
  const double metres_a_unit = scene.metres_a_unit();
  // Blender's zoom is the width in metres. The FBX SDK shows 30 units at a zoom of 1.
  const double width_m = source.number("OrthoZoom", 1) * (scene.is_from("blender") ? 1 : 30 * metres_a_unit);
  for (const char* key : {"FilmOffsetX", "FilmOffsetY", "FilmTranslateX", "FilmTranslateY", "Roll"}) {
    if (source.number(key, 0) != 0)
      model.nodes[node].losses.push_back(
          {"a camera's lens shift or roll", model.nodes[node].name, "Set it in the engine."});
  }
  const double aspect = source.number("FilmWidth", 0.816) / source.number("FilmHeight", 0.612);
  const bool is_orthographic = source.number("CameraProjectionType", 0) == 1;

  const std::string json = camera_json({.name = model.nodes[node].name,
                                        .aspect = aspect,
                                        .vertical_fov_rad = vertical_fov_rad(source, aspect),
                                        .half_height_m = is_orthographic ? width_m / 2 / aspect : 0,
                                        .near_m = source.number("NearPlane", 10) * metres_a_unit,
                                        .far_m = source.number("FarPlane", 4000) * metres_a_unit});
  add_turned_child(model, node, "_camera", {0, 1, 0}).camera_json = json;
}

/// Bakewell measures where to switch for itself, but the artist's figures are passed on.
void add_thresholds(const FbxObject& source, ModelNode& node) {
  Json thresholds = Json::array();
  const auto key = [&] { return "Thresholds|Level" + std::to_string(thresholds.size()); };
  while (source.properties.contains(key())) thresholds.push_back(source.number(key(), 0));
  if (thresholds.empty()) return;
  Json extras = node.extras_json.empty() ? Json::object() : parse_json(node.extras_json);
  extras["lod_thresholds"] = thresholds;
  node.extras_json = compact_json(extras);
}

}  // namespace

void add_node_attributes(const FbxScene& scene, const FbxObject& object, int node, Model& model) {
  // These say only how a modelling program draws the node.
  static const Names markers{"",       "Null",       "Root",       "Limb",          "LimbNode",
                             "Marker", "FKEffector", "IKEffector", "CameraSwitcher"};
  for (const FbxObject* attribute : object.children_of("NodeAttribute")) {
    const std::string& type = attribute->subclass;
    if (type == "Light") add_light(*attribute, node, model);
    if (type == "Camera") add_camera(scene, *attribute, node, model);
    if (type == "LodGroup") add_thresholds(*attribute, model.nodes[node]);
    attribute->is_kept = type == "Light" || type == "Camera" || type == "LodGroup" || contains(markers, type);
  }
  for (const FbxLink& link : object.children) {
    if (link.property == "LookAtProperty")
      model.nodes[node].losses.push_back(
          {"aiming at a target", object.name, "Bake the aim into the node's own rotation."});
  }
}

}  // namespace bakewell
