#include "formats/map_restrictions.h"

#include <algorithm>

#include "core/groups.h"

namespace bakewell {
namespace {

/// Of `w12`, `w12.2` or `w-12-1`.
std::string way_number_of(const std::string& id) { return id.substr(1, id.find_first_of("-.", 2) - 1); }

/// The modes that each value binds, such as `no_left_turn`.
std::map<std::string, Modes> restrictions_by_value(const MapTags& tags, const TagTable& table) {
  Names exempt = split(tags.word("except"), ';');
  for (std::string& word : exempt) word = trimmed(word);
  std::map<std::string, Modes> by_value;
  for (const auto& [mode, keys] : table.access.tags) {
    std::string value = tags.word("restriction");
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
  }

  /// Returns false if it concerns roads that are built, and cannot be kept.
  bool add(const MapTags& members, const std::optional<Vec2>& at, bool is_only_way, Modes binds) {
    const Names via = words_of(members.text("via"));
    bool is_kept = true;
    for (const std::string& from : words_of(members.text("from"))) {
      if (!ways_.contains(from)) continue;
      Names roads{ways_.find(from)->second->id};
      for (const std::string& way : via) {
        if (ways_.contains(way)) roads.push_back(ways_.find(way)->second->id);
      }
      NetworkRoads::Entry* last = at ? piece_at(via.empty() ? from : via.back(), *at) : nullptr;
      roads.pop_back();
      for (const std::string& to : words_of(members.text("to"))) {
        const NetworkRoads::Entry* next = at ? piece_at(to, *at) : nullptr;
        if (last != nullptr && next != nullptr) {
          last->spec.law.restrictions.push_back({*at, next->id, is_only_way, binds, roads});
        } else if (is_only_way || ways_.contains(to)) {
          is_kept = false;
        }
      }
    }
    return is_kept;
  }

 private:
  static Names words_of(const std::string& list) { return list.empty() ? Names{} : split(list, ';'); }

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
      if (!is_known || !reader.add(tags.own(), at, value.starts_with("only_"), binds))
        ++roads.unread_tags[is_known ? "turn restriction that does not fit its roads" : "restriction=" + value];
    }
  }
}

}  // namespace bakewell
