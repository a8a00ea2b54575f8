#include "formats/osm/features.h"

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"

namespace bakewell {
namespace {

GeoFeature feature_of(const OsmElement& element, GeoFeature::Shape shape) {
  GeoFeature feature{.shape = shape, .properties = {{"osm_id", std::to_string(element.id)}}};
  for (const auto& [key, value] : element.tags) feature.properties["tags." + key] = value;
  return feature;
}

GeoFeature line_of(const OsmElement& way) {
  GeoFeature feature = feature_of(way, GeoFeature::Shape::lines);
  feature.lacks_nodes = way.nodes.empty();
  for (size_t i = 0; i < way.nodes.size(); ++i) {
    const std::optional<OsmPlace>& place = way.nodes[i].place;
    feature.lacks_nodes = feature.lacks_nodes || !place;
    if (!place) continue;
    const bool follows_a_gap = i > 0 && !way.nodes[i - 1].place;
    const bool leads_to_a_gap = i + 1 < way.nodes.size() && !way.nodes[i + 1].place;
    if (i == 0 || follows_a_gap) feature.lines.emplace_back();
    feature.lines.back().push_back({place->degrees()});
    if (follows_a_gap || leads_to_a_gap) feature.loose_ends.push_back({place->degrees()});
  }
  std::erase_if(feature.lines, [](const auto& line) { return line.size() < 2; });
  return feature;
}

/// The node of a way that is `wanted`, or else at which it meets another.
std::optional<OsmPlace> place_on(const OsmElement& way, std::optional<int64_t> wanted, const OsmElement* other) {
  for (const OsmWayNode& node : way.nodes) {
    const bool ends_other = other != nullptr && !other->nodes.empty() &&
                            (other->nodes.front().place == node.place || other->nodes.back().place == node.place);
    if (wanted ? node.id == *wanted : ends_other) return node.place;
  }
  return std::nullopt;
}

GeoFeature restriction_of(const OsmElement& relation, const std::map<int64_t, const OsmElement*>& ways) {
  GeoFeature feature = feature_of(relation, GeoFeature::Shape::other);
  std::map<std::string, Names> numbers{{"from", {}}, {"via", {}}, {"to", {}}};
  std::map<std::string, const OsmElement*> last_way;
  std::optional<int64_t> via_node;
  for (const OsmMember& member : relation.members) {
    if (member.type == OsmType::node && member.role == "via") via_node = member.id;
    if (member.type != OsmType::way || !numbers.contains(member.role)) continue;
    numbers[member.role].push_back(std::to_string(member.id));
    last_way[member.role] = ways.contains(member.id) ? ways.at(member.id) : nullptr;
  }
  for (const auto& [role, list] : numbers) feature.properties[role] = joined(list, ";");
  const OsmElement* before = last_way[numbers["via"].empty() ? "from" : "via"];
  if (const auto place = before != nullptr ? place_on(*before, via_node, last_way["to"]) : std::nullopt)
    feature.lines = {{{place->degrees()}}};
  return feature;
}

}  // namespace

std::vector<GeoFeature> restrictions_of_osm(const OsmMap& map) {
  std::map<int64_t, const OsmElement*> ways;
  for (const OsmElement& way : map.ways) ways[way.id] = &way;
  std::vector<GeoFeature> features;
  for (const OsmElement& relation : map.relations) {
    const auto type = relation.tags.find("type");
    if (type != relation.tags.end() && type->second.starts_with("restriction"))
      features.push_back(restriction_of(relation, ways));
  }
  return features;
}

std::vector<GeoFeature> points_of_osm(const OsmMap& map) {
  const auto says_something = [](const auto& tag) { return tag.first != "created_by" && tag.first != "source"; };
  std::vector<GeoFeature> features;
  for (const OsmElement& node : map.nodes) {
    if (!node.place || std::none_of(node.tags.begin(), node.tags.end(), says_something)) continue;
    features.emplace_back(feature_of(node, GeoFeature::Shape::points)).lines = {{{node.place->degrees()}}};
  }
  return features;
}

std::vector<GeoFeature> lines_of_osm(const OsmMap& map) {
  std::vector<GeoFeature> features;
  for (const OsmElement& way : map.ways) {
    if (!way.tags.empty()) features.push_back(line_of(way));
  }
  if (map.ways.empty() || map.has_ways_elsewhere) return features;
  if (features.empty()) throw FormatError("its ways have no tags; ask Overpass for `out body`, and not `out skel`");
  if (std::all_of(features.begin(), features.end(), [](const GeoFeature& line) { return line.is_nowhere(); }))
    throw FormatError("it has none of its ways' nodes; ask Overpass for `out geom`, or put `(._;>;);` before `out`");
  return features;
}

}  // namespace bakewell
