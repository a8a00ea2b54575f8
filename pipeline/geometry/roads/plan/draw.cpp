#include "geometry/roads/plan/draw.h"

#include <cassert>
#include "core/hash.h"
#include "core/text.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/locks.h"

namespace bakewell {
namespace {

constexpr double least_anchor_gap_m = 20;
constexpr double frame_turn_rad = radians(7.5);
constexpr double same_point_m = 0.05;
constexpr double sharpest_turn_deg = 175;
constexpr double longest_road_m = 500'000;

using Points = std::vector<DrawnPoint>;

Points distinct_points(const Points& drawn, bool closed) {
  Points points;
  for (const DrawnPoint& point : drawn) {
    if (points.empty() || distance(points.back().at, point.at) >= same_point_m) {
      points.push_back(point);
    } else if (!points.back().z) {
      points.back().z = point.z;
    }
  }
  if (closed && points.size() > 1 && distance(points.front().at, points.back().at) < same_point_m) points.pop_back();
  return points;
}

/// A finely divided curve, and the chainage at which it passes each drawn point.
struct Curve {
  RoadFrames frames;
  std::vector<double> passes_m;

  void add(Vec2 at, Vec2 heading) {
    const double step_m = frames.empty() ? 0 : distance(frames.back().at, at);
    if (frames.empty() || step_m > 1e-6)
      frames.push_back({at, heading, frames.empty() ? 0 : frames.back().chainage_m + step_m});
  }
  void pass() { passes_m.push_back(frames.back().chainage_m); }
};

/// The length of straight that a corner's arc would like to take on each side.
double wanted_tangent_m(double turn, double stray_m) {
  return std::abs(turn) < 1e-4 ? 0 : std::min(stray_m / std::tan(std::abs(turn) / 4), 60.0);
}

Curve round_polyline(const Points& points, bool closed, double stray_m) {
  const int count = count_of(points);
  const auto at = [&](int i) { return points[(i + count) % count].at; };
  const auto turn_at = [&](int i) {
    const int corner = (i + count) % count;
    return !closed && (corner == 0 || corner == count - 1)
               ? 0
               : turn_rad(at(corner) - at(corner - 1), at(corner + 1) - at(corner));
  };
  // Neighbouring corners share the straight between them so that their radii are equal.
  const auto share_m = [&](int corner, int other) {
    const double mine = std::tan(std::abs(turn_at(corner)) / 2);
    const double theirs = std::tan(std::abs(turn_at(other)) / 2);
    const double straight_m = distance(at(corner), at(other));
    return std::max(straight_m * mine / (mine + theirs), straight_m - wanted_tangent_m(turn_at(other), stray_m));
  };
  Curve curve;
  for (int i = 0; i < count + int{closed}; ++i) {
    const double turn = turn_at(i);
    const Vec2 heading = unit(!closed && i == 0 ? at(1) - at(0) : at(i) - at(i - 1));
    if (wanted_tangent_m(turn, stray_m) == 0) {
      curve.add(at(i), heading);
      curve.pass();
      continue;
    }
    const double tangent_m = std::min({wanted_tangent_m(turn, stray_m), share_m(i, i - 1), share_m(i, i + 1)});
    const double radius_m = tangent_m / std::tan(turn / 2);  // Negative on a left turn.
    const Vec2 centre = at(i) - heading * tangent_m + right_of(heading) * radius_m;
    const int half_steps = ceil_int(std::max(std::abs(turn) / frame_turn_rad, radius_m * turn / 0.5) / 2);
    // A closed road starts and ends in the middle of its first corner.
    for (int step = i == 0 ? half_steps : 0; step <= (i == count ? 1 : 2) * half_steps; ++step) {
      const Vec2 along = turned(heading, turn * step / (2 * half_steps));
      curve.add(centre - right_of(along) * radius_m, along);
      if (step == half_steps) curve.pass();
    }
  }
  return curve;
}

/// One span of a centripetal Catmull-Rom spline, as a cubic from `from` to `to`.
struct SplineSpan {
  Vec2 from;
  Vec2 to;
  Vec2 leaving;
  Vec2 arriving;

