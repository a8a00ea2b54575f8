#include "formats/gltf_materials.h"

#include <algorithm>

#include "core/groups.h"
#include "core/json.h"

namespace bakewell {

void filter_texture_slots(Json& material, const std::function<bool(Json& slot)>& keep) {
  if (!material.is_object()) return;
  for (auto item = material.begin(); item != material.end();) {
    const bool is_slot = item.key().ends_with("Texture") && item->is_object() && item->contains("index");
    if (!is_slot) filter_texture_slots(*item, keep);
    item = is_slot && !keep(*item) ? material.erase(item) : std::next(item);
  }
}

Material material_from_json(Json material) {
  std::vector<int> textures;
  filter_texture_slots(material, [&](const Json& slot) {
    textures.push_back(slot["index"]);
    return true;
  });
  return {compact_json(material), textures};
}

void adopt_materials(Model& model, Model& other) {
  const auto name_of = [](const Material& material) { return parse_json(material.json).value("name", ""); };
  std::vector<int> numbers;
  for (const Material& material : other.materials) {
    const std::string name = name_of(material);
    const auto same = std::find_if(model.materials.begin(), model.materials.end(),
                                   [&](const Material& own) { return !name.empty() && name_of(own) == name; });
    numbers.push_back(static_cast<int>(same - model.materials.begin()));
    if (same != model.materials.end()) continue;
    Json json = parse_json(material.json);
    filter_texture_slots(json, [&](Json& slot) {
      slot["index"] = slot["index"].get<int>() + count_of(model.textures);
      return true;
    });
    model.materials.push_back(material_from_json(json));
  }
  for (const Texture& texture : other.textures)
    model.textures.push_back({texture.image + count_of(model.images), texture.sampler_json});
  append(model.images, other.images);
  for (Part& part : other.parts) part.material = part.material < 0 ? -1 : numbers[part.material];
}

}  // namespace bakewell
