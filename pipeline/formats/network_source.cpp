#include "formats/network_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <bit>
#include <memory_resource>
#include <set>
#include <unordered_map>
#include "core/hash.h"
#include "core/paths.h"
#include "core/text.h"
#include "formats/law_tags.h"
#include "formats/map_crossings.h"
#include "formats/map_footways.h"
#include "formats/map_nodes.h"
#include "formats/map_restrictions.h"
#include "formats/map_slips.h"
#include "formats/section_tags.h"
#include "geometry/clip_line.h"

namespace bakewell {
namespace {

/// The type that the preset gives to a line with a `railway` and no `highway`. Empty if it gives none.
std::string railway_type_of(const MapTags& tags, const NetworkSource& network, const TagTable& table) {
  const std::string kind = tags.word("railway");
  if (kind.empty() || !network.has_osm_preset || network.leaves_railways || !tags.word("highway").empty()) return "";
  for (const std::string& value : {kind + "_" + tags.word("service"), kind}) {
    for (const auto* types : {&network.types, &table.railways}) {
      if (types->contains(value)) return types->at(value) == "skip" ? "" : types->at(value);
    }
  }
  return "";
}

/// Whether the feature or the manifest gives it a type in so many words.
bool has_own_type(const MapTags& tags, const NetworkSource& network, const Names& road_types) {
  return contains(road_types, tags.own().text("type")) || network.types.contains(tags.text(network.type_from));
}

/// The tag that makes it none, or else nothing.
std::optional<std::string> why_no_road(const MapTags& tags, const TagReading& reading, const NetworkSource& network,
                                       const Names& road_types, const TagTable& table) {
  const bool is_meant = has_own_type(tags, network, road_types) || !railway_type_of(tags, network, table).empty();
  const auto& meanings = reading.meanings;
  // A class may be listed for its lines, and still have areas.
  if (reading.says(TagMeaning::no_road) &&
      !(is_meant && meanings.at(TagMeaning::no_road).starts_with(network.type_from + "=")))
    return meanings.at(TagMeaning::no_road);
  if (is_meant || !tags.word("highway").empty()) return std::nullopt;
  if (reading.says(TagMeaning::other_thing)) return split(meanings.at(TagMeaning::other_thing), '=').front();
  return network.has_osm_preset ? std::optional<std::string>("with no `highway`") : std::nullopt;
}

/// Empty for a class that the preset does not know.
std::string type_of(const MapTags& tags, const NetworkSource& network, const Names& road_types, const TagTable& table) {
  std::string value = tags.text(network.type_from);
  if (contains(road_types, tags.own().text("type")) && network.type_from != "type") return tags.text("type");
  if (network.types.contains(value)) return network.types.at(value);
  if (std::string railway = railway_type_of(tags, network, table); !railway.empty()) return railway;
  if (network.has_osm_preset) {
    const std::string subclass = tags.word("highway") + "_" + tags.word("service");
    // Mappers tag busways as driveways too.
    const bool is_public = !tags.text("name").empty() || tags.is_set("bus") || tags.is_set("psv");
    if (!is_public && table.classes.contains(subclass)) return table.classes.at(subclass);
    if (table.classes.contains(tags.word("highway"))) return table.classes.at(tags.word("highway"));
    return network.types.contains("default") ? network.types.at("default") : "";
  }
  if (contains(road_types, value) && (network.type_from == "type" || !network.types.contains("default"))) return value;
  if (network.types.contains("default")) return network.types.at("default");
  throw FormatError(
      fmt::format("its `{}` is '{}', which the network's `types` does not list, and there is no `default`",
                  network.type_from, value));
}

/// Otherwise every road would be of the default type, without a word.
void check_type_property(const std::vector<GeoFeature>& features, const NetworkSource& network,
                         const Names& road_types) {
  std::set<std::string> keys;
  std::string likely_key;
  bool needs_it = false;
  for (const GeoFeature& feature : features) {
    if (feature.shape != GeoFeature::Shape::lines) continue;
    const MapTags tags(feature);
    if (!tags.text(network.type_from).empty() || (network.has_osm_preset && !tags.text("railway").empty())) return;
    needs_it = needs_it || !contains(road_types, tags.own().text("type"));
    for (const auto& [key, value] : tags.all()) {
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

std::string street_of(const MapTags& tags) {
  for (const std::string& name : {tags.own().text("street"), tags.text("name"), tags.text("ref")}) {
    if (!trimmed(name).empty()) return std::string(trimmed(name));
  }
  return "";
}

RoadSpec read_road(const MapTags& tags, TagReading& reading, const NetworkSource& network, const TagTable& table,
                   std::string type, std::vector<DrawnPoint> points) {
  using enum TagMeaning;
  const MapTags own = tags.own();
  if (reading.says(reverse)) std::reverse(points.begin(), points.end());
  RoadSpec road{std::move(type), std::move(points), network.shape};
  if (own.word("shape") == "spline") road.shape = RoadShape::spline;
  if (own.word("shape") == "polyline") road.shape = RoadShape::polyline;
  // What a tag says outright overrides what another implies.
  road.roundabout = own.is_set("roundabout") || (reading.says(roundabout) && !reading.says(two_way));
  road.one_way = road.roundabout || own.is_set("one_way") || reading.says(one_way) || reading.says(reverse) ||
                 (reading.says(implies_one_way) && !reading.says(two_way) && own.word("one_way").empty());
  // OpenStreetMap's ways are two-way unless a tag says or implies otherwise.
  road.two_way = !road.one_way && (network.has_osm_preset || reading.says(two_way) || !own.word("one_way").empty());
  road.bridge = reading.says(bridge);
  road.tunnel = reading.says(tunnel) && !road.bridge;
  road.layer = read_layer_tag(tags, reading.unknown);
  // Geofabrik's files have 0 wherever the map has no layer.
  if (tags.is_geofabrik() && road.layer == 0) road.layer.reset();
  road.section = read_section_tags(tags, table, road.one_way, reading);
  road.street = street_of(tags);
  road.is_mapped = network.has_osm_preset || !tags.word("highway").empty() || !tags.word("railway").empty();
  // Not every export of the map can be told from a file that was made for Bakewell.
  const bool says_closed = own.is_set("closed") && !network.has_osm_preset;
  road.closed = says_closed || (road.points.size() > 3 && road.points.front().at == road.points.back().at);
  read_law_tags(tags, table, reading, road);
  road.priority = own.word("priority").find_first_of("0123456789") == std::string::npos
                      ? 0
                      : static_cast<int>(own.number("priority", -1e6, 1e6).value_or(0));
  road.max_gradient_percent =
      own.number(own.is_set("max_gradient") ? "max_gradient" : "max_gradient.percent", 0.5, 100);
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
  std::unordered_map<std::string, int> uses(roads.size());
  for (const auto& road : roads) ++uses[lower_case(road.id)];
  if (uses.size() == roads.size()) return;
  for (auto& road : roads) road.id += uses[lower_case(road.id)] > 1 ? "-" + line_hash(road.spec.points) : "";
  uses.clear();
  std::erase_if(roads, [&](const NetworkRoads::Entry& road) {
    if (++uses[lower_case(road.id)] == 1) return false;
    left_out.push_back({road.id + "-again", road.spec.points.front().at, "the file holds the same line twice", "",
                        road.spec.street, road.line_in_file});
    return true;
  });
}

/// OpenStreetMap's ways meet where they share a node, and in any of its forms a node has one place.
void note_shared_nodes(std::vector<NetworkRoads::Entry>& roads) {
  // Adding 0 turns -0 into 0.
  const auto hash = [](Vec2 at) {
    return std::bit_cast<uint64_t>(at.x + 0.0) * 31 + std::bit_cast<uint64_t>(at.y + 0.0);
  };
  size_t point_count = 0;
  for (const auto& road : roads) point_count += road.spec.points.size();
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<Vec2, int, decltype(hash)> uses(point_count, &arena);
  std::vector<const int*> counts;
  counts.reserve(point_count);
  for (const auto& road : roads) {
    for (const DrawnPoint& point : road.spec.points) counts.push_back(&++uses[point.at]);
  }
  auto count = counts.begin();
  for (auto& road : roads) {
    std::vector<Vec2>& nodes = road.spec.shared_nodes.emplace();
    for (const DrawnPoint& point : road.spec.points) {
      if (**count++ > 1) nodes.push_back(point.at);
    }
  }
}

/// Empty if it has none.
std::string id_of_feature(const GeoFeature& feature, const MapTags& tags, const NetworkSource& network) {
  if (!feature.id.empty() && !network.has_osm_preset) return usable_id(feature.id);
  for (const std::string& id : {tags.text("osm_id"), tags.text("@id"), feature.id}) {
    const std::string number = id.starts_with("way/") ? id.substr(4) : id;
    if (id.empty()) continue;
    return number.find_first_not_of("-0123456789") == std::string::npos ? usable_id("w" + number) : usable_id(id);
  }
  return "";
}

class FeatureReader {
 public:
  FeatureReader(const NetworkSource& network, const Names& road_types, const TagTable& table, const OuterWidth& outer_m)
      : network_(network), road_types_(road_types), table_(table), outer_m_(outer_m) {}

  void read(const GeoFeature& feature) {
    const MapTags tags(feature);
    TagReading reading = read_tags(tags, table_);
    if (network_.has_osm_preset && (feature.id.starts_with("relation/") || tags.word("type") == "route")) {
      ++result.no_roads["relation"];
      return;
    }
    if (const auto cause = why_no_road(tags, reading, network_, road_types_, table_)) {
      if (!network_.leaves_railways || *cause != "railway") ++result.no_roads[*cause];
      return;
    }
    const std::string own_id = id_of_feature(feature, tags, network_);
    if (feature.lacks_nodes) note_gaps(own_id, feature, tags);
    bool is_built = false;
    for (size_t part = 0; part < feature.lines.size(); ++part) {
      std::vector<DrawnPoint> points;
      for (const DrawnPoint& point : feature.lines[part])
        points.push_back(network_.units.convert({point.at, network_.pin_heights ? point.z : std::nullopt}));
      if (points.empty()) continue;
      const std::string id = own_id.empty() ? line_hash(points)
                                            : own_id + (feature.lines.size() > 1 ? "-" + std::to_string(part + 1) : "");
      int number = 0;
      for (std::vector<DrawnPoint>& piece : pieces_in_world(points, tags)) {
        const std::string ending = ++number == 1 ? "" : "." + std::to_string(number);
        is_built |= read_line(id + ending, std::move(piece), feature.line_in_file, tags, reading);
      }
      if (number == 0) note_if_along_edge(id, points, feature.line_in_file, tags);
    }
    if (!is_built) return;
    for (const std::string& tag : reading.unknown) ++result.unknown_tags[tag];
    for (const std::string& tag : reading.unread) ++result.unread_tags[tag];
    note_namesake_tags(tags);
  }

  NetworkRoads result;

 private:
  bool is_meant_for_road(const MapTags& tags) const {
    try {
      return !contains(Names{"", "skip"}, type_of(tags, network_, road_types_, table_));
    } catch (const FormatError&) {
      // It is of no known type.
      return true;
    }
  }

  /// For a line of which the world's edge has left nothing.
  void note_if_along_edge(const std::string& id, const std::vector<DrawnPoint>& points, int line_in_file,
                          const MapTags& tags) {
    constexpr double least_missed_m = 50;
    const auto inside = clip_line(points, network_.world.value(), least_missed_m);
    if (inside.empty() || drawn_length_m(inside.front()) < least_missed_m || !is_meant_for_road(tags)) return;
    const std::string cause = fmt::format(
        "it runs along the world's edge, and needs to lie {:.0f} m inside that to have ground under its whole width",
        std::ceil(margin_of_m(points, tags)));
    const Vec2 at = inside.front()[inside.front().size() / 2].at;
    result.left_out.push_back({id, at, cause, "", street_of(tags), line_in_file});
  }

  void note_gaps(const std::string& id, const GeoFeature& feature, const MapTags& tags) {
    if (!is_meant_for_road(tags)) return;
    MapGaps& gaps = result.gaps;
    if (feature.is_nowhere()) return gaps.unplaced.push_back(id);
    for (const DrawnPoint& end : feature.loose_ends) {
      const Vec2 at = network_.units.convert(end).at;
      if (network_.world && !network_.world->contains(at)) continue;
      if (gaps.cut.empty()) gaps.at = at;
      return gaps.cut.push_back(id);
    }
  }

  void note_namesake_tags(const MapTags& tags) {
    const MapTags own = tags.own();
    for (const std::string key :
         {"closed", "footways", "max_gradient", "one_way", "roundabout", "shape", "speed_kph", "speed_mph"}) {
      const bool is_read = own.is_set(key) && (key != "closed" || !network_.has_osm_preset);
      if (tags.is_set(key) && !is_read) ++result.namesake_tags[key + "=" + tags.text(key)];
    }
  }

  /// So that the whole width of a road, and of a junction on it, has ground under it.
  double margin_of_m(const std::vector<DrawnPoint>& points, const MapTags& tags) const {
    constexpr double least_margin_m = 10;
    constexpr double beyond_outline_m = 3;
    constexpr double most_margin_m = 2 * most_width_m;
    const auto is_far_inside = [&](const DrawnPoint& point) {
      return network_.world->grown(-most_margin_m).contains(point.at);
    };
    if (!outer_m_ || std::all_of(points.begin(), points.end(), is_far_inside)) return least_margin_m;
    try {
      const std::string type = type_of(tags, network_, road_types_, table_);
      if (!contains(road_types_, type)) return least_margin_m;
      TagReading reading = read_tags(tags, table_);
      return std::max(least_margin_m,
                      outer_m_(read_road(tags, reading, network_, table_, type, points)) + beyond_outline_m);
    } catch (const FormatError&) {
      // Each piece is then left out with that cause.
      return least_margin_m;
    }
  }

  std::vector<std::vector<DrawnPoint>> pieces_in_world(const std::vector<DrawnPoint>& points,
                                                       const MapTags& tags) const {
    constexpr double least_piece_m = 10;
    if (!network_.world) return {points};
    return clip_line(points, network_.world->grown(-margin_of_m(points, tags)), least_piece_m);
  }

  void add_road(NetworkRoads::Entry road, const MapTags& tags, const TagReading& reading) {
    road.is_reversed = reading.says(TagMeaning::reverse);
    road.is_railway = !tags.word("railway").empty() && tags.word("highway").empty();
    road.is_service_road = tags.word("highway") == "service" && !tags.is_set("bus") && !tags.is_set("psv");
    road.may_be_in_town = network_.has_osm_preset && contains(table_.town.classes, tags.word("highway"));
    road.spec.section.is_in_town |= road.may_be_in_town && has_town_speed(road.spec, reading, table_.town);
    result.roads.push_back(std::move(road));
  }

  /// Returns whether its tags counted for anything.
  bool read_line(const std::string& id, std::vector<DrawnPoint> points, int line_in_file, const MapTags& tags,
                 TagReading& reading) {
    const Vec2 at = points[points.size() / 2].at;
    const auto leave_out = [&](const std::string& cause, const std::string& remedy) {
      result.left_out.push_back({id, at, cause, remedy, street_of(tags), line_in_file});
    };
    try {
      const std::string type = type_of(tags, network_, road_types_, table_);
      const std::string class_tag = "highway=" + tags.text("highway");
      if (type.empty()) ++result.unknown_tags[class_tag];
      if (type == "skip" && network_.has_osm_preset && !has_own_type(tags, network_, road_types_))
        ++result.no_roads[class_tag];
      if (type.empty() || type == "skip") return false;
      if (reading.says(TagMeaning::tunnel) && !network_.has_osm_preset) {
        leave_out("it is a tunnel, which a network builds only under `preset: osm`", "");
      } else {
        add_road({id, read_road(tags, reading, network_, table_, type, std::move(points)), line_in_file}, tags,
                 reading);
      }
    } catch (const FormatError& error) {
      leave_out(error.what(), "Correct that property, or the network's `types`.");
    }
    return true;
  }

  const NetworkSource& network_;
  const Names& road_types_;
  const TagTable& table_;
  const OuterWidth& outer_m_;
};

bool is_line(const GeoFeature& feature) {
  const auto is_drawn = [](const std::vector<DrawnPoint>& line) { return !line.empty(); };
  return feature.shape == GeoFeature::Shape::lines &&
         (feature.lacks_nodes || std::any_of(feature.lines.begin(), feature.lines.end(), is_drawn));
}

void add_roads(NetworkRoads& all, NetworkRoads more) {
  std::move(more.roads.begin(), more.roads.end(), std::back_inserter(all.roads));
  append(all.left_out, more.left_out);
  for (const auto counts : {&NetworkRoads::unknown_tags, &NetworkRoads::no_roads, &NetworkRoads::namesake_tags,
                            &NetworkRoads::unread_tags}) {
    for (const auto& [tag, count] : more.*counts) (all.*counts)[tag] += count;
  }
  if (all.gaps.cut.empty()) all.gaps.at = more.gaps.at;
  append(all.gaps.cut, more.gaps.cut);
  append(all.gaps.unplaced, more.gaps.unplaced);
}

NetworkRoads read_lines(const std::vector<GeoFeature>& features, const NetworkSource& network, const Names& road_types,
                        const TagTable& table, const ForEach& for_each, const OuterWidth& outer_m) {
  constexpr size_t batch_size = 128;
  std::vector<NetworkRoads> batches((features.size() + batch_size - 1) / batch_size);
  for_each(batches.size(), [&](size_t batch) {
    FeatureReader reader(network, road_types, table, outer_m);
    for (size_t i = batch * batch_size; i < std::min(features.size(), (batch + 1) * batch_size); ++i) {
      if (is_line(features[i])) reader.read(features[i]);
    }
    batches[batch] = std::move(reader.result);
  });
  NetworkRoads all;
  all.roads.reserve(features.size());
  for (NetworkRoads& batch : batches) add_roads(all, std::move(batch));
  return all;
}

}  // namespace

NetworkRoads roads_of_features(const std::vector<GeoFeature>& features, const NetworkSource& network,
                               const Names& road_types, const TagTable& table, const ForEach& for_each,
                               const OuterWidth& outer_m) {
  if (look_like_degrees(features)) {
    throw FormatError(
        "its coordinates look like degrees of longitude and latitude, not the landscape's metres; give the project a "
        "`world`");
  }
  check_type_property(features, network, road_types);
  if (!features.empty() && std::none_of(features.begin(), features.end(), is_line))
    throw FormatError("it holds no LineString, so no roads");
  NetworkRoads result = read_lines(features, network, road_types, table, for_each, outer_m);
  tell_namesakes_apart(result.roads, result.left_out);
  if (!network.has_osm_preset) return result;
  absorb_stubs(result, network.least_length_m);
  // They fill different fields.
  for_each(2, [&](size_t job) {
    if (job == 0) return note_shared_nodes(result.roads);
    add_mapped_crossings(features, network.units, table, result.roads);
    add_town_footways(features, network.units, table, result.roads);
    add_mapped_nodes(features, network, table, result);
    add_turn_restrictions(features, network, table, result);
  });
  for (auto& road : result.roads) drop_spikes(road.spec.points);
  return result;
}

}  // namespace bakewell
