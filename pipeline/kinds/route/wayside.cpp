#include "kinds/route/wayside.h"

#include <algorithm>
#include <set>

#include "geometry/roads/plan/frames.h"
#include "geometry/traffic/bend_speeds.h"
#include "kinds/road/signals.h"

namespace bakewell {
namespace {

// Samples lie on the chords of a route's points, which are up to a metre apart.
constexpr size_t samples_a_bend_point = 4;
// A route may leave a junction's surface for a moment on its way through.
constexpr double same_visit_m = 40;
// A stop that is mapped this near a centreline serves both directions.
constexpr double on_centreline_m = 1;
constexpr double along_road_cosine = 0.5;

Vec2 heading_of(const std::vector<PathSample>& samples, size_t i) {
  return unit(samples[std::min(i + 1, samples.size() - 1)].at - samples[std::max<size_t>(i, 1) - 1].at);
}

const Road& road_owning(const World& world, const AssetId& owner) { return *world.road_in_plan(owner.name()).road; }

/// For each sample. It is 0 before the first road.
std::vector<double> legal_speeds_kph(const World& world, const SeatedRoute& route) {
  std::vector<double> speeds_kph;
  double speed_kph = 0;
  for (size_t i = 0; i < route.samples.size(); ++i) {
    const AssetId& owner = route.seats[i].owner;
    if (owner.is(road_id) && (i == 0 || owner != route.seats[i - 1].owner)) {
      const Road& road = road_owning(world, owner);
      const Frame frame = frame_at(road.plan.frames, nearest_foot(road.plan.frames, route.samples[i].at).chainage_m);
      speed_kph = road.speed_kph(dot(frame.heading, heading_of(route.samples, i)) < 0 ? -1 : 1);
    }
    speeds_kph.push_back(speed_kph);
  }
  return speeds_kph;
}

std::set<std::string> roads_passed(const SeatedRoute& route) {
  std::set<std::string> roads;
  for (size_t i = 0; i < route.seats.size(); ++i) {
    const AssetId& owner = route.seats[i].owner;
    if (owner.is(road_id) && (i == 0 || owner != route.seats[i - 1].owner)) roads.insert(owner.name());
  }
  return roads;
}

}  // namespace

std::vector<SpeedLimit> speed_limits_along(const World& world, const SeatedRoute& route) {
  std::vector<double> legal_kph = legal_speeds_kph(world, route);
  const auto first = std::find_if(legal_kph.begin(), legal_kph.end(), [](double speed) { return speed > 0; });
  if (first == legal_kph.end()) return {};
  std::fill(legal_kph.begin(), first, *first);
  Line path;
  for (size_t i = 0; i < route.samples.size(); i += samples_a_bend_point) path.push_back(route.samples[i].at);
  const std::vector<double> bends_kph = bend_speeds_kph(path, world.standards.traffic.sideways_m_s2);

  std::vector<SpeedLimit> limits;
  const auto is_slowed = [](const SpeedLimit& limit) { return limit.advised_kph < round_to(limit.speed_kph, 10); };
  for (size_t i = 0; i + 1 < route.samples.size(); ++i) {
    const size_t point = i / samples_a_bend_point;
    const double bend_kph = std::min(bends_kph[point], bends_kph[std::min(point + 1, path.size() - 1)]);
    const SpeedLimit here{round_mm(route.samples[i].distance_m), legal_kph[i], advised_kph(bend_kph, legal_kph[i])};
    if (limits.empty() || limits.back().speed_kph != here.speed_kph || is_slowed(limits.back()) != is_slowed(here))
      limits.push_back(here);
    limits.back().advised_kph = std::min(limits.back().advised_kph, here.advised_kph);
  }
  return limits;
}

std::vector<PassedSignals> signals_along(const World& world, const SeatedRoute& route) {
  std::vector<PassedSignals> passed;
  for (size_t i = 0; i < route.seats.size(); ++i) {
    const AssetId& owner = route.seats[i].owner;
    const double distance_m = round_mm(route.samples[i].distance_m);
    if (!owner.is(junction_id) || (i > 0 && owner == route.seats[i - 1].owner)) continue;
    if (!passed.empty() && passed.back().junction == owner && distance_m - passed.back().distance_m < same_visit_m)
      continue;
    const SignalPlan plan = signals_of(world, world.find_paved(owner)->junction.value());
    if (!plan.phases.empty()) passed.push_back({owner, distance_m, plan.cycle_s()});
  }
  // A closed route may start in one.
  const bool ends_at_start = route.samples.front().at == route.samples.back().at;
  if (ends_at_start && passed.size() > 1 && passed.front().distance_m == 0) passed.erase(passed.begin());
  return passed;
}

std::vector<StopSpec> bus_stops_along(const World& world, const SeatedRoute& route) {
  const std::vector<PathSample>& samples = route.samples;
  BoxIndex index(32);
  for (const PathSample& sample : samples) index.add(box_of(sample.at));
  std::vector<StopSpec> stops;
  for (const std::string& name : roads_passed(route)) {
    const Road& road = *world.road_in_plan(name).road;
    for (const BusStop& stop : road.spec.law.bus_stops) {
      const Foot foot = nearest_foot(road.plan.frames, stop.at);
      const Frame frame = frame_at(road.plan.frames, foot.chainage_m);
      const auto is_beyond = [&](int i) { return dot(samples[i].at - frame.at, frame.heading) > 0; };
      // Each time that it drives over the road's cross-section there.
      for (const int i : index.overlapping(Box::around(frame.at, frame.half_width_m + 1))) {
        const Vec2 heading = heading_of(samples, i);
        if (i + 1 == count_of(samples) || is_beyond(i) == is_beyond(i + 1) ||
            std::abs(dot(heading, frame.heading)) < along_road_cosine || route.seats[i].structure == Structure::tunnel)
          continue;
        const bool is_nearside = hand_of(cross(heading, stop.at - frame.at)) == road.design.section.kerb_hand;
        if (is_nearside || road.design.one_way || foot.distance_m < on_centreline_m)
          stops.push_back({stop.name, stop.at, world.standards.traffic.stop_wait_s, i});
      }
    }
  }
  return stops;
}

}  // namespace bakewell
