#include "geometry/traffic/way_drawer.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double step_m = 2;
constexpr double stray_m = 0.02;
// A way stops short of a hub by at most this share of its link.
constexpr double most_setback = 0.45;
constexpr double join_room_m = 2;

/// Leaves out the points that lie on the line between their neighbours.
std::vector<Vec3> without_needless_points(const std::vector<Spot>& spots) {
  constexpr size_t most_skipped = 25;
  std::vector<Vec3> points{spots.front().at};
  for (size_t kept = 0, next = 2; next < spots.size(); ++next) {
    const auto strays = [&](const Spot& spot) {
      const Vec3 foot =
          mix(spots[kept].at, spots[next].at, nearest_share(spots[kept].at.xy(), spots[next].at.xy(), spot.at.xy()));
      return distance(foot.xy(), spot.at.xy()) > stray_m || std::abs(foot.z - spot.at.z) > stray_m;
    };
    if (next - kept <= most_skipped && std::none_of(&spots[kept + 1], &spots[next], strays)) continue;
    kept = next - 1;
    points.push_back(spots[kept].at);
  }
  points.push_back(spots.back().at);
  return points;
}

}  // namespace

WayDrawer::WayDrawer(const RoadSet& network, LinkMap map, std::vector<bool> owns_hub, Survey& survey)
    : network_(network), map_(std::move(map)), owns_hub_(std::move(owns_hub)), survey_(survey) {}

std::optional<Surface> WayDrawer::surface_near(Vec3 point) {
  for (const Surface& surface : survey_.stack_at(point.xy())) {
    if (surface.paving && std::abs(surface.z - point.z) < 2) return surface;
  }
  return std::nullopt;
}

bool WayDrawer::is_on(Paving paving, Vec3 point) {
  const auto surface = surface_near(point);
  return surface && surface->paving == paving;
}

void WayDrawer::seat(Spot& spot) {
  spot.at = at_height(round_mm(spot.at.xy()), round_mm(spot.at.z));
  if (const auto surface = surface_near(spot.at)) spot.at.z = surface->z;
}

std::vector<Spot> WayDrawer::line_along(int link, double from_m, double to_m, const Offset& offset_m) const {
  const Link& own = map().links[link];
  const RoadFrames& frames = road_of(link).plan.frames;
  const int steps = std::max(1, ceil_int((to_m - from_m) / step_m * 2));
  std::vector<Spot> spots;
  for (int step = 0; step <= steps; ++step) {
    const double along_m = mix(from_m, to_m, static_cast<double>(step) / steps);
    const Frame frame = frame_at(frames, own.chainage_m(along_m));
    const Vec2 heading = frame.heading * (own.runs_forward() ? 1 : -1);
    const Spot spot{at_height(frame.at + right_of(heading) * offset_m(frame, along_m),
                              network_.centre_z[own.road][frame_from(frames, frame.chainage_m)]),
                    heading};
    // On the inside of a sharp bend the line loops back.
    if (spots.empty() || dot(spot.at.xy() - spots.back().at.xy(), heading) > 0 || (step == steps && spots.size() == 1))
      spots.push_back(spot);
  }
  return spots;
}

double WayDrawer::setback_m(int link, bool of_corners) const {
  double clear_m = 0;
  const std::vector<int>& ways = map().leaving[map().links[link].from_hub];
  for (const int other : ways) {
    if (other == link) continue;
    const RoadDesign& design = road_of(other).design;
    const double half_m = design.section.width_m / 2;
    const double corner_m =
        of_corners ? half_m + design.type.corner_radius_m : turn_room_m(road_of(link), road_of(other));
    clear_m = std::max(clear_m, map().is_junction[map().links[link].from_hub] && (ways.size() > 2 || !of_corners)
                                    ? corner_m
                                    : half_m + join_room_m);
  }
  if (ways.size() == 1) clear_m = of_corners ? 0.5 : join_room_m + 1;
  return std::min(clear_m, most_setback * map().links[link].length_m());
}

std::vector<Spot> WayDrawer::curve(const Spot& from, const Spot& to) {
  const std::vector<Vec2> places = curve_between(from.at.xy(), from.heading, to.at.xy(), to.heading);
  std::vector<Spot> spots;
  for (size_t i = 0; i < places.size(); ++i) {
    const Vec2 heading = unit((i + 1 < places.size() ? places[i + 1] : to.at.xy()) - places[i]);
    spots.push_back({at_height(places[i], mix(from.at.z, to.at.z,
                                              static_cast<double>(i + 1) / static_cast<double>(places.size() + 1))),
                     heading});
  }
  return spots;
}

WayDrawer::End WayDrawer::add_node(std::string name, Spot spot) {
  seat(spot);
  graph_.nodes.push_back({std::move(name), spot.at});
  return {count_of(graph_.nodes) - 1, spot};
}

void WayDrawer::join(WayGraph::Edge edge, const End& from, const End& to, std::vector<Spot> between) {
  for (Spot& spot : between) seat(spot);
  between.insert(between.begin(), from.spot);
  between.push_back(to.spot);
  edge.from = from.node;
  edge.to = to.node;
  edge.points = without_needless_points(between);
  graph_.edges.push_back(std::move(edge));
}

}  // namespace bakewell
