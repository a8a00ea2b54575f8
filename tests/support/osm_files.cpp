#include "tests/support/osm_files.h"
#include <fmt/format.h>
#include <libdeflate.h>
#include "core/json.h"
#include "core/text.h"

namespace bakewell {
namespace {

const char* word_for(OsmType type) { return std::array{"node", "way", "relation"}.at(static_cast<size_t>(type)); }

std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

std::string zigzag(int64_t value) { return varint(value < 0 ? -2 * value - 1 : 2 * value); }
std::string number_field(uint64_t field, uint64_t value) { return varint(8 * field) + varint(value); }
std::string bytes_field(uint64_t field, const std::string& bytes) {
  return varint(8 * field + 2) + varint(bytes.size()) + bytes;
}

/// Of one element. A node is a dense one.
std::string primitive_block(const OsmElement& element) {
  std::string strings = bytes_field(1, "");
  uint64_t string_count = 1;
  const auto index_of = [&](const std::string& text) {
    strings += bytes_field(1, text);
    return varint(string_count++);
  };
  std::string keys;
  std::string values;
  for (const auto& [key, value] : element.tags) {
    keys += index_of(key);
    (element.type == OsmType::node ? keys : values) += index_of(value);
  }
  const std::string info =
      number_field(1, element.revision.version) + number_field(6, uint64_t{!element.revision.is_deleted});
  std::string item = number_field(1, element.id) + bytes_field(2, keys) + bytes_field(3, values) + bytes_field(4, info);
  std::string ids;
  std::string roles;
  std::string types;
  int64_t last = 0;
  for (const OsmWayNode& node : element.nodes) ids += zigzag(node.id - std::exchange(last, node.id));
  for (const OsmMember& member : element.members) {
    ids += zigzag(member.id - std::exchange(last, member.id));
    roles += index_of(member.role);
    types += varint(static_cast<uint64_t>(member.type));
  }
  if (element.type == OsmType::way) item += bytes_field(8, ids);
  if (element.type == OsmType::relation) item += bytes_field(8, roles) + bytes_field(9, ids) + bytes_field(10, types);
  if (element.type == OsmType::node) {
    const OsmPlace place = element.place.value_or(OsmPlace{});
    item = bytes_field(1, zigzag(element.id)) + bytes_field(5, info) + bytes_field(8, zigzag(place.latitude)) +
           bytes_field(9, zigzag(place.longitude)) + bytes_field(10, keys + varint(0));
  }
  return bytes_field(1, strings) + bytes_field(2, bytes_field(2 + static_cast<uint64_t>(element.type), item));
}

std::string file_block(const std::string& type, const std::string& block) {
  libdeflate_compressor* deflater = libdeflate_alloc_compressor(1);
  std::string packed(block.size() + 64, '\0');
  packed.resize(libdeflate_zlib_compress(deflater, block.data(), block.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(deflater);
  const std::string blob = number_field(2, block.size()) + bytes_field(3, packed);
  const std::string header = bytes_field(1, type) + number_field(3, blob.size());
  return std::string(3, '\0') + static_cast<char>(header.size()) + header + blob;
}

}  // namespace

std::string osm_xml_of(const std::vector<OsmElement>& elements) {
  const auto place_of = [](const std::optional<OsmPlace>& place) {
    return place ? fmt::format(" lon='{:.7f}' lat='{:.7f}'", place->degrees().x, place->degrees().y) : "";
  };
  std::string text = "<?xml version='1.0'?>\n<osm version='0.6'>\n";
  for (const OsmElement& element : elements) {
    text += fmt::format("<{} id='{}' version='{}' visible='{}'{}>", word_for(element.type), element.id,
                        element.revision.version, !element.revision.is_deleted, place_of(element.place));
    for (const OsmWayNode& node : element.nodes) text += fmt::format("<nd ref='{}'{}/>", node.id, place_of(node.place));
    for (const auto& [type, id, role] : element.members)
      text += fmt::format("<member type='{}' ref='{}' role='{}'/>", word_for(type), id, role);
    for (const auto& [key, value] : element.tags) text += fmt::format("<tag k='{}' v='{}'/>", key, value);
    text += fmt::format("</{}>\n", word_for(element.type));
  }
  return text + "</osm>\n";
}

std::string osm_pbf_of(const std::vector<OsmElement>& elements) {
  std::string file = file_block("OSMHeader", bytes_field(4, "OsmSchema-V0.6"));
  for (const OsmElement& element : elements) file += file_block("OSMData", primitive_block(element));
  return file;
}

std::string overpass_json_of(const std::vector<OsmElement>& elements) {
  Json list = Json::array();
  for (const OsmElement& element : elements) {
    Json item{{"type", word_for(element.type)},
              {"id", element.id},
              {"version", element.revision.version},
              {"visible", !element.revision.is_deleted},
              {"tags", element.tags}};
    if (element.place) item.update({{"lon", element.place->degrees().x}, {"lat", element.place->degrees().y}});
    for (const OsmWayNode& node : element.nodes) item["nodes"].push_back(node.id);
    for (const auto& [type, id, role] : element.members)
      item["members"].push_back({{"type", word_for(type)}, {"ref", id}, {"role", role}});
    list.push_back(item);
  }
  return compact_json({{"elements", list}});
}

OsmMap osm_map_in(const std::string& bytes, const Box& area_deg) {
  const auto open = [&]() -> ReadBytes {
    return [rest = std::string_view(bytes)](size_t count) mutable {
      std::string piece(rest.substr(0, count));
      rest.remove_prefix(piece.size());
      return piece;
    };
  };
  return read_osm_map({open}, area_deg);
}

}  // namespace bakewell
