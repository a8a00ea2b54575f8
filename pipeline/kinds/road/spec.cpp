#include "kinds/road/spec.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/encoding.h"
#include "manifest/mistake.h"
#include "manifest/section.h"
#include "sources/point_source.h"

namespace bakewell {
namespace {

void read_shape(const Setting& setting, RoadShape& shape) {
  setting.choose(shape, {{"spline", RoadShape::spline}, {"polyline", RoadShape::polyline}});
}

template <class T>
void read_if_given(const Setting& setting, std::optional<T>& value) {
  if (setting) setting.read(value.emplace());
}

void read_gradient_limit(const Setting& limit, std::optional<double>& percent) {
  if (limit && !limit.is_map()) {
    return limit.reject("`max_gradient` needs a reason as well as a figure.",
                        "Write it as {percent: 30, reason: the hill is meant to be steep}.");
  }
  limit.read_map([&](Settings& keys) {
    std::string reason;
    keys.required("percent", "30").read(percent, {0.5, 100});
    keys.required("reason", "the hill is meant to be steep").read(reason);
  });
}

void read_lanes(const Setting& setting, SectionChanges& section) {
  if (!setting.is_list()) return setting.read(section.lane_total, {1, most_lanes});
  const std::vector<Setting> counts = setting.items();
  LaneCounts lanes{1, 0};
  for (size_t i = 0; i < counts.size(); ++i) counts[i].read(i == 0 ? lanes.forward : lanes.backward, {0, most_lanes});
  if (counts.size() == 2 && lanes.forward > 0) {
    section.lanes = lanes;
    return;
  }
  setting.reject("`lanes` is a count, or two counts of which the first is at least 1: forward, then backward.",
                 "Write it as 3, or as [2, 1]. For traffic that goes only the other way, reverse the points.");
}

void read_section(Settings& keys, SectionChanges& section) {
  using Footways = decltype(section.footways);
  read_lanes(keys["lanes"], section);
  keys["width"].read(section.width_m, {least_width_m, most_width_m});
  if (section.is_too_narrow())
    keys["width"].reject("`width` is too narrow for that many `lanes`.",
                         "Allow about 3 m a lane, or remove one of the two keys.");
  keys["footways"].choose(section.footways, {{"both", Footways{true, true}},
                                             {"left", Footways{true, false}},
                                             {"right", Footways{false, true}},
                                             {"none", Footways{false, false}}});
}

/// The list may be empty, to take a map's away.
std::vector<Vec2> read_places(const Setting& setting, const PointUnits& units) {
  std::vector<Vec2> places;
  if (setting.is_list() && setting.items().empty()) return places;
  for (const DrawnPoint& point : read_points(setting, units)) places.push_back(point.at);
  return places;
}

std::vector<CrossingSpec> read_crossings(const Setting& setting, const PointUnits& units) {
  std::vector<CrossingSpec> crossings;
  for (const Vec2 place : read_places(setting, units)) crossings.push_back({place});
  return crossings;
}

RoadKeys read_road_keys(Settings& keys, const Project& project) {
  RoadKeys road;
  const Names types = keys_of(road_standards(project).road_types);
  if (const auto type = keys["type"].choice(types, true)) road.type = types[*type];
  const PointUnits units = read_units(keys);
  road.points = read_points(keys["points"], units);
  if (keys["crossings"]) road.crossings = read_crossings(keys["crossings"], units);
  if (keys["shape"]) read_shape(keys["shape"], road.shape.emplace());
  read_if_given(keys["closed"], road.closed);
  read_if_given(keys["one_way"], road.one_way);
  read_if_given(keys["bridge"], road.bridge);
  read_if_given(keys["roundabout"], road.roundabout);
  road.speed_kph = read_speed_kph(keys);
  if (road.speed_kph) road.speed_unit = keys["speed_mph"] ? SpeedUnit::mph : SpeedUnit::kph;
  if (keys["modes"]) read_modes(keys["modes"], road.modes.emplace());
  if (road.type && road.modes && !road.modes->without(road_standards(project).road_types.at(*road.type).modes).empty())
    keys["modes"].reject("`modes` can only take some of its type's away.",
                         "Remove what its type lacks, or use another `type`.");
  for (const auto& [key, control] :
       {std::pair("signals", Control::signal), {"stop_signs", Control::stop}, {"give_way_signs", Control::give_way}}) {
    if (keys[key]) road.signs[control] = read_places(keys[key], units);
  }
  keys["priority"].read(road.priority, {-1e6, 1e6});
  read_gradient_limit(keys["max_gradient"], road.max_gradient_percent);
  read_if_given(keys["street"], road.street);
  read_if_given(keys["tunnel"], road.tunnel);
  keys["layer"].read(road.layer, {-most_layer, most_layer});
  read_section(keys, road.section);
  if (road.bridge == true && road.tunnel == true)
    keys["tunnel"].reject("A road cannot be both a bridge and a tunnel.", "Draw it as two roads, end to end.");
  const auto& lanes = road.section.lanes;
  if (lanes && road.one_way == (lanes->backward > 0))
    keys["lanes"].reject("`lanes` and `one_way` disagree on whether traffic goes backward.", "Remove `one_way`.");
  return road;
}

void lay_section_over(const SectionChanges& keys, std::optional<bool> one_way, SectionChanges& section) {
  const bool has_other_directions = section.lanes && one_way == (section.lanes->backward > 0);
  if (keys.lane_total || keys.lanes || has_other_directions) {
    section.lane_total = keys.lane_total;
    section.lanes = keys.lanes;
    // A map's width is that of the map's lanes.
    section.width_m.reset();
  }
  if (keys.width_m) section.width_m = keys.width_m;
  if (keys.footways[left_hand]) section.footways = keys.footways;
}

void lay_law_over(const RoadKeys& keys, TrafficLaw& law) {
  if (keys.speed_unit) law.speed_unit = keys.speed_unit;
  for (FlowLaw& flow : law.flows) {
    if (keys.speed_kph) flow.speed_kph.reset();
    if (!keys.modes) continue;
    flow.closed_to = Modes{~0U}.without(*keys.modes);
    flow.local_for = {};
  }
  if (keys.modes) law.barriers.clear();
  for (const auto& entry : keys.signs) {
    std::erase_if(law.signs, [&](const Sign& sign) { return sign.control == entry.first; });
    for (const Vec2 place : entry.second) law.signs.push_back({place, entry.first});
  }
}

}  // namespace

void read_modes(const Setting& setting, Modes& modes) {
  if (!setting) return;
  modes = {};
  for (const Setting& item : setting.items()) {
    TravelMode mode = TravelMode::car;
    item.choose(
        mode,
        {{"car", TravelMode::car}, {"bus", TravelMode::bus}, {"cycle", TravelMode::cycle}, {"rail", TravelMode::rail}});
    modes.add(mode);
  }
  if (modes.has(TravelMode::rail) && modes != Modes::of({TravelMode::rail}))
    setting.reject("Trains cannot share a way with other traffic.", "List `rail` alone, or leave it out.");
}

void share_out_railways(Project& project) {
  for (auto& network : project.edit_declared<NetworkSpec>()) {
    for (const auto& other : project.declared<NetworkSpec>()) {
      network.spec.file.leaves_railways |= other.name != network.name && other.spec.file.type_from == "railway" &&
                                           other.spec.file.source == network.spec.file.source;
    }
  }
}

void RoadKeys::lay_over(RoadSpec& road) const {
  road.type = type.value_or(road.type);
  if (!points.empty()) road.points = points;
  if (!points.empty()) road.shared_nodes.reset();
  road.is_mapped = road.is_mapped && points.empty();
  road.shape = shape.value_or(road.shape);
  road.closed = closed.value_or(road.closed);
  road.bridge = bridge.value_or(road.bridge && tunnel != true);
  road.tunnel = tunnel.value_or(road.tunnel && bridge != true);
  if (layer || bridge || tunnel) road.layer = layer;
  lay_section_over(section, one_way, road.section);
  if (section.lanes) road.one_way = section.lanes->backward == 0;
  if (one_way) road.two_way = !*one_way;
  road.one_way = one_way.value_or(road.one_way);
  const bool becomes_ring = (closed || one_way) && road.closed;
  road.roundabout = roundabout.value_or(road.one_way && (road.roundabout || becomes_ring));
  road.one_way = road.one_way || road.roundabout;
  if (speed_kph) road.speed_kph = speed_kph;
  road.priority = priority.value_or(road.priority);
  if (max_gradient_percent) road.max_gradient_percent = max_gradient_percent;
  road.street = street.value_or(road.street);
  road.crossings = crossings.value_or(road.crossings);
  lay_law_over(*this, road.law);
}

std::optional<double> read_speed_kph(Settings& keys) {
  std::optional<double> speed;
  keys["speed_mph"].read(speed, {1, 300});
  if (speed) *speed *= kph_per_mph;
  if (speed && keys["speed_kph"]) keys.require_one_of({"speed_mph", "speed_kph"});
  keys["speed_kph"].read(speed, {1, 500});
  return speed;
}

void read_road(Settings& keys, const Project& project, RoadSpec& road) {
  keys.required("type", "street");
  keys.required("points", "[[100, 40], [180, 60]]");
  read_road_keys(keys, project).lay_over(road);
}

void read_network(Settings& keys, const Project& project, NetworkSpec& network) {
  NetworkSource& file = network.file;
  keys.required("source", "content/roads.geojson").read_path(file.source);
  keys["preset"].choose(file.has_osm_preset, {{"osm", true}});
  if (file.has_osm_preset) file.type_from = "highway";
  keys["type_from"].read(file.type_from);
  Names types = keys_of(road_standards(project).road_types);
  types.emplace_back("skip");
  for (const Setting& entry : keys["types"].entries()) {
    if (const auto type = entry.choice(types, true)) file.types[entry.key()] = types[*type];
  }
  read_shape(keys["shape"], file.shape);
  keys["heights"].choose(file.pin_heights, {{"ignore", false}, {"pin", true}});
  file.units = read_units(keys);
  for (const Setting& entry : keys["edits"].entries()) {
    RoadEdit& edit = network.edits.emplace_back(RoadEdit{entry.key(), entry.subject().where});
    entry.read_map([&](Settings& edit_keys) {
      edit_keys["skip"].read(edit.skips);
      edit.keys = read_road_keys(edit_keys, project);
    });
  }
}

void check_road_names(const Project& project, Findings& mistakes) {
  for (const auto& road : project.declared<RoadSpec>()) {
    const size_t slash = road.name.find('/');
    const std::string folder = road.name.substr(0, slash);
    if (slash == std::string::npos || project.find<NetworkSpec>(folder) == nullptr) continue;
    mistakes.push_back(manifest_mistake(road.subject, fmt::format("Names under '{}/' belong to that network.", folder),
                                        "Rename the road."));
  }
}

bool resolve_road_or_street(const Project& project, std::string& name, const Subject& referrer, Findings& mistakes) {
  const auto& networks = project.declared<NetworkSpec>();
  const auto holds_it = [&](const Declared<NetworkSpec>& network) { return name.starts_with(network.name + "/"); };
  if (project.find<RoadSpec>(name) != nullptr || std::any_of(networks.begin(), networks.end(), holds_it)) return false;
  const auto& roads = project.declared<RoadSpec>();
  const auto is_on_it = [&](const Declared<RoadSpec>& road) {
    return !name.empty() && folded_case(road.spec.street) == folded_case(name);
  };
  if (!networks.empty() || std::any_of(roads.begin(), roads.end(), is_on_it)) return true;
  resolve_reference<RoadSpec>(project, road_id, name, referrer, mistakes);
  return false;
}

}  // namespace bakewell
