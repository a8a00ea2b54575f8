#include "formats/map_footways.h"

#include <algorithm>
#include <map>

#include "core/box_index.h"

namespace bakewell {
namespace {

// From a centreline to the footway of an avenue.
constexpr double sidewalk_reach_m = 15;
constexpr double sidewalk_probe_m = 10;
constexpr double parallel_cosine = 0.9;
// Of a road's length.
constexpr double least_share_beside = 0.5;

/// The footways that a map has as lines of their own.
class Sidewalks {
 public:
  Sidewalks(const std::vector<GeoFeature>& features, const PointUnits& units, const TagTable& table) {
    const auto names_footway = [](const auto& tag) {
      return tag.first.ends_with("footway") || tag.first.ends_with("_tags");
    };
    for (const GeoFeature& feature : features) {
      if (feature.shape != GeoFeature::Shape::lines ||
          std::none_of(feature.properties.begin(), feature.properties.end(), names_footway) ||
          !read_tags(MapTags(feature), table).says(TagMeaning::sidewalk))
        continue;
      for (const auto& line : feature.lines) {
        for (size_t i = 1; i < line.size(); ++i) add(units.convert(line[i - 1]).at, units.convert(line[i]).at);
      }
    }
  }

  bool run_beside(const std::vector<DrawnPoint>& road) const {
    if (chords_.empty()) return false;
    double beside_m = 0;
    for (size_t i = 1; i < road.size(); ++i) {
      const Vec2 from = road[i - 1].at;
      const Vec2 to = road[i].at;
      const int probes = ceil_int(distance(from, to) / sidewalk_probe_m);
      for (int probe = 0; probe < probes; ++probe) {
        if (is_beside(mix(from, to, (probe + 0.5) / probes), unit(to - from))) beside_m += distance(from, to) / probes;
      }
    }
    return beside_m > least_share_beside * drawn_length_m(road);
  }

 private:
  void add(Vec2 from, Vec2 to) {
    // A longer one is a slip of the pen, and would fill the index.
    constexpr double longest_chord_m = 2000;
    if (from == to || distance(from, to) > longest_chord_m) return;
    chords_.emplace_back(from, to);
    index_.add(box_of(from, to));
  }

  bool is_beside(Vec2 point, Vec2 heading) const {
    const std::vector<int> near = index_.overlapping(Box::around(point, sidewalk_reach_m));
    return std::any_of(near.begin(), near.end(), [&](int chord) {
      const auto& [from, to] = chords_[chord];
      return distance_to_segment(from, to, point) < sidewalk_reach_m &&
             std::abs(dot(unit(to - from), heading)) > parallel_cosine;
    });
  }

  std::vector<std::pair<Vec2, Vec2>> chords_;
  BoxIndex index_{64};
};

/// A map cuts a street into many ways, of which some lack the tags that the others have.
void fill_gaps_in_streets(const TownSigns& town, std::vector<NetworkRoads::Entry>& roads) {
  // By street: how much more of it is in a town than is not.
  std::map<std::string_view, double> leads_m;
  for (const NetworkRoads::Entry& road : roads) {
    if (road.may_be_in_town && !road.spec.street.empty())
      leads_m[road.spec.street] += drawn_length_m(road.spec.points) * (road.spec.section.is_in_town ? 1 : -1);
  }
  for (NetworkRoads::Entry& road : roads) {
    if (road.may_be_in_town && road.spec.speed_kph.value_or(0) <= town.most_lit_kph)
      road.spec.section.is_in_town |= leads_m[road.spec.street] > 0;
  }
}

}  // namespace

bool has_town_speed(const RoadSpec& road, const TagReading& reading, const TownSigns& town) {
  if (!reading.says(TagMeaning::lit)) return road.speed_kph.value_or(infinity) <= town.most_kph;
  return road.speed_kph.value_or(0) <= town.most_lit_kph;
}

void add_town_footways(const std::vector<GeoFeature>& features, const PointUnits& units, const TagTable& table,
                       std::vector<NetworkRoads::Entry>& roads) {
  const Sidewalks sidewalks(features, units, table);
  for (NetworkRoads::Entry& road : roads) {
    SectionChanges& section = road.spec.section;
    const std::vector<CrossingSpec>& crossings = road.spec.crossings;
    if (road.may_be_in_town && !section.is_in_town)
      section.is_in_town = !crossings.empty() || sidewalks.run_beside(road.spec.points);
    // A zebra has a footway at each end, even where one is a refuge between two carriageways.
    if (std::none_of(crossings.begin(), crossings.end(), [](const CrossingSpec& item) { return item.is_marked; }))
      continue;
    for (std::optional<bool>& footway : section.footways) footway = footway.value_or(true);
  }
  fill_gaps_in_streets(table.town, roads);
}

}  // namespace bakewell
