#include "formats/fbx/materials.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include "core/encoding.h"
#include "core/geometry.h"
#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {
namespace {

using Role = ClassicMaterial::Role;

// OpenPBR gives emission as a luminance, and this much is a strength of 1.
constexpr double white_nits = 1000;

/// `Maya|TEX_color_map`, `3dsMax|main|baseColorMap` and the like, without what only tells programs apart.
std::string plain_key(const std::string& property) {
  std::string key = replace_all(lower_case(property.substr(property.rfind('|') + 1)), "_", "");
  if (key.starts_with("tex")) key.erase(0, 3);
  if (key.ends_with("map")) key.resize(key.size() - 3);
  return key;
}

/// A shader of Maya's or 3ds Max's own, which says more than the Phong that is saved beside it.
bool is_of_own_shader(const std::string& property) { return property.find('|') != std::string::npos; }

/// The numbers of such a shader, by their plain keys.
std::map<std::string, glm::dvec3> shader_values(const FbxObject& source) {
  std::map<std::string, glm::dvec3> values;
  for (const auto& [key, property] : source.properties) {
    const bool is_number = property->values.size() > first_fbx_value && !property->value(first_fbx_value).is_text;
    if (is_of_own_shader(key) && is_number && !lower_case(key).ends_with("map"))
      values[plain_key(key)] = source.vector(key);
  }
  return values;
}

std::optional<Role> role_of(const FbxScene& scene, const FbxObject& source, const std::string& property) {
  static const std::map<std::string, Role> roles{{"diffusecolor", Role::colour},
                                                 {"diffuse", Role::colour},
                                                 {"basecolor", Role::colour},
                                                 {"color", Role::colour},
                                                 {"transparentcolor", Role::opacity},
                                                 {"transparencyfactor", Role::opacity},
                                                 {"opacity", Role::opacity},
                                                 {"cutout", Role::opacity},
                                                 {"alpha", Role::opacity},
                                                 {"geometryopacity", Role::opacity},
                                                 {"normal", Role::normal},
                                                 {"norm", Role::normal},
                                                 {"bump", Role::bump},
                                                 {"normalcamera", Role::bump},
                                                 {"roughness", Role::roughness},
                                                 {"specularroughness", Role::roughness},
                                                 {"glossiness", Role::gloss},
                                                 {"metalness", Role::metal},
                                                 {"metallic", Role::metal},
                                                 {"basemetalness", Role::metal},
                                                 {"reflectionfactor", Role::metal},
                                                 {"ao", Role::occlusion},
                                                 {"ambientocclusion", Role::occlusion},
                                                 {"emissivecolor", Role::emission},
                                                 {"emissive", Role::emission},
                                                 {"emissioncolor", Role::emission},
                                                 {"emitcolor", Role::emission}};
  const std::string key = plain_key(property);
  if (key.starts_with("shininess"))
    return scene.is_from("maya") || scene.is_from("3ds max") ? Role::gloss : Role::roughness;
  if (key == "roughness" &&
      (source.number("3dsMax|Parameters|roughness_inv", 0) != 0 || source.number("3dsMax|main|useGlossiness", 2) == 1))
    return Role::gloss;
  if (property == "3dsMax|main|emissionMap") return Role::emission;
  const auto role = roles.find(key);
  return role == roles.end() ? std::nullopt : std::optional(role->second);
}

bool is_switched_off(const FbxObject& source, const std::string& property) {
  // Stingray's shader also carries the lighting of its own preview.
  if (property.starts_with("Maya|TEX_global_") || property == "Maya|TEX_brdf_lut") return true;
  if (property.starts_with("Maya|TEX_")) return source.number(replace_all(property, "TEX_", "use_"), 1) == 0;
  return source.number(property + "_on", 1) == 0;
}

std::array<double, 3> as_array(const glm::dvec3& colour) { return {colour.x, colour.y, colour.z}; }

void read_phong(const FbxScene& scene, const FbxObject& source, ClassicMaterial& material) {
  material.colour = as_array(source.vector("DiffuseColor", source.vector("Diffuse", glm::dvec3(1))) *
                             source.number("DiffuseFactor", 1));
  material.emission = as_array(source.vector("EmissiveColor"));
  material.emission_strength = source.number("EmissiveFactor", 1);
  const glm::dvec3 tint = source.vector("TransparentColor", glm::dvec3(1));
  const double clear = source.number("TransparencyFactor", 0) * (tint.x + tint.y + tint.z) / 3;
  const double opacity = source.properties.contains("Opacity") ? source.number("Opacity", 1) : 1 - clear;
  // Some exporters write a factor of 1 for a solid material, and then no `Opacity`.
  if (opacity > 0 || source.properties.contains("Opacity") || scene.is_from("blender")) {
    material.opacity = opacity;
  } else if (source.properties.contains("TransparentColor")) {
    material.has_doubtful_opacity = true;
  }
  const double shininess = source.number("ShininessExponent", source.number("Shininess", 0));
  if (scene.is_from("blender")) {
    material.roughness = 1 - std::sqrt(std::max(shininess, 0.0)) / 10;
    // Before 2.8 this was a mirror, and not metal.
    if (source.property("BumpFactor") != nullptr) material.metal = source.number("ReflectionFactor", 0);
    material.normal_strength = source.number("BumpFactor", 1);
  } else if (lower_case(source.record->text_of("ShadingModel")) != "lambert") {
    material.roughness = roughness_of_shininess(shininess);
  }
}

void read_own_shader(const FbxObject& source, ClassicMaterial& material) {
  const auto values = shader_values(source);
  const auto first_of = [&](std::initializer_list<const char*> keys, const glm::dvec3& usual) {
    for (const char* key : keys) {
      if (values.contains(key)) return values.at(key);
    }
    return usual;
  };
  const auto number = [&](std::initializer_list<const char*> keys, double usual) {
    return first_of(keys, glm::dvec3(usual)).x;
  };
  if (values.contains("basecolor"))
    material.colour = as_array(values.at("basecolor") * number({"base", "baseweight"}, 1));
  material.metal = number({"metalness", "metallic", "basemetalness"}, material.metal);
  material.roughness = number({"roughness", "specularroughness"}, 1 - number({"glossiness"}, 1 - material.roughness));
  if (number({"roughnessinv"}, 0) != 0) material.roughness = 1 - material.roughness;
  material.opacity = number({"opacity", "geometryopacity"}, material.opacity);
  material.is_two_sided = number({"doublesided"}, 0) != 0;
  if (const glm::dvec3 glow = first_of({"emissioncolor", "emitcolor", "emissive"}, glm::dvec3(-1)); glow.x >= 0) {
    material.emission = as_array(glow);
    material.emission_strength = number({"emission", "emissionweight", "emissiveintensity"}, 1) *
                                 number({"emissionluminance"}, white_nits) / white_nits;
  }
  for (const std::string layer :
       {"coat", "coating", "coatweight", "sheen", "fuzzweight", "subsurface", "subsurfaceweight", "scattering",
        "transmission", "transmissionweight", "transparency", "specularanisotropy", "thinfilmthickness"}) {
    if (number({layer.c_str()}, 0) != 0)
      material.losses.push_back(
          {"layers of a shader", layer + " of " + material.name, "Export such a material as glTF."});
  }
}

std::string file_of(const FbxObject& texture) {
  const std::string& relative = texture.record->text_of("RelativeFilename");
  std::string path = relative.empty() ? texture.record->text_of("FileName") : relative;
  return path.empty() ? texture.record->text_of("Filename") : path;
}

/// The textures with a file that feed one which may be a layered or procedural one.
void find_files(const FbxObject& texture, int depth, std::vector<const FbxObject*>& found) {
  constexpr int most_graph_depth = 4;
  constexpr size_t most_found = 2;
  if (texture.kind() == "Texture" && !file_of(texture).empty()) return found.push_back(&texture);
  for (const FbxLink& link : texture.children) {
    if (link.object->kind().ends_with("Texture") && depth < most_graph_depth && found.size() < most_found)
      find_files(*link.object, depth + 1, found);
  }
}

/// A text file cuts its base64 into pieces, anywhere, and may pad each.
std::string content_of(const FbxObject& video, bool is_binary) {
  std::string bytes;
  std::string digits;
  for (const FbxValue& piece : video.record->child("Content").values) {
    (is_binary ? bytes : digits) += piece.text;
    if (digits.ends_with('=')) bytes += from_base64(std::exchange(digits, ""));
  }
  return bytes + from_base64(digits);
}

MapPlacement placement_of(const FbxScene& scene, const FbxObject& texture, const Names& uv_set_names) {
  const auto in_record = [&](const char* name, double usual) {
    const FbxRecord& record = texture.record->child(name);
    return record.values.size() == 2 ? glm::dvec3(record.value(0).number, record.value(1).number, usual)
                                     : glm::dvec3(usual);
  };
  const auto own = [&](const char* key, const glm::dvec3& usual) {
    return texture.properties.contains(key) ? texture.vector(key) : usual;
  };
  const glm::dvec3 offset = own("Translation", in_record("ModelUVTranslation", 0));
  glm::dvec3 scale = own("Scaling", in_record("ModelUVScaling", 1));
  double rotation_rad = radians(texture.vector("Rotation").z);
  if (scene.is_from("blender")) {
    // It writes the inverse of its mapping's scale and turn, and the turn in radians.
    for (int axis = 0; axis < 2; ++axis) scale[axis] = scale[axis] != 0 ? 1 / scale[axis] : 1;
    rotation_rad = 0 - texture.vector("Rotation").z;
  }
  const auto set = std::find(uv_set_names.begin(), uv_set_names.end(), texture.text("UVSet"));
  return {.uv_set = set == uv_set_names.end() ? 0 : static_cast<int>(set - uv_set_names.begin()),
          .offset = {offset.x, offset.y},
          .scale = {scale.x, scale.y},
          .rotation_rad = rotation_rad,
          .clamps = {texture.number("WrapModeU", 0) != 0, texture.number("WrapModeV", 0) != 0}};
}

}  // namespace

