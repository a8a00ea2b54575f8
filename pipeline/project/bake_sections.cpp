#include "project/sections.h"

namespace bakewell {
namespace {

constexpr Range seconds_range{0, 1e6};

PointSource read_point_source(Settings& keys) {
  PointSource source{.units = read_units(keys)};
  source.points = read_points(keys["points"], source.units);
  keys["source"].read_path(source.file);
  return source;
}

void read_stop(Settings& keys, const PointUnits& units, StopSpec& stop) {
  keys.required("name", "Library").read(stop.name);
  if (const auto at = keys.required("at", "[150, 50]").numbers(2, 3, "[150, 50]"); !at.empty())
    stop.at = units.convert({{at[0], at[1]}}).at;
  keys["wait"].read(stop.wait_s, seconds_range);
}

void read_hold(Settings& keys, HoldSpec& hold) {
  keys.required("for", "pedestrian").read(hold.waits_for);
  keys["range"].read(hold.range_m, {0, 1e4});
  keys["half_angle"].read(hold.half_angle_deg, {0, 180});
  keys["cycle"].read(hold.cycle_s, seconds_range);
  keys["timeout"].read(hold.timeout_s, seconds_range);
  keys["release_after"].read(hold.release_after_m, {0, 1e4});
}

std::string without_prefix(const std::string& id, std::string_view prefix) {
  return id.starts_with(prefix) ? id.substr(prefix.size()) : id;
}

void read_region(const Setting& region, const PointUnits& units, BakeSpec& bake) {
  if (region.is_map()) {
    region.read_map([&](Settings& keys) {
      keys.required("along", "route/bus").read(bake.along_route);
      bake.along_route = without_prefix(bake.along_route, "route/");
      keys.required("width", "20").read(bake.width_m, {0.1, 1000});
    });
  } else if (const auto box = region.numbers(4, 4, "[0, 0, 500, 500]"); !box.empty()) {
    bake.region = box_of(units.convert({{box[0], box[1]}}).at, units.convert({{box[2], box[3]}}).at);
    if (box[0] >= box[2] || box[1] >= box[3])
      region.reject("The region has no area.", "Give [x0, y0, x1, y1], the lesser corner first.");
  }
}

}  // namespace

void read_spec(Settings& keys, const Project& /*project*/, RouteSpec& route) {
  keys.require_one_of({"points", "source", "along"});
  route.source = read_point_source(keys);
  if (keys["points"].is_list() && keys["points"].items().size() == 1)
    keys["points"].reject("A route needs two points or more.", "Add where it goes.");
  keys["along"].read(route.along);
  if (keys["along"] && route.along.empty())
    keys["along"].reject("`along` names no road.", "List the roads in the order of driving.");
  for (std::string& road : route.along) road = without_prefix(road, "road/");
  keys["closed"].read(route.closed);
  keys["spacing"].read(route.spacing_m, {0.25, 1e4});
  keys["tolerance"].read(route.tolerance_m, {0.002, 100});
  keys["off_road"].read(route.off_road);
  for (const Setting& item : keys["stops"].items()) {
    item.read_map([&](Settings& stop) { read_stop(stop, route.source.units, route.stops.emplace_back()); });
  }
  for (const Setting& item : keys["holds"].items())
    item.read_map([&](Settings& hold) { read_hold(hold, route.holds.emplace_back()); });
}

void read_spec(Settings& keys, const Project& /*project*/, PlacementSpec& placement) {
  keys.require_one_of({"points", "source"});
  placement.source = read_point_source(keys);
  keys["mesh"].read(placement.mesh);
}

void read_spec(Settings& keys, const Project& /*project*/, BakeSpec& bake) {
  read_region(keys.required("region", "[0, 0, 500, 500]"), read_units(keys), bake);
  keys.require_one_of({"run", "files"});
  keys["inputs"].read_paths(bake.inputs);
  keys["files"].read_paths(bake.files);
  keys["timeout"].read(bake.timeout_s, {0.001, 1e6});
  // One text is refused here: there is no shell to split it.
  for (const Setting& word : keys["run"].items()) word.read(bake.run.emplace_back());
  if (keys["run"].is_list() && bake.run.empty())
    keys["run"].reject("`run` names no program.", "List the program, then its arguments.");
  if (keys["files"] && bake.files.empty())
    keys["files"].reject("`files` names no file.", "List the files that the editor saves.");
}

}  // namespace bakewell
