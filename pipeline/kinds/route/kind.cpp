#include "assets/asset_kind.h"
#include "core/json.h"
#include "kinds/road/spec.h"
#include "kinds/route/build.h"
#include "kinds/route/facts.h"
#include "kinds/route/show.h"
#include "report/presenter.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

constexpr Range seconds_range{0, 1e6};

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

void read_route(Settings& keys, const Project& /*project*/, RouteSpec& route) {
  keys.require_one_of({"points", "source", "along", "via"});
  route.source = read_point_source(keys);
  if (keys["points"].is_list() && keys["points"].items().size() == 1)
    keys["points"].reject("A route needs two points or more.", "Add where it goes.");
  keys["along"].read(route.along);
  if (keys["along"] && route.along.empty())
    keys["along"].reject("`along` names no road.", "List the roads in the order of driving.");
  for (std::string& road : route.along) road = bare_name(road_id, road);
  for (const DrawnPoint& point : read_points(keys["via"], route.source.units)) route.via.push_back(point.at);
  if (route.via.size() == 1) keys["via"].reject("A route needs two points or more.", "Add where it goes.");
  keys["vehicle"].choose(route.vehicle,
                         {{"bus", TravelMode::bus}, {"car", TravelMode::car}, {"train", TravelMode::rail}});
  route.lists_stops = static_cast<bool>(keys["stops"]);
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

class RouteKind : public AssetKind, public Presenter {
 public:
  std::vector<IdTraits> ids() const override { return {{.kind = route_id, .needs_world = true, .goes_stale = true}}; }

  std::vector<Section> sections() const override { return {named_section<RouteSpec>("routes", route_id, read_route)}; }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* route = std::any_cast<RouteFacts>(&asset.facts);
    if (route == nullptr) return;
    double length_m = 0;
    for (size_t i = 1; i < route->path.size(); ++i) length_m += distance(route->path[i - 1], route->path[i]);
    facts.update({{"length", round_mm(length_m)}, {"closed", route->spec.closed}, {"stops", Json::array()}});
    for (const StopSpec& stop : route->spec.stops) facts["stops"].push_back(stop.name);
  }

  void resolve(Project& project, Findings& mistakes) const override {
    for (auto& route : project.edit_declared<RouteSpec>()) {
      for (std::string& name : route.spec.along) {
        if (resolve_road_or_street(project, name, route.subject, mistakes)) route.spec.streets.push_back(name);
      }
    }
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& route : project.declared<RouteSpec>()) {
      AssetIds roads;
      for (const std::string& name : route.spec.along) {
        if (!contains(route.spec.streets, name)) roads.push_back(road_id(name));
      }
      declarations.push_back({.inputs = {route.subject, files_of(project, route.spec.source), roads},
                              .entry = to_bytes(route),
                              .cost = Cost{},
                              .reads_world = true});
    }
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    build_route(build, from_bytes<Declared<RouteSpec>>(entry), asset);
  }

  std::vector<Box> areas_read(Build& build, const AssetId& asset) const override {
    return ground_around(route_places(build, *build.project().find<RouteSpec>(asset.name())));
  }

  std::optional<std::string> describe_update(const Build& build, const Asset& asset) const override {
    return describe_route_movement(build, asset);
  }

  void exhibit(Build& build, const Asset& asset, ExhibitWriter& writer) const override {
    exhibit_route(build, asset, writer);
  }

  void add_to_preview(Build& build, Preview& preview) const override { add_routes_to_preview(build, preview); }
};

}  // namespace

const AssetKind& route_kind() {
  static const RouteKind kind;
  return kind;
}

}  // namespace bakewell
