#include "formats/network_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <set>
#include "core/hash.h"
#include "core/paths.h"
#include "core/text.h"

namespace bakewell {
namespace {

class Tags {
 public:
  explicit Tags(const GeoFeature& feature) : properties_(feature.properties) {}

  std::string text(const std::string& key) const { return properties_.contains(key) ? properties_.at(key) : ""; }
  std::string word(const std::string& key) const { return lower_case(trimmed(text(key))); }

  /// OpenStreetMap says yes in many words, such as `bridge=viaduct`, and no in few.
  bool is_set(const std::string& key) const {
    const std::string value = word(key);
    return !value.empty() && value != "no" && value != "false" && value != "0" && value != "f";
  }

  std::optional<double> number(const std::string& key, double least, double most) const {
    if (word(key).empty()) return std::nullopt;
    auto value = parse_number(text(key));
    if (!value || *value < least || *value > most)
      throw FormatError(fmt::format("its `{}` is '{}', not a number from {} to {}", key, text(key), least, most));
    return value;
  }

 private:
  const std::map<std::string, std::string>& properties_;
};

std::optional<double> speed_kph(const Tags& tags) {
  if (const auto mph = tags.number("speed_mph", 1, 300)) return *mph * kph_per_mph;
  if (const auto kph = tags.number("speed_kph", 1, 500)) return kph;
  // Words such as `walk` and `GB:nsl_single` leave the type's speed.
  const std::string limit = tags.word("maxspeed");
  const auto number = parse_number(limit.substr(0, limit.find_first_not_of("0123456789.")));
  if (!number || *number < 1 || *number > 500) return std::nullopt;
  return *number * (limit.find("mph") != std::string::npos ? kph_per_mph : 1);
}

std::string type_of(const Tags& tags, const NetworkSpec& network, const RoadStandards& standards) {
  std::string value = tags.text(network.type_from);
  if (standards.road_types.contains(tags.text("type")) && network.type_from != "type") return tags.text("type");
  if (network.types.contains(value)) return network.types.at(value);
  if (standards.road_types.contains(value) && (network.type_from == "type" || !network.types.contains("default")))
    return value;
  if (network.types.contains("default")) return network.types.at("default");
  throw FormatError(
      fmt::format("its `{}` is '{}', which the network's `types` does not list, and there is no `default`",
                  network.type_from, value));
}

/// Otherwise every road would be of the default type, without a word.
void check_type_property(const std::vector<GeoFeature>& features, const NetworkSpec& network,
                         const RoadStandards& standards) {
  std::set<std::string> keys;
  std::string likely_key;
  bool needs_it = false;
  for (const GeoFeature& feature : features) {
    if (feature.shape != GeoFeature::Shape::lines) continue;
    const Tags tags(feature);
    if (!tags.text(network.type_from).empty()) return;
    needs_it = needs_it || !standards.road_types.contains(tags.text("type"));
    for (const auto& [key, value] : feature.properties) {
      keys.insert(key);
      if (value != "default" && network.types.contains(value)) likely_key = key;
    }
  }
  // Lines with no `type` are in order, unless `types` was plainly written for another property.
  if (!needs_it || (network.type_from == "type" && likely_key.empty())) return;
  const std::string advice = likely_key.empty() ? "set it to one of " + listed(Names(keys.begin(), keys.end()), 12)
                                                : "say `type_from: " + likely_key + "`";
  throw FormatError(fmt::format("none of its lines has the property '{}', which `type_from` names; {}",
                                network.type_from, keys.empty() ? "remove that key" : advice));
}

RoadSpec read_road(const Tags& tags, const NetworkSpec& network, std::string type, std::vector<DrawnPoint> points) {
  if (tags.word("oneway") == "-1" || tags.word("oneway") == "reverse") std::reverse(points.begin(), points.end());
  RoadSpec road{std::move(type), std::move(points), network.shape};
  if (tags.word("shape") == "spline") road.shape = RoadShape::spline;
  if (tags.word("shape") == "polyline") road.shape = RoadShape::polyline;
  road.roundabout =
      tags.word("junction") == "roundabout" || tags.word("junction") == "circular" || tags.is_set("roundabout");
  road.one_way = road.roundabout || tags.is_set("one_way") ||
                 (tags.is_set("oneway") && tags.word("oneway") != "alternating" && tags.word("oneway") != "reversible");
  road.bridge = tags.is_set("bridge");
  road.closed = tags.is_set("closed") || (road.points.size() > 3 && road.points.front().at == road.points.back().at);
  road.speed_kph = speed_kph(tags);
  road.priority = tags.word("priority").find_first_of("0123456789") == std::string::npos
                      ? 0
                      : static_cast<int>(tags.number("priority", -1e6, 1e6).value_or(0));
  road.max_gradient_percent =
      tags.number(tags.is_set("max_gradient") ? "max_gradient" : "max_gradient.percent", 0.5, 100);
  return road;
}

std::string line_hash(const std::vector<DrawnPoint>& points) {
  // Of text, so that a road's name can never depend on how Bakewell lays out its memory.
  std::string text;
  for (const DrawnPoint& point : points) text += fmt::format("{:.3f},{:.3f};", point.at.x, point.at.y);
  return hash_bytes(text).hex().substr(0, 10);
}

std::string usable_id(std::string id) {
  for (char& letter : id) {
    if (static_cast<unsigned char>(letter) < ' ' ||
        std::string_view("\\:*?\"<>|").find(letter) != std::string_view::npos)
      letter = '_';
  }
  Names parts = split(id, '/');
  for (std::string& part : parts) {
    if (part.size() > 100) part = hash_bytes(part).hex().substr(0, 10);
    if (part.empty() || part.starts_with('.')) part.insert(0, "_");
    if (part.ends_with('.') || part.ends_with(' ')) part += '_';
    if (name_fault(part)) part.insert(0, "_");
  }
  return joined(parts, "/");
}

/// Features that share an id are told apart by their lines, so that their order in the file does not matter.
void tell_namesakes_apart(std::vector<NetworkRoads::Entry>& roads, std::vector<NetworkRoads::LeftOut>& left_out) {
  std::map<std::string, int> uses;
  for (const auto& road : roads) ++uses[lower_case(road.id)];
  for (auto& road : roads) road.id += uses[lower_case(road.id)] > 1 ? "-" + line_hash(road.spec.points) : "";
  uses.clear();
  std::erase_if(roads, [&](const NetworkRoads::Entry& road) {
    if (++uses[lower_case(road.id)] == 1) return false;
    left_out.push_back({road.id + "-again", road.spec.points.front().at, "the file holds the same line twice"});
    return true;
  });
}

}  // namespace

NetworkRoads roads_of_features(const std::vector<GeoFeature>& features, const NetworkSpec& network,
                               const RoadStandards& standards) {
  if (look_like_degrees(features)) {
    throw FormatError(
        "its coordinates look like degrees of longitude and latitude, not the landscape's metres; reproject them, as "
        "with ogr2ogr -t_srs");
  }
  check_type_property(features, network, standards);
  NetworkRoads result;
  bool has_lines = false;
  for (const GeoFeature& feature : features) {
    if (feature.shape != GeoFeature::Shape::lines) continue;
    const Tags tags(feature);
    for (size_t part = 0; part < feature.lines.size(); ++part) {
      std::vector<DrawnPoint> points;
      for (const DrawnPoint& point : feature.lines[part])
        points.push_back(network.units.convert({point.at, network.pin_heights ? point.z : std::nullopt}));
      if (points.empty()) continue;
      has_lines = true;
      const std::string id =
          feature.id.empty() ? line_hash(points)
                             : usable_id(feature.id) + (feature.lines.size() > 1 ? "-" + std::to_string(part + 1) : "");
      const Vec2 at = points[points.size() / 2].at;
      try {
        const std::string type = type_of(tags, network, standards);
        if (type == "skip") continue;
        if (tags.is_set("tunnel") && tags.word("tunnel") != "building_passage") {
          result.left_out.push_back({id, at, "it is a tunnel, which a heightmap cannot hold"});
        } else {
          result.roads.push_back({id, read_road(tags, network, type, std::move(points))});
        }
      } catch (const FormatError& error) {
        result.left_out.push_back({id, at, error.what(), "Correct that property, or the network's `types`."});
      }
    }
  }
  if (!has_lines && !features.empty()) throw FormatError("it holds no LineString, so no roads");
  tell_namesakes_apart(result.roads, result.left_out);
  return result;
}

}  // namespace bakewell
