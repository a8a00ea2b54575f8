#include "project/sections.h"

namespace bakewell {
namespace {

void read_road_export(Settings& keys, const Project& project, RoadExportSpec& roads) {
  keys["lods"].read(roads.levels, {1, 4});
  read_layout(keys["layout"], roads.layout);
  keys["collision"].read(roads.collision);
  keys["materials"].read_map([&](Settings& materials) {
    Names ours{"carriageway", "kerb", "footway", "verge", "skirt", "marking"};
    for (const auto& entry : project.rules.road_types) {
      if (!entry.second.surface.empty()) ours.push_back("carriageway_" + entry.second.surface);
    }
    for (const std::string& name : ours) {
      if (materials[name]) materials[name].read(roads.materials[name]);
    }
  });
}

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

PointUnits read_units(Settings& keys) {
  PointUnits units;
  keys["units"].choose(units.to_metres, {{"m", 1.0}, {"cm", 0.01}});
  keys["flip_y"].read(units.flip_y);
  return units;
}

std::vector<DrawnPoint> read_points(const Setting& setting, const PointUnits& units) {
  std::vector<DrawnPoint> points;
  const std::vector<Setting> items = setting.items();
  if (setting && items.empty()) setting.reject("There are no points here.", "List them, as in [[100, 40], [180, 60]].");
  for (const Setting& item : items) {
    const auto values = item.numbers(2, 3, "[100, 40] or [100, 40, 31.5]");
    if (values.empty()) continue;
    points.push_back(
        units.convert({{values[0], values[1]}, values.size() == 3 ? std::optional(values[2]) : std::nullopt}));
  }
  return points;
}

void read_spec(Settings& keys, const Project& project, EngineSpec& engine) {
  const Setting roads = keys["roads"];
  bool wanted = roads.is_map();
  if (!wanted) roads.read(wanted);
  if (wanted) engine.roads = {project.layout};
  if (roads.is_map()) roads.read_map([&](Settings& road_keys) { read_road_export(road_keys, project, *engine.roads); });
  keys["graph"].read(engine.graph);
}

void read_spec(Settings& keys, const Project& project, RoadSpec& road) {
  const Names types = keys_of(project.rules.road_types);
  if (const auto type = keys.required("type", "street").choice(types)) road.type = types[*type];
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

void read_spec(Settings& keys, const Project& project, NetworkSpec& network) {
  keys.required("source", "content/roads.geojson").read_path(network.source);
  keys["type_from"].read(network.type_from);
  Names types = keys_of(project.rules.road_types);
  types.emplace_back("skip");
  for (const Setting& entry : keys["types"].entries()) {
    if (const auto type = entry.choice(types)) network.types[entry.key()] = types[*type];
  }
  read_shape(keys["shape"], network.shape);
  keys["heights"].choose(network.pin_heights, {{"ignore", false}, {"pin", true}});
  network.units = read_units(keys);
}

}  // namespace bakewell
