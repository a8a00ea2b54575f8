#include "formats/glb_file.h"

#include <cstdint>
#include <functional>
#include <set>
#include "core/serial.h"

namespace bakewell {
namespace {

constexpr size_t glb_header_bytes = 12;
constexpr size_t chunk_header_bytes = 8;

constexpr size_t most_keys_of_a_document = 20;

/// An ordered object copies all that it holds each time that it grows.
Json object_with_room(size_t keys) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(keys);
  return object;
}

void find_extensions(const Json& value, std::set<std::string>& names) {
  if (!value.is_structured()) return;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_object() && item.key() == "extras") continue;
    if (value.is_object() && item.key() == "extensions") {
      for (const auto& extension : item->items()) names.insert(extension.key());
    }
    find_extensions(*item, names);
  }
}

}  // namespace

GlbFile::GlbFile(size_t room) {
  // With room to put the JSON in front, so that the file is never copied.
  binary_.reserve(room + room / 16 + 4096);
  json = object_with_room(most_keys_of_a_document);
}

GlbFile::GlbFile(std::string_view file, size_t more_room) : GlbFile(file.size() + more_room) {
  const auto text_bytes = from_bytes<uint32_t>(file.substr(glb_header_bytes, 4));
  file.remove_prefix(glb_header_bytes + chunk_header_bytes);
  json = parse_json(file.substr(0, text_bytes));
  if (file.size() > text_bytes) binary_.append(file.substr(text_bytes + chunk_header_bytes));
}

size_t GlbFile::add(const char* list, Json item) {
  json[list].push_back(std::move(item));
  return json[list].size() - 1;
}

size_t GlbFile::add_once(const char* list, Json item) {
  const auto [entry, is_new] = items_.try_emplace({list, compact_json(item)});
  if (is_new) entry->second = add(list, std::move(item));
  return entry->second;
}

size_t GlbFile::add_view(std::string_view bytes, Use use) {
  Json item = object_with_room(4);
  item["buffer"] = 0;
  item["byteOffset"] = binary_.size();
  item["byteLength"] = bytes.size();
  if (use != Use::other) item["target"] = static_cast<int>(use);
  binary_.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
  return add("bufferViews", std::move(item));
}

size_t GlbFile::add_accessor(const Json& accessor, std::string_view bytes, Use use, bool shares) {
  const auto on_view = [&](const Json& view) {
    Json item = object_with_room(accessor.size() + 1);
    item["bufferView"] = view;
    item.update(accessor);
    return item;
  };
  if (!shares) return add("accessors", on_view(add_view(bytes, use)));
  const size_t hash = std::hash<std::string_view>{}(bytes);
  for (auto [entry, end] = accessors_by_hash_.equal_range(hash); entry != end; ++entry) {
    const Json& known = json["accessors"][entry->second];
    const Json& view = json["bufferViews"][known["bufferView"].get<size_t>()];
    const std::string_view held = std::string_view(binary_).substr(view["byteOffset"], view["byteLength"]);
    const bool has_same_use = view.value("target", 0) == static_cast<int>(use);
    if (has_same_use && held == bytes && known == on_view(known["bufferView"])) return entry->second;
  }
  return accessors_by_hash_.emplace(hash, add("accessors", on_view(add_view(bytes, use))))->second;
}

std::string GlbFile::bytes() && {
  if (!binary_.empty()) json["buffers"] = Json::array({{{"byteLength", binary_.size()}}});
  std::string text = compact_json(json);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto size_of = [](size_t bytes) { return to_bytes(static_cast<uint32_t>(bytes)); };
  std::string chunks = size_of(text.size()) + "JSON" + text;
  if (!binary_.empty()) chunks.append(size_of(binary_.size())).append("BIN\0", 4);
  const size_t file_bytes = glb_header_bytes + chunks.size() + binary_.size();
  return std::move(binary_.insert(0, "glTF" + size_of(2) + size_of(file_bytes) + chunks));
}

void list_extensions_used(Json& document) {
  std::set<std::string> names;
  find_extensions(document, names);
  document.erase("extensionsUsed");
  if (!names.empty()) document["extensionsUsed"] = names;
  auto required = document.value("extensionsRequired", std::set<std::string>{});
  std::erase_if(required, [&](const std::string& name) { return !names.contains(name); });
  document.erase("extensionsRequired");
  if (!required.empty()) document["extensionsRequired"] = required;
}

}  // namespace bakewell
