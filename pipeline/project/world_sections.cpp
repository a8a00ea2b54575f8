#include <fmt/format.h>

#include "project/sections.h"

namespace bakewell {
namespace {

constexpr int most_tiles_a_side = 256;

void read_tile_pattern(const Setting& setting, std::string& pattern) {
  setting.read_path(pattern);
  if (!pattern.empty() && (pattern.find("{x}") == std::string::npos || pattern.find("{y}") == std::string::npos)) {
    setting.reject(fmt::format("'{}' does not say where the tile numbers go.", pattern),
                   "Put {x} and {y} in it, as in terrain/town_x{x}_y{y}.png.");
  }
}

void read_cell(const Setting& setting, Cell& cell, Range range) {
  if (setting.numbers(2, 2, "[4, 4]").empty()) return;
  setting.items()[0].read(cell.x, range);
  setting.items()[1].read(cell.y, range);
}

void read_height_range(Settings& keys, LandscapeSpec& landscape) {
  keys.require_one_of({"height", "unreal"});
  if (const auto range = keys["height"].numbers(2, 2, "[-256, 256]"); !range.empty()) {
    landscape.lowest_m = range[0];
    landscape.highest_m = range[1];
    if (range[0] >= range[1])
      keys["height"].reject("`height` does not rise.",
                            "Give the metres at the lowest sample first, then at the highest.");
  }
  keys["unreal"].read_map([&](Settings& unreal) {
    double z_scale = 100;
    double actor_z_cm = 0;
    unreal["z_scale"].read(z_scale, {0.001, 1e5});
    unreal["z"].read(actor_z_cm, coordinate_range);
    landscape.lowest_m = (actor_z_cm - 32768.0 / 128 * z_scale) / 100;
    landscape.highest_m = (actor_z_cm + 32767.0 / 128 * z_scale) / 100;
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

void read_spec(Settings& keys, const Project& /*project*/, LandscapeSpec& landscape) {
  keys.require_one_of({"tiles", "heightmap"});
  read_tile_pattern(keys["tiles"], landscape.tile_pattern);
  keys["heightmap"].read_path(landscape.heightmap);
  if (keys["tiles"]) read_cell(keys.required("grid", "[4, 4]"), landscape.grid, {1, most_tiles_a_side});
  keys["tile_size"].read(landscape.tile_size, {2, 8193});
  keys["spacing"].read(landscape.spacing_m, {0.05, 1000});
  if (const auto origin = keys["origin"].numbers(2, 2, "[0, 0]"); !origin.empty())
    landscape.origin = {origin[0], origin[1]};
  read_height_range(keys, landscape);
  for (const Setting& layer : keys["layers"].entries()) {
    std::string& pattern = landscape.layer_patterns.emplace_back();
    keys["tiles"] ? read_tile_pattern(layer, pattern) : layer.read_path(pattern);
  }
  bool shared_edges = true;
  bool flip_y = false;
  keys["shared_edges"].read(shared_edges);
  keys["flip_y"].read(flip_y);
  if (!shared_edges)
    keys.unsupported("shared_edges", "Export the tiles with a shared edge row, or as one `heightmap`.");
  if (flip_y) keys.unsupported("flip_y", "Flip the image when you export it.");
  for (const char* key : {"byte_order", "size", "nodata"})
    keys.unsupported(key, "Export the heights as 16-bit greyscale PNG.");
}

void read_spec(Settings& keys, const Project& /*project*/, TileSpec& tile) {
  keys.required("parent", "town").read(tile.parent);
  read_cell(keys.required("cell", "[3, 4]"), tile.cell, {-1e5, 1e5});
  keys.required("file", "content/terrain/pad_0.png").read_path(tile.file);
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
