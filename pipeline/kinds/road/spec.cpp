#include "kinds/road/spec.h"

#include <fmt/format.h>

#include <algorithm>

#include "assets/point_source.h"
#include "manifest/mistake.h"
#include "manifest/section.h"

namespace bakewell {
namespace {

void read_shape(const Setting& setting, RoadShape& shape) {
  setting.choose(shape, {{"spline", RoadShape::spline}, {"polyline", RoadShape::polyline}});
}

}  // namespace

std::optional<double> read_speed_kph(Settings& keys) {
  std::optional<double> speed;
  keys["speed_mph"].read(speed, {1, 300});
  if (speed) *speed *= kph_per_mph;
  if (speed && keys["speed_kph"]) keys.require_one_of({"speed_mph", "speed_kph"});
  keys["speed_kph"].read(speed, {1, 500});
  return speed;
}

void read_road(Settings& keys, const Project& project, RoadSpec& road) {
  const Names types = keys_of(road_standards(project).road_types);
  if (const auto type = keys.required("type", "street").choice(types, true)) road.type = types[*type];
  road.points = read_points(keys.required("points", "[[100, 40], [180, 60]]"), read_units(keys));
  read_shape(keys["shape"], road.shape);
  keys["closed"].read(road.closed);
  keys["one_way"].read(road.one_way);
  keys["bridge"].read(road.bridge);
  road.roundabout = road.closed && road.one_way;
  keys["roundabout"].read(road.roundabout);
  road.one_way = road.one_way || road.roundabout;
  road.speed_kph = read_speed_kph(keys);
  keys["priority"].read(road.priority, {-1e6, 1e6});
  if (const Setting limit = keys["max_gradient"]; limit && !limit.is_map()) {
    limit.reject("`max_gradient` needs a reason as well as a figure.",
                 "Write it as {percent: 30, reason: the hill is meant to be steep}.");
    return;
  }
  keys["max_gradient"].read_map([&](Settings& limit) {
    std::string reason;
    limit.required("percent", "30").read(road.max_gradient_percent, {0.5, 100});
    limit.required("reason", "the hill is meant to be steep").read(reason);
  });
}

void read_network(Settings& keys, const Project& project, NetworkSpec& network) {
  keys.required("source", "content/roads.geojson").read_path(network.source);
  keys["type_from"].read(network.type_from);
  Names types = keys_of(road_standards(project).road_types);
  types.emplace_back("skip");
  for (const Setting& entry : keys["types"].entries()) {
    if (const auto type = entry.choice(types, true)) network.types[entry.key()] = types[*type];
  }
  read_shape(keys["shape"], network.shape);
  keys["heights"].choose(network.pin_heights, {{"ignore", false}, {"pin", true}});
  network.units = read_units(keys);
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

void resolve_road(const Project& project, std::string& name, const Subject& referrer, Findings& mistakes) {
  const auto& networks = project.declared<NetworkSpec>();
  const auto holds_it = [&](const Declared<NetworkSpec>& network) { return name.starts_with(network.name + "/"); };
  if (std::none_of(networks.begin(), networks.end(), holds_it))
    resolve_reference<RoadSpec>(project, road_id, name, referrer, mistakes);
}

}  // namespace bakewell
