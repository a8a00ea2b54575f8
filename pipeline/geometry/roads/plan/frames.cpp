#include "geometry/roads/plan/frames.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

int chord_at(const RoadFrames& frames, double chainage_m) {
  const auto after = std::upper_bound(frames.begin() + 1, frames.end() - 1, chainage_m,
                                      [](double value, const Frame& frame) { return value < frame.chainage_m; });
  return static_cast<int>(after - frames.begin()) - 1;
}

}  // namespace

Frame frame_at(const RoadFrames& frames, double chainage_m) {
  if (chainage_m <= frames.front().chainage_m || chainage_m >= frames.back().chainage_m) {
    Frame frame = chainage_m <= frames.front().chainage_m ? frames.front() : frames.back();
    frame.at = frame.at + frame.heading * (chainage_m - frame.chainage_m);
    frame.chainage_m = chainage_m;
    return frame;
  }
  const int chord = chord_at(frames, chainage_m);
  const Frame& from = frames[chord];
  const Frame& to = frames[chord + 1];
  const double share = (chainage_m - from.chainage_m) / (to.chainage_m - from.chainage_m);
  return {mix(from.at, to.at, share),
          unit(mix(from.heading, to.heading, share)),
          chainage_m,
          mix(from.half_width_m, to.half_width_m, share),
          {mix(from.sides_m[left_hand], to.sides_m[left_hand], share),
           mix(from.sides_m[right_hand], to.sides_m[right_hand], share)},
          (share < 0.5 ? from : to).wall_room_m};
}

Box bounds_of(const RoadFrames& frames) {
  Box bounds;
  for (const Frame& frame : frames) bounds.add(frame.at);
  return bounds;
}

size_t frame_from(const RoadFrames& frames, double chainage_m) {
  return static_cast<size_t>(
      std::lower_bound(frames.begin(), frames.end() - 1, chainage_m,
                       [](const Frame& frame, double value) { return frame.chainage_m < value; }) -
      frames.begin());
}

double height_at(const RoadFrames& frames, const std::vector<double>& heights, double chainage_m) {
  const size_t after = std::max<size_t>(1, frame_from(frames, chainage_m));
  const double from_m = frames[after - 1].chainage_m;
  return mix(heights[after - 1], heights[after], (chainage_m - from_m) / (frames[after].chainage_m - from_m));
}

std::vector<Vec2> curve_between(Vec2 from, Vec2 from_heading, Vec2 to, Vec2 to_heading) {
  const double gap_m = distance(from, to);
  const Vec2 leaving = from + from_heading * (0.4 * gap_m);
  const Vec2 arriving = to - to_heading * (0.4 * gap_m);
  const int steps = ceil_int(2 * gap_m);
  std::vector<Vec2> points;
  for (int step = 1; step < steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    const Vec2 middle = mix(leaving, arriving, t);
    points.push_back(mix(mix(mix(from, leaving, t), middle, t), mix(middle, mix(arriving, to, t), t), t));
  }
  return points;
}

Foot foot_on_chord(const RoadFrames& frames, int chord, Vec2 point) {
  const Frame& from = frames[chord];
  const Frame& to = frames[chord + 1];
  const double share = nearest_share(from.at, to.at, point);
  return {mix(from.chainage_m, to.chainage_m, share), distance(mix(from.at, to.at, share), point)};
}

Foot nearest_foot(const RoadFrames& frames, Vec2 point, double from_m, double to_m) {
  Foot nearest;
  for (int chord = chord_at(frames, from_m), last = chord_at(frames, to_m); chord <= last; ++chord) {
    const Foot foot = foot_on_chord(frames, chord, point);
    if (foot.distance_m < nearest.distance_m) nearest = foot;
  }
  return nearest;
}

Vec2 across_and_along(const RoadFrames& frames, Vec2 point, double near_m) {
  // Headings are taken over 2 m, so that a texture does not pinch into one point round a sharp corner.
  const auto offset_at = [&](double chainage_m) {
    const Vec2 heading = unit(frame_at(frames, chainage_m + 1).at - frame_at(frames, chainage_m - 1).at);
    const Vec2 offset = point - frame_at(frames, chainage_m).at;
    return Vec2{cross(heading, offset), dot(heading, offset)};
  };
  const Vec2 first = offset_at(near_m);
  if (std::abs(first.y) < 0.002) return {first.x, near_m};
  const auto passed = [&](double chainage_m) { return offset_at(chainage_m).y * first.y <= 0; };
  double before_m = near_m;
  double after_m = near_m + std::copysign(1.5, first.y);
  if (!passed(after_m)) return {first.x, near_m};
  for (int halving = 0; halving < 12; ++halving) {
    const double middle_m = (before_m + after_m) / 2;
    (passed(middle_m) ? after_m : before_m) = middle_m;
  }
  return {offset_at(after_m).x, after_m};
}

double curvature_at(const RoadFrames& frames, double chainage_m, double over_m) {
  const Vec2 middle = frame_at(frames, chainage_m).heading;
  return (turn_rad(frame_at(frames, chainage_m - over_m / 2).heading, middle) +
          turn_rad(middle, frame_at(frames, chainage_m + over_m / 2).heading)) /
         over_m;
}

bool are_walled_apart(const Frame& a, const Frame& b) {
  const auto hides_all_of = [](const Frame& frame, const Frame& other) {
    return frame.has_wall_before(other.at) && frame.has_wall_before(other.across(other.foot_m(left_hand))) &&
           frame.has_wall_before(other.across(other.foot_m(right_hand)));
  };
  return (a.has_wall_before(b.at) && b.has_wall_before(a.at)) || hides_all_of(a, b) || hides_all_of(b, a);
}

bool lies_on_frame(const Frame& frame, Vec2 point) {
  return std::abs(dot(point - frame.at, frame.heading)) < on_line_m &&
         distance(point, frame.at) < frame.outer_m() + on_line_m;
}

bool folds(const Frame& from, const Frame& to, double half_width_m) {
  return std::abs(turn_rad(from.heading, to.heading)) * half_width_m > 0.85 * (to.chainage_m - from.chainage_m);
}

}  // namespace bakewell
