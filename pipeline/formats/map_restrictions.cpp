#include "formats/map_restrictions.h"

#include <algorithm>
#include <set>

#include "core/groups.h"

namespace bakewell {
namespace {

/// Of `w12`, `w12.2` or `w-12-1`.
std::string way_number_of(const std::string& id) { return id.substr(1, id.find_first_of("-.", 2) - 1); }

/// The modes that each value binds, such as `no_left_turn`.
std::map<std::string, Modes> restrictions_by_value(const MapTags& tags, const TagTable& table) {
  Names exempt = split(tags.word("except"), ';');
  for (std::string& word : exempt) word = trimmed(word);
  // As in `type=restriction:bus`.
  const Names type = split(tags.word("type"), ':');
  const std::string only_for = type.size() > 1 ? type[1] : "";
  std::map<std::string, Modes> by_value;
  for (const auto& [mode, keys] : table.access.tags) {
    const bool is_for_it = only_for.empty() || contains(keys, only_for);
    std::string value = is_for_it ? tags.word("restriction") : "";
    for (const std::string& key : keys) {
      if (contains(exempt, key)) value.clear();
      if (!tags.word("restriction:" + key).empty()) value = tags.word("restriction:" + key);
    }
    // No vehicle turns on red here.
    if (!value.empty() && !value.ends_with("_on_red")) by_value[value].add(mode);
  }
  return by_value;
}

class RestrictionReader {
 public:
  explicit RestrictionReader(NetworkRoads& roads) {
    for (NetworkRoads::Entry& road : roads.roads) {
      if (road.id.size() > 1) ways_.emplace(way_number_of(road.id), &road);
    }
    for (const NetworkRoads::LeftOut& line : roads.left_out) {
      if (line.id.size() > 1) left_out_.insert(way_number_of(line.id));
    }
  }

  /// Returns false if it concerns roads of the world, and cannot be kept. `wanted` has its kind and whom it binds.
  bool add(const MapTags& members, const std::optional<Vec2>& at, const TurnRestriction& wanted) {
    bool is_kept = true;
    for (const std::string& from : words_of(members.text("from"))) {
      Names ways{from};
      append(ways, words_of(members.text("via")));
      for (const std::string& to : words_of(members.text("to"))) {
        const bool matters = is_road(from) && (wanted.is_only_way || is_road(to));
        if (matters && !(at && add_along(ways, to, *at, wanted))) is_kept = false;
      }
    }
    return is_kept;
  }

 private:
  static Names words_of(const std::string& list) { return list.empty() ? Names{} : split(list, ';'); }

  bool is_road(const std::string& way) const { return ways_.contains(way) || left_out_.contains(way); }

  /// `ways` lead to the turn. An only way is the only one at each of their joints too.
  bool add_along(const Names& ways, const std::string& to, Vec2 at, TurnRestriction restriction) {
    NetworkRoads::Entry* last = piece_at(ways.back(), at);
    NetworkRoads::Entry* next = piece_at(to, at);
    if (last == nullptr || next == nullptr || !ways_.contains(ways.front())) return false;
    std::vector<NetworkRoads::Entry*> roads;
    for (size_t i = 0; i + 1 < ways.size(); ++i) {
      if (ways_.contains(ways[i])) roads.push_back(ways_.find(ways[i])->second);
    }
    append(roads, {last, next});
    for (NetworkRoads::Entry* road : roads) road->spec.law.is_named_by_restriction = true;
    for (size_t i = 0; i + 1 < roads.size(); ++i) {
      const bool is_last = i + 2 == roads.size();
      restriction.at = is_last ? at : joint_of(roads[i]->spec, roads[i + 1]->spec);
      restriction.to = roads[i + 1]->id;
      if (is_last || restriction.is_only_way) roads[i]->spec.law.restrictions.push_back(restriction);
      restriction.after.push_back(roads[i]->id);
    }
    return true;
  }

  static Vec2 joint_of(const RoadSpec& from, const RoadSpec& to) {
    const Vec2 start = from.points.front().at;
    const Vec2 end = from.points.back().at;
    return distance_to_line(to.points, start) < distance_to_line(to.points, end) ? start : end;
  }

  /// Null if no piece of that way has a node there.
  NetworkRoads::Entry* piece_at(const std::string& way, Vec2 at) const {
    for (auto [piece, end] = ways_.equal_range(way); piece != end; ++piece) {
      const std::vector<DrawnPoint>& points = piece->second->spec.points;
      if (std::any_of(points.begin(), points.end(), [&](const DrawnPoint& point) { return point.at == at; }))
        return piece->second;
    }
    return nullptr;
  }

  std::multimap<std::string, NetworkRoads::Entry*> ways_;
  std::set<std::string> left_out_;
};

}  // namespace

void add_turn_restrictions(const std::vector<GeoFeature>& features, const NetworkSource& network, const TagTable& table,
                           NetworkRoads& roads) {
  const auto is_restriction = [](const GeoFeature& feature) {
    return feature.shape == GeoFeature::Shape::other && feature.properties.contains("from");
  };
  if (std::none_of(features.begin(), features.end(), is_restriction)) return;
  RestrictionReader reader(roads);
  for (const GeoFeature& feature : features) {
    if (!is_restriction(feature)) continue;
    std::optional<Vec2> at;
    if (!feature.lines.empty()) at = network.units.convert(feature.lines[0].at(0)).at;
    if (at && network.world && !network.world->contains(*at)) continue;
    const MapTags tags(feature);
    for (const std::string& tag : read_tags(tags, table).unread) ++roads.unread_tags[tag];
    for (const auto& [value, binds] : restrictions_by_value(tags, table)) {
      const bool is_known = value.starts_with("no_") || value.starts_with("only_");
      if (!is_known || !reader.add(tags.own(), at, {.is_only_way = value.starts_with("only_"), .binds = binds}))
        ++roads.unread_tags[is_known ? "turn restriction that does not fit its roads" : "restriction=" + value];
    }
  }
}

}  // namespace bakewell
