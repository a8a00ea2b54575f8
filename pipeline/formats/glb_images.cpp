#include "formats/glb_images.h"

#include <fmt/format.h>
#include <cctype>
#include <vector>
#include "formats/glb_file.h"
#include "formats/gltf_materials.h"

namespace bakewell {
namespace {

/// Removes the items of a top-level list that `keep` refuses, and gives each item's new number or -1.
template <class Keep>
std::vector<int> filter_list(Json& document, const char* list, const Keep& keep) {
  std::vector<int> numbers;
  Json kept = Json::array();
  for (Json& item : document.value(list, Json::array())) {
    const bool stays = keep(item);
    numbers.push_back(stays ? static_cast<int>(kept.size()) : -1);
    if (stays) kept.push_back(std::move(item));
  }
  if (kept.empty()) {
    document.erase(list);
  } else {
    document[list] = std::move(kept);
  }
  return numbers;
}

}  // namespace

void set_image_data(GlbFile& file, Json& image, const ImageLink& link) {
  if (link.bytes.empty()) {
    image["uri"] = link.uri;
    return;
  }
  image.erase("uri");
  image["bufferView"] = file.add_view(link.bytes, GlbFile::Use::other);
  image["mimeType"] = link.bytes.starts_with("\xFF\xD8") ? "image/jpeg" : "image/png";
}

std::string relink_images(std::string_view glb, const std::map<std::string, ImageLink>& links) {
  size_t image_bytes = 0;
  for (const auto& entry : links) image_bytes += entry.second.bytes.size();
  GlbFile file(glb, image_bytes);
  std::vector<bool> is_see_through;
  const std::vector<int> images = filter_list(file.json, "images", [&](Json& image) {
    const ImageLink& link = links.at(image.at("uri"));
    if (link.uri.empty() && link.bytes.empty()) return false;
    set_image_data(file, image, link);
    is_see_through.push_back(link.is_see_through);
    return true;
  });
  const auto renumber = [](Json& index, const std::vector<int>& numbers) { return (index = numbers.at(index)) >= 0; };
  const std::vector<int> textures =
      filter_list(file.json, "textures", [&](Json& texture) { return renumber(texture["source"], images); });
  filter_list(file.json, "materials", [&](Json& material) {
    bool must_blend = false;
    bool has_lost_glow = false;
    filter_texture_slots(material, [&](const std::string& key, Json& slot) {
      if (!renumber(slot["index"], textures)) {
        has_lost_glow = has_lost_glow || key == "emissiveTexture";
        return false;
      }
      const Json& texture = file.json["textures"][slot["index"].get<size_t>()];
      if (key == "baseColorTexture") must_blend = is_see_through.at(texture["source"]);
      return true;
    });
    // Or all of it would glow.
    if (has_lost_glow) material.erase("emissiveFactor");
    if (must_blend && material.value("alphaMode", "") == "MASK") material["alphaMode"] = "BLEND";
    return true;
  });
  list_extensions_used(file.json);
  return std::move(file).bytes();
}

std::string uri_of(const std::string& path) {
  std::string uri;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("-._~/").find(letter) != std::string_view::npos);
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace bakewell
