#include "formats/map_nodes.h"

#include <algorithm>
#include <tuple>

#include "core/box_index.h"
#include "formats/law_tags.h"
#include "formats/way_nodes.h"

namespace bakewell {
namespace {

// Mappers put a sign or a signal at its junction's node, or where it stands on the way there.
constexpr double sign_reach_m = 40;
constexpr double bus_stop_reach_m = 25;
// A stop belongs to the street, though a driveway or a car park's aisle is nearer.
constexpr double service_road_handicap_m = 12;
constexpr double bus_stop_cell_m = 200;

class NodeReader {
 public:
  NodeReader(const TagTable& table, NetworkRoads& roads) : table_(table), all_(roads), nodes_(roads.roads) {}

  void read(Vec2 at, const MapTags& tags) {
    using enum TagMeaning;
    TagReading reading = read_tags(tags, table_);
    if (reading.says(bus_stop)) bus_stops_.push_back({at, std::string(trimmed(tags.text("name")))});
    const std::vector<WayNode> uses = nodes_.at(at);
    if (uses.empty() && reading.says(unread) && !tags.word("railway").empty())
      ++all_.unread_tags[reading.meanings.at(unread)];
    if (uses.empty()) return;
    for (const auto& [meaning, control] :
         {std::pair(signal, Control::signal), {stop, Control::stop}, {give_way, Control::give_way}}) {
      if (reading.says(meaning) && !add_sign(uses, control, tags))
        reading.unread.insert(reading.meanings.at(meaning) + " that leads to no junction");
    }
    reading.unknown.clear();
    add_barrier(uses, modes_through_barrier(tags, table_, reading));
    for (const std::string& tag : reading.unknown) ++all_.unknown_tags[tag];
    for (const std::string& tag : reading.unread) ++all_.unread_tags[tag];
  }

  /// Each goes to the nearest road that buses may use, and that is no tunnel.
  void share_bus_stops() {
    BoxIndex index(bus_stop_cell_m);
    for (const BusStop& stop : bus_stops_) index.add(Box::around(stop.at, bus_stop_reach_m));
    std::vector<std::pair<double, NetworkRoads::Entry*>> nearest(bus_stops_.size(), {bus_stop_reach_m, nullptr});
    for (NetworkRoads::Entry& road : all_.roads) {
      const auto& flows = road.spec.law.flows;
      if (road.is_railway || road.spec.tunnel ||
          (flows[0].closed_to.has(TravelMode::bus) && flows[1].closed_to.has(TravelMode::bus)))
        continue;
      Box bounds;
      for (const DrawnPoint& point : road.spec.points) bounds.add(point.at);
      for (const int stop : index.overlapping(bounds)) {
        auto& [least_m, owner] = nearest[stop];
        const double gap_m = distance_to_line(road.spec.points, bus_stops_[stop].at) +
                             (road.is_service_road ? service_road_handicap_m : 0);
        if (gap_m < least_m || (gap_m == least_m && owner != nullptr && road.id < owner->id))
          nearest[stop] = {gap_m, &road};
      }
    }
    for (size_t stop = 0; stop < nearest.size(); ++stop) {
      if (nearest[stop].second == nullptr) {
        ++all_.unread_tags["highway=bus_stop with no road for a bus beside it"];
      } else {
        nearest[stop].second->spec.law.bus_stops.push_back(bus_stops_[stop]);
      }
    }
  }

 private:
  TrafficLaw& law_of(const WayNode& node) { return all_.roads[node.road].spec.law; }

  /// Of the traffic that faces it, or 0 if the map does not say.
  int flow_facing(const WayNode& node, const MapTags& tags) const {
    const int drawn = all_.roads[node.road].is_reversed ? -1 : 1;
    for (const char* key : {"traffic_signals:direction", "stop:direction", "direction"}) {
      if (tags.word(key) == "forward") return drawn;
      if (tags.word(key) == "backward") return -drawn;
    }
    return 0;
  }

  /// Returns whether it has a junction.
  bool add_sign(const std::vector<WayNode>& uses, Control control, const MapTags& tags) {
    if (nodes_.is_junction(uses.front().at)) {
      const bool is_for_minor_arms = control == Control::give_way || tags.word("stop") == "minor";
      for (const WayNode& use : uses) law_of(use).signs.push_back({use.at, control, 0, is_for_minor_arms, true});
      return true;
    }
    std::optional<WayNodes::Arrival> nearest;
    for (const WayNode& use : uses) {
      for (const int flow : {1, -1}) {
        const auto arrival =
            flow_facing(use, tags) == -flow ? std::nullopt : nodes_.junction_after(use, flow, sign_reach_m);
        if (arrival && (!nearest || arrival->distance_m < nearest->distance_m)) nearest = arrival;
      }
    }
    if (nearest) law_of(nearest->node).signs.push_back({nearest->node.at, control, nearest->flow, false, true});
    return nearest.has_value();
  }

  void add_barrier(const std::vector<WayNode>& uses, Modes lets_through) {
    if (lets_through == road_modes) return;
    // Where a side road leaves one that goes by, a gate is across the side road.
    const auto passes = [&](const WayNode& use) {
      return use.point > 0 && use.point + 1 < count_of(all_.roads[use.road].spec.points);
    };
    const bool has_ending = !std::all_of(uses.begin(), uses.end(), passes);
    for (const WayNode& use : uses) {
      if (!has_ending || !passes(use)) law_of(use).barriers.push_back({use.at, lets_through});
    }
  }

  const TagTable& table_;
  NetworkRoads& all_;
  WayNodes nodes_;
  std::vector<BusStop> bus_stops_;
};

}  // namespace

void add_mapped_nodes(const std::vector<GeoFeature>& features, const NetworkSource& network, const TagTable& table,
                      NetworkRoads& roads) {
  // By place, so that the order of the file does not matter.
  std::multimap<Vec2, const GeoFeature*> points;
  for (const GeoFeature& feature : features) {
    if (feature.shape != GeoFeature::Shape::points || feature.lines.empty() || feature.lines.front().empty()) continue;
    const Vec2 at = network.units.convert(feature.lines.front().front()).at;
    if (!network.world || network.world->contains(at)) points.emplace(at, &feature);
  }
  if (points.empty()) return;
  NodeReader reader(table, roads);
  for (const auto& [at, feature] : points) reader.read(at, MapTags(*feature));
  reader.share_bus_stops();
}

}  // namespace bakewell
