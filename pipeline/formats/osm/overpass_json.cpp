#include <fmt/format.h>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/json.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/osm/elements.h"

namespace bakewell {
namespace {

/// The JSON library would cast a float unchecked.
int64_t whole_number_of(const Json& value) {
  if (!value.is_number_integer()) throw FormatError(compact_json(value).substr(0, 40) + " is not a whole number");
  return value.get<int64_t>();
}

std::optional<OsmPlace> place_in(const Json& object) {
  if (!object.contains("lon")) return std::nullopt;
  return OsmPlace::at(object.at("lon").get<double>(), object.at("lat").get<double>());
}

const Json& items_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? object.at(key) : none;
}

OsmElement element_in(const Json& object, OsmType type) {
  OsmElement element{.type = type, .id = whole_number_of(object.at("id")), .place = place_in(object)};
  if (object.contains("version"))
    element.revision.version = static_cast<uint32_t>(whole_number_of(object.at("version")));
  element.revision.is_deleted = !object.value("visible", true);
  for (const auto& tag : items_at(object, "tags").items())
    element.tags.emplace(tag.key(), tag.value().get<std::string>());
  for (const Json& node : items_at(object, "nodes")) element.nodes.push_back({whole_number_of(node)});
  const Json& geometry = items_at(object, "geometry");
  element.nodes.resize(std::max(element.nodes.size(), geometry.size()));
  for (size_t i = 0; i < geometry.size(); ++i) element.nodes[i].place = place_in(geometry.at(i));
  for (const Json& member : items_at(object, "members")) {
    if (const auto member_type = osm_type_named(member.value("type", "")))
      element.members.push_back({*member_type, whole_number_of(member.at("ref")), member.value("role", "")});
  }
  return element;
}

}  // namespace

void read_overpass_json(const ReadBytes& read, const OsmPass& pass) {
  constexpr size_t piece_bytes = size_t{1} << 20U;
  constexpr size_t most_values = 5 * most_points;
  std::string text;
  for (std::string piece = read(piece_bytes); !piece.empty(); piece = read(piece_bytes)) {
    text += piece;
    if (text.size() > most_point_file_bytes)
      throw FormatError("it is JSON of over " + size_text(most_point_file_bytes) + ", which is the limit; ask for XML");
  }
  text = decode_document(text);
  check_json_size(text, most_values);
  try {
    const Json root = parse_json(text);
    check_overpass_remark(root.value("remark", ""));
    for (const Json& object : root.at("elements")) {
      const auto type = osm_type_named(object.value("type", ""));
      if (!type || !pass.wants(*type)) continue;
      OsmElement element = element_in(object, *type);
      pass.visit(element);
    }
  } catch (const Json::exception& error) {
    throw FormatError("it is not Overpass's JSON: " + json_error_text(error));
  }
}

}  // namespace bakewell
