#include "geometry/roads/plan/locks.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr size_t stations_a_locked_point = 2;
constexpr double most_aside_m = 0.1;
constexpr double most_above_m = 0.03;
constexpr double foot_search_m = 30;
constexpr double most_pin_miss_m = 0.25;
constexpr double longest_end_change_m = 1000;

/// Each is looked for near the last, so that a road which crosses itself keeps both its heights.
std::vector<Foot> feet_of(const RoadFrames& frames, const std::vector<Vec3>& lock) {
  std::vector<Foot> feet;
  for (const Vec3& point : lock) {
    const double last_m = feet.empty() ? 0 : feet.back().chainage_m;
    Foot foot = nearest_foot(frames, point.xy(), last_m - foot_search_m, last_m + foot_search_m);
    if (feet.empty() && foot.distance_m > most_aside_m) foot = nearest_foot(frames, point.xy());
    feet.push_back(foot);
  }
  return feet;
}

/// The file of locks may have been edited, and the road's other points too.
bool can_keep_ends(const Road& road, const RoadLock& lock) {
  const std::vector<DrawnPoint>& points = road.spec.points;
  double lost_m = 0;
  for (const int side : {0, 1}) {
    const auto point = [&](size_t from_end) { return points[side == 0 ? from_end : points.size() - 1 - from_end].at; };
    const auto is_a_leg = [](Vec2 from, Vec2 to) {
      return distance(from, to) > most_aside_m && distance(from, to) < longest_end_change_m;
    };
    const auto& [extend_to, trim_m, move_to] = lock.ends[side];
    if (distance(point(0), lock.drawn_ends[side]) > most_aside_m) return false;
    if (extend_to && (move_to || !is_a_leg(point(0), *extend_to))) return false;
    if (move_to && distance(point(1), *move_to) <= most_aside_m) return false;
    lost_m += trim_m + distance(point(0), move_to.value_or(point(0)));
  }
  return lost_m < 0.95 * road.plan.length_m();
}

}  // namespace

RoadLock lock_of(const Road& road, const std::vector<double>& centre_z) {
  const RoadPlan& plan = road.plan;
  RoadLock lock{.drawn_ends = {road.spec.points.front().at, road.spec.points.back().at}, .ends = plan.ends};
  for (size_t i = 0; i < plan.station_frames.size(); ++i) {
    const int frame = plan.station_frames[i];
    if (i % stations_a_locked_point == 0 || i + 1 == plan.station_frames.size())
      lock.points.push_back(at_height(plan.frames[frame].at, round_mm(centre_z[frame])));
  }
  return lock;
}

std::optional<EndChange> kept_end(const Road& road, int side) {
  if (road.spec.cut_m[side] > 0) return EndChange{};
  const std::optional<RoadLock>& lock = road.spec.lock;
  if (!lock || !can_keep_ends(road, *lock)) return std::nullopt;
  return lock->ends[side];
}

std::vector<Pin> pins_of_lock(const RoadFrames& frames, const std::vector<Vec3>& lock) {
  const std::vector<Foot> feet = feet_of(frames, lock);
  std::vector<Pin> pins;
  for (size_t i = 0; i < lock.size(); ++i) {
    if (feet[i].distance_m <= most_aside_m) pins.push_back({feet[i].chainage_m, lock[i].z});
  }
  std::stable_sort(pins.begin(), pins.end(), [](const Pin& a, const Pin& b) { return a.chainage_m < b.chainage_m; });
  return pins;
}

std::optional<LockBreach> breach_of_lock(const RoadFrames& frames, const std::vector<double>& centre_z,
                                         const std::vector<Vec3>& lock) {
  const std::vector<Foot> feet = feet_of(frames, lock);
  std::optional<LockBreach> worst;
  const auto size_m = [](const LockBreach& breach) { return breach.aside_m + std::abs(breach.above_m); };
  const auto consider = [&](const LockBreach& breach) {
    if (size_m(breach) > (worst ? size_m(*worst) : most_above_m)) worst = breach;
  };
  for (size_t i = 0; i < lock.size(); ++i) {
    const auto& [chainage_m, aside_m] = feet[i];
    const double above_m = height_at(frames, centre_z, chainage_m) - lock[i].z;
    consider(aside_m > most_aside_m ? LockBreach{lock[i].xy(), aside_m} : LockBreach{lock[i].xy(), 0, above_m});
  }
  for (const auto& [now, then] :
       {std::pair(frames.front().at, lock.front().xy()), {frames.back().at, lock.back().xy()}}) {
    if (distance(now, then) > most_aside_m) consider({then, distance(now, then)});
  }
  return worst;
}

std::optional<LockBreach> overruled_pin(const RoadPlan& plan, const std::vector<double>& centre_z) {
  for (const auto& [chainage_m, z] : plan.drawn_pins) {
    const double above_m = z - height_at(plan.frames, centre_z, chainage_m);
    if (std::abs(above_m) > most_pin_miss_m) return LockBreach{frame_at(plan.frames, chainage_m).at, 0, above_m};
  }
  return std::nullopt;
}

}  // namespace bakewell