int FbxMaterials::image_of(const FbxObject& texture) {
  const int number = image_number(model_, file_of(texture));
  Image& image = model_.images[number];
  const std::vector<const FbxObject*> own_videos = texture.children_of("Video");
  // Of several that share a file, only one holds its bytes.
  for (const FbxObject& video : scene_.objects()) {
    if (!image.bytes.empty()) break;
    if (video.kind() != "Video" || (!contains(own_videos, &video) && file_of(video) != image.path)) continue;
    image.bytes = content_of(video, scene_.is_binary());
  }
  return number;
}

void FbxMaterials::read_map(const FbxObject& source, const FbxLink& link, const Names& uv_set_names,
                            ClassicMaterial& material) {
  if (!link.object->kind().ends_with("Texture") || is_switched_off(source, link.property)) return;
  const std::string property = link.property.substr(link.property.rfind('|') + 1);
  std::vector<const FbxObject*> textures;
  find_files(*link.object, 0, textures);
  const auto role = role_of(scene_, source, link.property);
  if (!role || textures.empty()) return material.lose_map(property);
  const FbxObject& texture = *textures.front();
  if (textures.size() > 1 || (&texture != link.object && link.object->kind() == "Texture" && *role != Role::bump))
    material.losses.push_back(
        {"layered or procedural maps", property + " of " + material.name, "Bake each map into one image."});
  if (texture.number("UVSwap", 0) != 0 || texture.number("CurrentMappingType", 0) != 0)
    material.losses.push_back(
        {"projected maps", property + " of " + material.name, "Give the mesh UVs that do the same."});
  material.add_map(*role, {image_of(texture), placement_of(scene_, texture, uv_set_names)}, property);
}

