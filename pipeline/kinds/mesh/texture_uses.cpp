#include "kinds/mesh/texture_uses.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_images.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/tidy.h"

namespace bakewell {
namespace {

TextureUsage usage_of_slot(const std::string& key, bool is_opaque) {
  if (key == "normalTexture" || key.ends_with("NormalTexture")) return TextureUsage::normal;
  if (!is_opaque && (key == "baseColorTexture" || key == "diffuseTexture")) return TextureUsage::colour;
  const bool holds_colour = key.ends_with("ColorTexture") ||
                            contains(Names{"emissiveTexture", "diffuseTexture", "specularGlossinessTexture"}, key);
  return holds_colour ? TextureUsage::colour_and_data : TextureUsage::data;
}

class TextureDetacher {
 public:
  TextureDetacher(Model& model, const Names& model_paths, const std::string& mesh_name, StepContext& step)
      : model_(model),
        textures_(std::exchange(model.textures, {})),
        images_(std::exchange(model.images, {})),
        model_paths_(model_paths),
        mesh_name_(mesh_name),
        step_(step) {}

  std::vector<TextureUse> detach() && {
    const std::vector<int> in_use = materials_in_use(model_);
    const Names names = material_names_of(model_);
    for (int number = 0; number < count_of(model_.materials); ++number) {
      Material& material = model_.materials[number];
      Json json = std::binary_search(in_use.begin(), in_use.end(), number) ? parse_json(material.json) : Json::object();
      const bool is_opaque = json.value("alphaMode", Json("OPAQUE")) == "OPAQUE";
      filter_texture_slots(json, [&](const std::string& key, Json& slot) {
        slot["index"] = add_texture(textures_.at(slot["index"]), usage_of_slot(key, is_opaque));
        TextureUse& use = uses_[model_.textures.back().image];
        const bool is_colour_map = key == "baseColorTexture" || key == "diffuseTexture";
        use.may_read_alpha |= is_colour_map ? !is_opaque : key != "emissiveTexture";
        Names& users = use.materials;
        if (users.empty() || users.back() != names[number]) users.push_back(names[number]);
        return true;
      });
      material = material_from_json(json);
    }
    return std::move(uses_);
  }

 private:
  PictureSource source_of(int image) {
    if (image < 0) return {};
    const Image& source = images_[image];
    if (source.bytes.empty()) return {source.path};
    const auto [entry, is_new] = blobs_.try_emplace(image);
    if (is_new) entry->second = step_.store(source.bytes);
    // Only formats that do not tell themselves need their extension, and without it equal images are one.
    const bool tells_its_format = source.bytes.starts_with("\x89PNG") || source.bytes.starts_with("\xFF\xD8");
    return {"image" + (tells_its_format ? "" : extension_of(source.path)), entry->second};
  }

  std::string name_of(int image) const { return image < 0 ? "" : file_name_of(images_[image].path); }

  std::string likely_uri(const TextureRecipe& recipe) {
    const PictureFacts facts = likely_facts(recipe.first);
    const bool has_only_files = recipe.first.is_file() && recipe.second.is_file();
    const std::string uri =
        has_only_files ? uri_from_mesh(mesh_name_, "textures/" + found_texture_name(settled(recipe, facts, {}), facts))
                       : "";
    return !uri.empty() && uris_.insert(uri).second ? uri : "#" + std::to_string(uses_.size());
  }

  int add_texture(const Texture& texture, TextureUsage usage) {
    const TextureRecipe recipe{source_of(texture.image), source_of(texture.second_image), texture.packing, usage};
    const auto [entry, is_new] = numbers_.try_emplace(recipe, count_of(uses_));
    if (is_new) {
      const int chief = texture.image >= 0 ? texture.image : texture.second_image;
      uses_.push_back(
          {likely_uri(recipe), recipe, model_paths_[chief], name_of(texture.image), name_of(texture.second_image)});
      model_.images.push_back(
          {.path = uses_.back().uri, .name = images_[chief].name, .extras_json = images_[chief].extras_json});
    }
    if (texture.second_is_misplaced) uses_[entry->second].second_is_misplaced = true;
    model_.textures.push_back({.image = entry->second,
                               .sampler_json = texture.sampler_json,
                               .name = texture.name,
                               .extras_json = texture.extras_json});
    return count_of(model_.textures) - 1;
  }

  Model& model_;
  std::vector<Texture> textures_;
  std::vector<Image> images_;
  const Names& model_paths_;
  const std::string& mesh_name_;
  StepContext& step_;
  std::vector<TextureUse> uses_;
  std::map<TextureRecipe, int> numbers_;
  std::map<int, Hash> blobs_;
  std::set<std::string> uris_;
};

}  // namespace

void place_images(Model& model, const std::string& model_path, Names& model_paths) {
  for (Image& image : model.images) {
    if (image.bytes.empty()) image.path = path_named_in(model_path, image.path);
    model_paths.push_back(model_path);
  }
}

std::vector<TextureUse> detach_textures(Model& model, const Names& model_paths, const std::string& mesh_name,
                                        StepContext& step) {
  return TextureDetacher(model, model_paths, mesh_name, step).detach();
}

std::string uri_from_mesh(const std::string& mesh_name, const std::string& output_path) {
  std::string uri;
  for (size_t depth = split(mesh_name, '/').size(); depth > 0; --depth) uri += "../";
  return uri + uri_of(output_path);
}

}  // namespace bakewell