  SplineSpan(Vec2 before, Vec2 start, Vec2 finish, Vec2 after) : from(start), to(finish) {
    const auto velocity = [](Vec2 a, Vec2 b, Vec2 c) {
      const double first = std::sqrt(distance(a, b));
      const double second = std::sqrt(distance(b, c));
      return (b - a) * (1 / first) - (c - a) * (1 / (first + second)) + (c - b) * (1 / second);
    };
    leaving = velocity(before, start, finish) * std::sqrt(distance(start, finish));
    arriving = velocity(start, finish, after) * std::sqrt(distance(start, finish));
  }

  Vec2 at(double t) const {
    return mix(from, to, t * t * (3 - 2 * t)) + leaving * (t * square(1 - t)) - arriving * (t * t * (1 - t));
  }
  Vec2 heading(double t) const {
    return unit((to - from) * (6 * t * (1 - t)) + leaving * ((1 - t) * (1 - 3 * t)) + arriving * (t * (3 * t - 2)));
  }

  void trace(Curve& curve, double t0, double t1) const {
    const bool coarse = distance(at(t0), at(t1)) > 0.5 || std::abs(turn_rad(heading(t0), heading(t1))) > frame_turn_rad;
    if (!coarse || t1 - t0 < 1e-7) return curve.add(at(t1), heading(t1));
    trace(curve, t0, (t0 + t1) / 2);
    trace(curve, (t0 + t1) / 2, t1);
  }
};

Curve trace_spline(const Points& points, bool closed) {
  const int count = count_of(points);
  const auto at = [&](int i) {
    if (closed || (i >= 0 && i < count)) return points[(i + count) % count].at;
    return i < 0 ? mix(points[1].at, points[0].at, 2) : mix(points[count - 2].at, points[count - 1].at, 2);
  };
  Curve curve;
  for (int i = 0; i < count - int{!closed}; ++i) {
    const SplineSpan span(at(i - 1), at(i), at(i + 1), at(i + 2));
    if (i == 0) {
      curve.add(span.from, span.heading(0));
      curve.pass();
    }
    span.trace(curve, 0, 1);
    curve.pass();
  }
  return curve;
}

/// The chainages between which stations are spread evenly: the two ends, and some of the drawn points.
///
/// A point is an anchor if its hash is the least of those near it, as in content-defined chunking. So to move one point
/// changes only the anchors near it, and the stations beyond those stay where they are.
std::vector<double> choose_anchors_m(const Points& points, const std::vector<double>& passes_m, double from_m,
                                     double to_m) {
  std::vector<Hash> hashes;
  hashes.reserve(points.size());
  for (const DrawnPoint& point : points)
    hashes.push_back(hash_values(std::llround(point.at.x * 100), std::llround(point.at.y * 100)));
  const auto beats_those_near = [&](int point, int direction) {
    for (int other = point + direction; other >= 0 && other < count_of(points); other += direction) {
      if (std::abs(passes_m[other] - passes_m[point]) >= least_anchor_gap_m) break;
      if (!(hashes[point] < hashes[other])) return false;
    }
    return true;
  };
  std::vector<double> anchors_m{from_m};
  for (int point = 0; point < count_of(points); ++point) {
    const bool is_clear_of_ends = std::min(passes_m[point] - from_m, to_m - passes_m[point]) >= least_anchor_gap_m;
    if (is_clear_of_ends && beats_those_near(point, -1) && beats_those_near(point, 1))
      anchors_m.push_back(passes_m[point]);
  }
  anchors_m.push_back(to_m);
  return anchors_m;
}

std::vector<double> station_chainages_m(const std::vector<double>& anchors_m) {
  std::vector<double> chainages_m{anchors_m.front()};
  for (size_t i = 1; i < anchors_m.size(); ++i) {
    // The slack keeps a last digit from adding a station.
    const int steps = std::max(2, ceil_int((anchors_m[i] - anchors_m[i - 1]) / station_spacing_m - 1e-6));
    for (int step = 1; step <= steps; ++step)
      chainages_m.push_back(mix(anchors_m[i - 1], anchors_m[i], static_cast<double>(step) / steps));
  }
  return chainages_m;
}

/// A frame at each station, and more between them wherever the curve turns sharply.
RoadPlan set_frames(const RoadFrames& curve, const std::vector<double>& stations_m, const CrossSection& section) {
  RoadPlan plan;
  const auto add = [&](Frame frame) {
    const Vec2 heading{round_to(frame.heading.x, 1U << 30U), round_to(frame.heading.y, 1U << 30U)};
    frame = {round_mm(frame.at),
             heading,
             0,
             section.width_m / 2,
             {section.sides[left_hand].width_m, section.sides[right_hand].width_m}};
    if (!plan.frames.empty()) {
      if (frame.at == plan.frames.back().at) return;
      frame.chainage_m = plan.frames.back().chainage_m + round_chainage(distance(plan.frames.back().at, frame.at));
    }
    plan.frames.push_back(frame);
  };

  size_t next = 0;
  for (const double station_m : stations_m) {
    const Frame station = frame_at(curve, station_m);
    for (; next + 1 < curve.size() && curve[next].chainage_m < station.chainage_m; ++next) {
      if (plan.frames.empty()) continue;
      const Frame& beyond = curve[next + 1].chainage_m < station.chainage_m ? curve[next + 1] : station;
      const auto turn_to = [&](const Frame& frame) {
        return std::abs(turn_rad(plan.frames.back().heading, frame.heading));
      };
      const bool apart = turn_to(curve[next]) > 0.2 * frame_turn_rad &&
                         std::abs(turn_rad(curve[next].heading, station.heading)) > 0.2 * frame_turn_rad;
      if (turn_to(beyond) > 1.05 * frame_turn_rad && apart) add(curve[next]);
    }
    add(station);
    plan.station_frames.push_back(count_of(plan.frames) - 1);
  }
  return plan;
}

}  // namespace

std::optional<Refusal> check_points(const RoadSpec& spec, const RoadLimits& limits) {
  const Points points = distinct_points(spec.points, spec.closed);
  const int count = count_of(points);
  const Vec2 start = points.empty() ? Vec2{} : points.front().at;
  const double length_m = drawn_length_m(points);
  if (length_m < limits.least_length_m) return Refusal{start, refused::TooShort{length_m, limits.least_length_m}};
  if (length_m > longest_road_m) return Refusal{start, refused::TooLong{length_m, longest_road_m}};
  for (int i = int{!spec.closed}; i < count - int{!spec.closed}; ++i) {
    const Vec2 corner = points[i].at;
    const Vec2 before = points[(i + count - 1) % count].at;
    const double turn = turn_rad(corner - before, points[(i + 1) % count].at - corner);
    if (degrees(std::abs(turn)) > sharpest_turn_deg) return Refusal{corner, refused::DoublesBack{}};
  }
  return std::nullopt;
}

RoadPlan draw_road(const RoadSpec& spec, const CrossSection& section, const RoadLimits& limits, const EndChange& start,
                   const EndChange& end) {
  Points points = distinct_points(spec.points, spec.closed);
  if (start.move_to) points.front().at = *start.move_to;
  if (end.move_to) points.back().at = *end.move_to;
  if (start.extend_to) points.insert(points.begin(), {*start.extend_to});
  if (end.extend_to) points.push_back({*end.extend_to});
  const Curve curve = spec.shape == RoadShape::spline ? trace_spline(points, spec.closed)
                                                      : round_polyline(points, spec.closed, limits.corner_stray_m);
  const double from_m = start.trim_m + spec.cut_m[0];
  const double kept_m = curve.frames.back().chainage_m - from_m - end.trim_m - spec.cut_m[1];
  assert(kept_m > 0);
  const std::vector<double> anchors_m = choose_anchors_m(points, curve.passes_m, from_m, from_m + kept_m);
  RoadPlan plan = set_frames(curve.frames, station_chainages_m(anchors_m), section);
  for (size_t i = 0; i < points.size(); ++i) {
    const auto& z = points[i].z;
    const double to_end_m = curve.frames.back().chainage_m - curve.passes_m[i];
    if (!z || curve.passes_m[i] < spec.cut_m[0] || to_end_m < spec.cut_m[1]) continue;
    const double near_m = (curve.passes_m[i] - from_m) / kept_m * plan.length_m();
    plan.drawn_pins.push_back(
        {nearest_foot(plan.frames, frame_at(curve.frames, curve.passes_m[i]).at, near_m - 3, near_m + 3).chainage_m,
         *z});
  }
  plan.pins = spec.lock ? pins_of_lock(plan.frames, spec.lock->points) : plan.drawn_pins;
  plan.ends = {start, end};
  return plan;
}

}  // namespace bakewell
