#include "formats/map_crossings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/box_index.h"
#include "core/groups.h"

namespace bakewell {
namespace {

// A crossing is a node of its road, so this need only allow for rounding.
constexpr double on_road_m = 0.25;
constexpr double road_index_cell_m = 200;

bool is_path(const MapTags& tags, const TagTable& table) {
  const auto type = table.classes.find(tags.word("highway"));
  return type != table.classes.end() && type->second == "skip";
}

/// What the tags say of each place. A point's own have the last word over those of a path through it.
std::map<Vec2, TagReading> tagged_crossings(const std::vector<GeoFeature>& features, const PointUnits& units,
                                            const TagTable& table) {
  using enum TagMeaning;
  std::map<Vec2, TagReading> places;
  for (const auto shape : {GeoFeature::Shape::lines, GeoFeature::Shape::points}) {
    for (const GeoFeature& feature : features) {
      if (feature.shape != shape) continue;
      const MapTags tags(feature);
      if (shape == GeoFeature::Shape::lines && !is_path(tags, table)) continue;
      const TagReading reading = read_tags(tags, table);
      if (!reading.says(crossing) || reading.says(other_thing)) continue;
      for (const auto& line : feature.lines) {
        for (const DrawnPoint& point : line) places[units.convert(point).at] = reading;
      }
    }
  }
  return places;
}

}  // namespace

void add_mapped_crossings(const std::vector<GeoFeature>& features, const PointUnits& units, const TagTable& table,
                          std::vector<NetworkRoads::Entry>& roads) {
  const std::map<Vec2, TagReading> places = tagged_crossings(features, units, table);
  if (places.empty()) return;
  BoxIndex index(road_index_cell_m);
  for (const auto& place : places) index.add(Box::around(place.first, on_road_m));
  const std::vector<Vec2> points = keys_of(places);

  // Where two roads meet at one, the longer has more room for it.
  const auto claim = [](const NetworkRoads::Entry* road) {
    return std::tuple(drawn_length_m(road->spec.points), road->id);
  };
  std::map<Vec2, NetworkRoads::Entry*> owners;
  for (NetworkRoads::Entry& road : roads) {
    if (road.is_railway) continue;
    Box bounds;
    for (const DrawnPoint& point : road.spec.points) bounds.add(point.at);
    for (const int number : index.overlapping(bounds)) {
      if (distance_to_line(road.spec.points, points[number]) > on_road_m) continue;
      NetworkRoads::Entry*& owner = owners[points[number]];
      if (owner == nullptr || claim(&road) > claim(owner)) owner = &road;
    }
  }
  for (const auto& [at, road] : owners) {
    const TagReading& reading = places.at(at);
    if (!reading.says(TagMeaning::no_crossing))
      road->spec.crossings.push_back({at, !reading.says(TagMeaning::unmarked), true});
  }
}

}  // namespace bakewell