ClassicMaterial FbxMaterials::read(const FbxObject& source, const Names& uv_set_names) {
  ClassicMaterial material{.name = source.name, .extras_json = source.extras_json()};
  read_phong(scene_, source, material);
  read_own_shader(source, material);
  for (const bool own_shader : {true, false}) {
    for (const FbxLink& link : source.children) {
      if (is_of_own_shader(link.property) == own_shader) read_map(source, link, uv_set_names, material);
    }
  }
  // A program leaves this at 0 until there is a colour to glow with.
  const bool is_open_pbr = shader_values(source).contains("emissionluminance");
  if (material.maps.contains(Role::emission) && material.emission_strength == 0 && !is_open_pbr)
    material.emission_strength = 1;
  return material;
}

int FbxMaterials::number_of(const FbxObject* material, const Names& uv_set_names) {
  const ClassicMaterial classic = material != nullptr
                                      ? read(*material, uv_set_names)
                                      : ClassicMaterial{.name = "DefaultMaterial", .colour = {0.8, 0.8, 0.8}};
  std::vector<int> uv_sets;
  for (const auto& entry : classic.maps) uv_sets.push_back(entry.second.placement.uv_set);
  const auto [entry, is_new] = numbers_.try_emplace({material, uv_sets});
  if (is_new) entry->second = add_classic_material(model_, classic);
  return entry->second;
}

}  // namespace bakewell
