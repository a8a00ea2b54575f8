#include "formats/classic_material.h"

#include <algorithm>
#include <cmath>
#include "core/geometry.h"
#include "core/json.h"
#include "core/paths.h"
#include "formats/gltf_materials.h"

namespace bakewell {
namespace {

using Role = ClassicMaterial::Role;

double as_share(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

std::string sampler_json(const MapPlacement& placement) {
  constexpr int clamp_to_edge = 33071;
  Json sampler = Json::object();
  if (placement.clamps[0]) sampler["wrapS"] = clamp_to_edge;
  if (placement.clamps[1]) sampler["wrapT"] = clamp_to_edge;
  return sampler.empty() ? "" : compact_json(sampler);
}

/// The same placement with V downward, as KHR_texture_transform has it.
Json texture_transform(const MapPlacement& placement) {
  const std::array offset{placement.offset[0] - placement.scale[1] * std::sin(placement.rotation_rad),
                          1 - placement.offset[1] - placement.scale[1] * std::cos(placement.rotation_rad)};
  Json transform = Json::object();
  if (offset != std::array{0.0, 0.0}) transform["offset"] = offset;
  if (placement.rotation_rad != 0) transform["rotation"] = placement.rotation_rad;
  if (placement.scale != std::array{1.0, 1.0}) transform["scale"] = placement.scale;
  return transform;
}

class MaterialConverter {
 public:
  MaterialConverter(Model& model, const ClassicMaterial& source) : model_(model), source_(source) {}

  Json convert() {
    Json material{{"name", source_.name}, {"pbrMetallicRoughness", surface()}};
    if (const ClassicMap* map = find(has(Role::normal) ? Role::normal : Role::bump)) {
      material["normalTexture"] = slot(map, nullptr, has(Role::normal) ? Packing::whole : Packing::bump);
      if (source_.normal_strength != 1) material["normalTexture"]["scale"] = source_.normal_strength;
    }
    if (has(Role::occlusion)) material["occlusionTexture"] = slot(find(Role::occlusion));
    add_emission(material);
    if (source_.opacity < 1 || has(Role::opacity)) material["alphaMode"] = has(Role::opacity) ? "MASK" : "BLEND";
    if (source_.is_two_sided) material["doubleSided"] = true;
    if (!source_.extras_json.empty()) material["extras"] = parse_json(source_.extras_json);
    return material;
  }

 private:
  bool has(Role role) const { return source_.maps.contains(role); }
  const ClassicMap* find(Role role) const { return has(role) ? &source_.maps.at(role) : nullptr; }

  /// One of the maps may be null.
  Json slot(const ClassicMap* first, const ClassicMap* second = nullptr, Packing packing = Packing::whole) {
    const MapPlacement& placement = (first != nullptr ? first : second)->placement;
    model_.textures.push_back({.image = first != nullptr ? first->image : -1,
                               .sampler_json = sampler_json(placement),
                               .packing = packing,
                               .second_image = second != nullptr ? second->image : -1,
                               .second_is_misplaced = second != nullptr && second->placement != placement});
    Json result{{"index", model_.textures.size() - 1}};
    if (placement.uv_set > 0) result["texCoord"] = placement.uv_set;
    if (const Json transform = texture_transform(placement); !transform.empty())
      result["extensions"]["KHR_texture_transform"] = transform;
    return result;
  }

  Json surface() {
    // A map replaces its value here, where in glTF it multiplies it.
    const auto factor = [&](Role role, double value) { return has(role) ? 1 : as_share(value); };
    Json result{{"metallicFactor", factor(Role::metal, source_.metal)},
                {"roughnessFactor", has(Role::gloss) ? 1 : factor(Role::roughness, source_.roughness)}};
    for (const double value : source_.colour) result["baseColorFactor"].push_back(factor(Role::colour, value));
    result["baseColorFactor"].push_back(factor(Role::opacity, source_.opacity));
    if (has(Role::opacity)) {
      result["baseColorTexture"] = slot(find(Role::colour), find(Role::opacity), Packing::colour_and_opacity);
    } else if (has(Role::colour)) {
      result["baseColorTexture"] = slot(find(Role::colour));
    }
    const bool is_gloss = has(Role::gloss) && !has(Role::roughness);
    const ClassicMap* roughness = find(is_gloss ? Role::gloss : Role::roughness);
    if (roughness != nullptr || has(Role::metal)) {
      result["metallicRoughnessTexture"] =
          slot(roughness, find(Role::metal), is_gloss ? Packing::gloss_and_metal : Packing::roughness_and_metal);
    }
    return result;
  }

  void add_emission(Json& material) {
    std::array colour = has(Role::emission) ? std::array{1.0, 1.0, 1.0} : source_.emission;
    for (double& value : colour) value *= source_.emission_strength;
    const double brightest = *std::max_element(colour.begin(), colour.end());
    if (has(Role::emission)) material["emissiveTexture"] = slot(find(Role::emission));
    if (!(brightest > 0)) return;
    for (const double value : colour) material["emissiveFactor"].push_back(as_share(value / std::max(brightest, 1.0)));
    if (brightest > 1) material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = brightest;
  }

  Model& model_;
  const ClassicMaterial& source_;
};

}  // namespace

void ClassicMaterial::lose_map(const std::string& property) {
  losses.push_back({"maps", property + " of " + name,
                    "Use maps of colour, opacity, normals, roughness, metal, occlusion and emission, or export glTF."});
}

void ClassicMaterial::add_map(Role role, const ClassicMap& map, const std::string& property) {
  if (maps.try_emplace(role, map).first->second.image != map.image) lose_map(property);
}

double roughness_of_shininess(double exponent) { return std::pow(2 / (std::max(exponent, 0.0) + 2), 0.25); }

int image_number(Model& model, const std::string& path) {
  const auto known =
      std::find_if(model.images.begin(), model.images.end(), [&](const Image& image) { return image.path == path; });
  if (known != model.images.end()) return static_cast<int>(known - model.images.begin());
  model.images.push_back({.path = path, .name = without_extension(file_name_of(normal_path(path)))});
  return count_of(model.images) - 1;
}

int add_classic_material(Model& model, const ClassicMaterial& material) {
  ClassicMaterial source = material;
  if (const auto normal = source.maps.find(Role::normal); normal != source.maps.end()) {
    const auto bump = source.maps.find(Role::bump);
    if (bump != source.maps.end() && bump->second.image != normal->second.image) source.lose_map("bump");
  }
  if (source.has_doubtful_opacity && source.opacity == 1 && !source.maps.contains(Role::opacity))
    source.losses.push_back({"a full transparency, which some programs write for solid materials", source.name,
                             "If the material is meant to be clear, give it an opacity just over 0, or export glTF."});
  model.materials.emplace_back(material_from_json(MaterialConverter(model, source).convert())).losses = source.losses;
  return count_of(model.materials) - 1;
}

}  // namespace bakewell
