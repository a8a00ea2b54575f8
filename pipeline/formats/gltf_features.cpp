#include "formats/gltf_features.h"

#include <map>
#include "core/groups.h"
#include "core/json.h"
#include "core/text.h"

namespace bakewell {
namespace {

/// For each place, the keys that are kept or that need no keeping. A list's items have the list's own place.
/// The value of a key that is no place here is not looked into.
const std::map<std::string, Names>& known_keys() {
  static const std::map<std::string, Names> keys = [] {
    const std::map<std::string, const char*> table{
        {"",
         "accessors animations asset buffers bufferViews cameras extensionsRequired extensionsUsed extras images "
         "materials meshes nodes samplers scene scenes skins textures KHR_lights_punctual KHR_materials_variants"},
        {"/accessors", "bufferView byteOffset componentType count max min name normalized sparse type"},
        {"/animations", "channels extras name samplers"},
        {"/animations/channels", "sampler target"},
        {"/animations/channels/target", "node path"},
        {"/animations/samplers", "input interpolation output"},
        {"/asset", "copyright extras generator minVersion version"},
        {"/buffers", "byteLength name uri EXT_meshopt_compression KHR_meshopt_compression"},
        {"/bufferViews",
         "buffer byteLength byteOffset byteStride name target EXT_meshopt_compression KHR_meshopt_compression"},
        {"/cameras", "extras name orthographic perspective type"},
        {"/images", "bufferView extras mimeType name uri"},
        {"/KHR_lights_punctual", "lights"},
        {"/KHR_lights_punctual/lights", "color extras intensity name range spot type"},
        {"/KHR_materials_variants", "variants"},
        {"/meshes", "extras name primitives weights"},
        {"/meshes/primitives",
         "attributes extras indices material mode targets KHR_draco_mesh_compression KHR_materials_variants"},
        {"/nodes",
         "camera children extras matrix mesh name rotation scale skin translation weights "
         "EXT_mesh_gpu_instancing KHR_lights_punctual KHR_node_visibility MSFT_lod"},
        {"/nodes/EXT_mesh_gpu_instancing", "attributes"},
        {"/nodes/EXT_mesh_gpu_instancing/attributes", "ROTATION SCALE TRANSLATION"},
        {"/samplers", "extras magFilter minFilter name wrapS wrapT"},
        {"/scenes", "extras name nodes"},
        {"/skins", "extras inverseBindMatrices joints name skeleton"},
        // Each of these extensions is the same picture in another format.
        {"/textures",
         "extras name sampler source EXT_texture_avif EXT_texture_webp KHR_texture_basisu MSFT_texture_dds"}};
    std::map<std::string, Names> lists;
    for (const auto& [place, words] : table) lists[place] = split(words, ' ');
    return lists;
  }();
  return keys;
}

bool is_kept_in_materials(const std::string& extension) {
  return extension.starts_with("KHR_materials_") || extension == "KHR_texture_transform";
}

Loss loss_of_extension(const std::string& name) { return {"the glTF extension " + name, "", bake_or_remove}; }

void strip_extensions(Json& value, Names& stripped) {
  if (!value.is_object()) return;
  if (value.contains("extensions")) {
    Json kept = Json::object();
    for (const auto& extension : value["extensions"].items()) {
      if (is_kept_in_materials(extension.key())) {
        kept[extension.key()] = extension.value();
      } else {
        stripped.push_back(extension.key());
      }
    }
    value["extensions"] = kept;
    if (kept.empty()) value.erase("extensions");
  }
  for (const auto& item : value.items()) {
    if (item.key() != "extras") strip_extensions(item.value(), stripped);
  }
}

class KeyWalker {
 public:
  explicit KeyWalker(const std::function<void(UnknownKey)>& report) : report_(report) {}

  void walk(const Json& value, const std::string& place, const UnknownKey& owner) const {
    const auto known = known_keys().find(place);
    if (known == known_keys().end()) return;
    if (value.is_array()) return walk_list(value, place, owner);
    if (!value.is_object()) return;
    for (const auto& item : value.items()) {
      if (item.key() == "extensions" && item.value().is_object()) {
        for (const auto& extension : item.value().items())
          walk_key(extension.key(), extension.value(), place, owner, loss_of_extension(extension.key()));
      } else if (!item.value().empty()) {
        const std::string holder = place.empty() ? "the file" : "its " + place.substr(place.rfind('/') + 1);
        walk_key(item.key(), item.value(), place, owner,
                 {"the glTF key `" + item.key() + "` of " + holder, "", bake_or_remove});
      }
    }
  }

 private:
  void walk_list(const Json& list, const std::string& place, UnknownKey owner) const {
    const bool is_top_level = place.rfind('/') == 0;
    for (size_t item = 0; item < list.size(); ++item) {
      if (is_top_level) owner = {place.substr(1), item};
      walk(list[item], place, owner);
    }
  }

  void walk_key(const std::string& key, const Json& value, const std::string& place, UnknownKey owner,
                Loss loss) const {
    if (contains(known_keys().at(place), key)) return walk(value, place + "/" + key, owner);
    owner.loss = std::move(loss);
    report_(std::move(owner));
  }

  const std::function<void(UnknownKey)>& report_;
};

}  // namespace

void find_unknown_keys(const Json& document, const std::function<void(UnknownKey)>& report) {
  KeyWalker(report).walk(document, "", {});
  // A material is passed on whole, but for some extensions.
  Json materials = document.value("materials", Json::array());
  for (size_t item = 0; item < materials.size(); ++item) {
    Names stripped;
    strip_extensions(materials.at(item), stripped);
    for (const std::string& name : stripped) report({"materials", item, loss_of_extension(name + " on materials")});
  }
}

void strip_unknown_extensions(Json& material) {
  Names stripped;
  strip_extensions(material, stripped);
}

}  // namespace bakewell
