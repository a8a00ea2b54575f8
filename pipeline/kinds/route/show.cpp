#include "kinds/route/show.h"

#include <fmt/format.h>

#include <algorithm>
#include <any>
#include <cmath>
#include <map>
#include <set>

#include "kinds/route/route_file.h"
#include "report/world_lines.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr double preview_lift_m = 0.3;

/// It must have waypoints. A closed one ends on its first again.
std::vector<Vec3> line_of(const RouteFacts& route) {
  std::vector<Vec3> line = route.waypoints;
  if (route.spec.closed) line.push_back(route.waypoints.front());
  return line;
}

/// Of each route that has waypoints.
std::map<AssetId, std::vector<Vec3>> route_lines(const Build& build) {
  std::map<AssetId, std::vector<Vec3>> lines;
  for (const auto& route : build.project().declared<RouteSpec>()) {
    const auto* facts = build.facts_of<RouteFacts>(route.subject.asset);
    if (facts != nullptr && !facts->waypoints.empty()) lines[route.subject.asset] = line_of(*facts);
  }
  return lines;
}

}  // namespace

std::optional<std::string> describe_route_movement(const Build& build, const Asset& route) {
  if (!route.product) return std::nullopt;
  const OutputFile& file = route.product->files.front();
  const std::string old_text =
      read_file(join_path(join_path(build.settings.root, build.settings.output), file.path)).value_or("");
  const std::vector<Vec3> before = read_waypoints(old_text);
  if (before.size() < 2 || hash_bytes(old_text) == file.blob) return std::nullopt;
  const std::vector<Vec3> after = read_waypoints(build.engine.blobs().get(file.blob));
  const std::set<Vec3> unmoved(before.begin(), before.end());
  size_t moved = 0;
  double farthest_m = 0;
  for (const Vec3& point : after) {
    double least_m = unmoved.contains(point) ? 0 : infinity;
    for (size_t i = 1; i < before.size() && least_m > 0; ++i) {
      const Vec3 foot = mix(before[i - 1], before[i], nearest_share(before[i - 1].xy(), before[i].xy(), point.xy()));
      least_m = std::min(least_m, std::hypot(distance(foot.xy(), point.xy()), foot.z - point.z));
    }
    moved += least_m > 0.01 ? 1 : 0;
    farthest_m = std::max(farthest_m, least_m);
  }
  return fmt::format("{}: {} of {} moved, by up to {:.2f} m", route.subject.asset.text(), moved,
                     counted(after.size(), "waypoint"), farthest_m);
}

void exhibit_route(Build& build, const Asset& asset, ExhibitWriter& writer) {
  const auto* facts = std::any_cast<RouteFacts>(&asset.facts);
  if (facts == nullptr) return;
  writer.fields.update({{"path", map_line_json(facts->path)}, {"vehicle", vehicle_name(facts->spec.vehicle)}});
  if (facts->waypoints.empty()) return;
  StepContext unrecorded(build.engine);
  RecordedGround ground(unrecorded, Stage::source);
  exhibit_line(line_of(*facts), ground, limit_of(build.settings.rules, "route-grade"), 0, writer);
  // A saved page keeps it before any road's.
  writer.exhibit.concern = infinity;
}

void add_routes_to_preview(const Build& build, Preview& preview) {
  for (const auto& [id, line] : route_lines(build)) {
    const auto& product = build.find(id)->product;
    if (!product || !product->bounds.overlaps(preview.area)) continue;
    preview.lines.push_back({id, line});
    if (!preview.has_guides) continue;
    Part part = preview.start_part(id.text(), {0.9, 0.05, 0.4, 1});
    std::vector<Vec3> lifted = line;
    for (Vec3& point : lifted) point.z += preview_lift_m;
    preview.add_ribbon(part, lifted, 0.3);
    preview.finish_part(std::move(part));
  }
}

}  // namespace bakewell
