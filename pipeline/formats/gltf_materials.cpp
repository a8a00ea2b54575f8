#include "formats/gltf_materials.h"

#include <algorithm>
#include <map>
#include <optional>

#include <cmath>
#include "core/groups.h"
#include "core/json.h"

namespace bakewell {
namespace {

// Where a blended map is clearer than this, it counts as not there.
constexpr double blend_cutoff = 0.1;

std::array<Wrap, 2> wraps_of(const Texture& texture) {
  if (texture.sampler_json.empty()) return {};
  const Json sampler = parse_json(texture.sampler_json);
  const auto wrap_of = [&](const char* key) {
    constexpr int gl_clamp_to_edge = 33071;
    constexpr int gl_mirrored_repeat = 33648;
    const int mode = sampler.value(key, 0);
    if (mode == gl_clamp_to_edge) return Wrap::clamp;
    return mode == gl_mirrored_repeat ? Wrap::mirror : Wrap::repeat;
  };
  return {wrap_of("wrapS"), wrap_of("wrapT")};
}

SurfaceMaterial surface_of(const Model& model, const Json& material) {
  const auto part = [](const Json& object, const char* pointer) {
    return object.value(Json::json_pointer(pointer), Json::object());
  };
  const Json slot = part(material, "/pbrMetallicRoughness/baseColorTexture");
  const Json transform = part(slot, "/extensions/KHR_texture_transform");
  const auto offset = transform.value("offset", std::array{0.0, 0.0});
  const auto scale = transform.value("scale", std::array{1.0, 1.0});
  const double cosine = std::cos(transform.value("rotation", 0.0));
  const double sine = std::sin(transform.value("rotation", 0.0));
  SurfaceMaterial surface{
      .image = slot.contains("index") ? model.textures.at(slot["index"]).image : -1,
      .uv_set = transform.value("texCoord", slot.value("texCoord", size_t{0})),
      .uv_transform = {cosine * scale[0], sine * scale[1], offset[0], -sine * scale[0], cosine * scale[1], offset[1]}};
  surface.colour = part(material, "/pbrMetallicRoughness").value("baseColorFactor", surface.colour);
  const std::string mode = material.value("alphaMode", "");
  if (mode == "MASK") surface.cutoff = material.value("alphaCutoff", 0.5) / std::max(surface.colour[3], 1e-3);
  if (mode == "BLEND" && surface.image >= 0) surface.cutoff = blend_cutoff;
  const double transmission = part(material, "/extensions/KHR_materials_transmission").value("transmissionFactor", 0.0);
  if (mode == "BLEND") surface.opacity = surface.colour[3];
  if (transmission > 0.5) surface.opacity = 1 - transmission;
  if (slot.contains("index")) surface.wraps = wraps_of(model.textures.at(slot["index"]));
  surface.is_double_sided = material.value("doubleSided", false);
  return surface;
}

std::optional<int> tangent_uv_set_of(const Json& material) {
  const auto has = [&](const std::string& pointer) { return material.contains(Json::json_pointer(pointer)); };
  const std::string coat_map = "/extensions/KHR_materials_clearcoat/clearcoatNormalTexture";
  const std::string anisotropy = "/extensions/KHR_materials_anisotropy";
  if (has("/normalTexture") || (!has(coat_map) && !has(anisotropy))) return std::nullopt;
  const std::string map = has(coat_map) ? coat_map : anisotropy + "/anisotropyTexture";
  for (const std::string& pointer : {map + "/extensions/KHR_texture_transform/texCoord", map + "/texCoord"}) {
    if (has(pointer)) return material.at(Json::json_pointer(pointer)).get<int>();
  }
  return 0;
}

}  // namespace

std::vector<SurfaceMaterial> surfaces_of(const Model& model) {
  std::vector<SurfaceMaterial> surfaces;
  for (const Material& material : model.materials) {
    try {
      SurfaceMaterial& surface = surfaces.emplace_back(surface_of(model, parse_json(material.json)));
      surface.has_other_maps = material.textures.size() > (surface.image >= 0 ? 1U : 0U);
    } catch (const Json::exception&) {
      // A material is passed on unchecked, so one with a wrong type in it is measured as a plain one.
      surfaces.emplace_back();
    }
  }
  return surfaces;
}

Names material_names_of(const Model& model) {
  Names names;
  for (const Material& material : model.materials) {
    const Json name = parse_json(material.json).value("name", Json());
    names.push_back(name.is_string() ? name.get<std::string>() : "");
  }
  return names;
}

void filter_texture_slots(Json& material, const std::function<bool(const std::string& key, Json& slot)>& keep) {
  if (!material.is_object()) return;
  for (auto item = material.begin(); item != material.end();) {
    const bool is_slot = item.key().ends_with("Texture") && item->is_object() && item->contains("index");
    if (!is_slot && item.key() != "extras") filter_texture_slots(*item, keep);
    item = is_slot && !keep(item.key(), *item) ? material.erase(item) : std::next(item);
  }
}

Material material_from_json(Json material) {
  std::vector<int> textures;
  filter_texture_slots(material, [&](const std::string& /*key*/, const Json& slot) {
    textures.push_back(slot["index"]);
    return true;
  });
  return {.json = compact_json(material), .textures = textures, .tangent_uv_set = tangent_uv_set_of(material)};
}

namespace {

std::string name_of_material(const Material& material) { return parse_json(material.json).value("name", ""); }

/// `shared` has the numbers of those of the model's materials that are to be shared, by their names.
void copy_materials(Model& model, Model& other, std::optional<std::map<std::string, int>> shared) {
  std::vector<int> numbers;
  for (const Material& material : other.materials) {
    const int next = count_of(model.materials);
    const std::string name = name_of_material(material);
    numbers.push_back(shared && !name.empty() ? shared->try_emplace(name, next).first->second : next);
    if (numbers.back() != next) continue;
    Json json = parse_json(material.json);
    filter_texture_slots(json, [&](const std::string& /*key*/, Json& slot) {
      slot["index"] = slot["index"].get<int>() + count_of(model.textures);
      return true;
    });
    model.materials.emplace_back(material_from_json(json)).losses = material.losses;
  }
  for (Texture texture : other.textures) {
    for (int* image : {&texture.image, &texture.second_image}) *image += *image < 0 ? 0 : count_of(model.images);
    model.textures.push_back(std::move(texture));
  }
  append(model.images, other.images);
  append(model.notes.required_extensions, other.notes.required_extensions);
  const bool has_other_variants = other.notes.variants_json != model.notes.variants_json;
  for (Part& part : other.parts) {
    part.material = part.material < 0 ? -1 : numbers[part.material];
    for (VariantMaterial& variant : part.variant_materials) variant.material = numbers[variant.material];
    if (!has_other_variants || part.variant_materials.empty()) continue;
    part.variant_materials.clear();
    model.losses.push_back(
        {"the material variants of a lower level", "", "Give every level's file the same variants."});
  }
}

}  // namespace

void adopt_materials(Model& model, Model& other) {
  std::map<std::string, int> by_name;
  for (int number = 0; number < count_of(model.materials); ++number)
    by_name.try_emplace(name_of_material(model.materials[number]), number);
  copy_materials(model, other, std::move(by_name));
}

void append_materials(Model& model, Model& other) { copy_materials(model, other, std::nullopt); }

}  // namespace bakewell
