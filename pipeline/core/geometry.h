#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>
#include <numbers>

#include "core/groups.h"

namespace bakewell {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = std::numbers::pi;

constexpr double radians(double angle_deg) { return angle_deg * pi / 180; }
constexpr double degrees(double angle_rad) { return angle_rad * 180 / pi; }
constexpr double square(double value) { return value * value; }
constexpr double mix(double from, double to, double share) { return from + (to - from) * share; }

/// 0 below 0, 1 above 1, and an S-curve between.
constexpr double ease(double value) {
  const double share = std::clamp(value, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// Results are rounded before they pass between steps, so that a tiny change stops there. Never gives -0.
inline double round_to(double value, double parts) { return std::round(value * parts) / parts + 0.0; }
inline double round_mm(double length_m) { return round_to(length_m, 1000); }
inline int floor_int(double value) {
  const auto towards_zero = static_cast<int>(value);
  return towards_zero - int{value < towards_zero};
}
inline int ceil_int(double value) {
  const auto towards_zero = static_cast<int>(value);
  return towards_zero + int{value > towards_zero};
}

/// `size()` as an int, for index arithmetic that may go below zero.
template <class Container>
int count_of(const Container& items) {
  return static_cast<int>(items.size());
}

/// A place or direction in plan, in metres: x is east and y is south.
struct Vec2 {
  double x = 0;
  double y = 0;
  friend auto operator<=>(const Vec2&, const Vec2&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the right of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 right_of(Vec2 heading) { return {-heading.y, heading.x}; }
constexpr Vec2 mix(Vec2 from, Vec2 to, double share) { return from + (to - from) * share; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }
inline Vec2 unit(Vec2 a) { return length(a) > 0 ? a * (1 / length(a)) : Vec2{1, 0}; }
inline Vec2 round_mm(Vec2 a) { return {round_mm(a.x), round_mm(a.y)}; }
/// The turn from one heading to another; positive to the right.
inline double turn_rad(Vec2 from, Vec2 to) { return std::atan2(cross(from, to), dot(from, to)); }
inline Vec2 turned(Vec2 heading, double angle_rad) {
  return heading * std::cos(angle_rad) + right_of(heading) * std::sin(angle_rad);
}

/// How far along a segment, from 0 to 1, it comes nearest to `point`.
inline double nearest_share(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 along = to - from;
  return dot(along, along) > 0 ? std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0) : 0;
}
inline double distance_to_segment(Vec2 from, Vec2 to, Vec2 point) {
  return distance(mix(from, to, nearest_share(from, to, point)), point);
}

/// Where two segments cross, as a share of each.
struct SegmentCrossing {
  bool found = false;
  double first_share = 0;
  double second_share = 0;
};

inline SegmentCrossing cross_segments(Vec2 a_from, Vec2 a_to, Vec2 b_from, Vec2 b_to) {
  const double area = cross(a_to - a_from, b_to - b_from);
  if (std::abs(area) < 1e-12) return {};
  const double first = cross(b_from - a_from, b_to - b_from) / area;
  const double second = cross(b_from - a_from, a_to - a_from) / area;
  constexpr double slack = 1e-9;
  return {first >= -slack && first <= 1 + slack && second >= -slack && second <= 1 + slack, first, second};
}

/// A place in the world, in metres: z is up.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  Vec2 xy() const { return {x, y}; }
  friend auto operator<=>(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 at_height(Vec2 place, double z) { return {place.x, place.y, z}; }
constexpr Vec3 mix(Vec3 from, Vec3 to, double share) {
  return {mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share)};
}

/// The upward unit normal of ground that rises by `slope` for each metre east and south.
inline Vec3 normal_of_slope(Vec2 slope) {
  const double size = std::sqrt(1 + dot(slope, slope));
  return {-slope.x / size, -slope.y / size, 1 / size};
}

/// A rectangle in plan; empty until something is added.
struct Box {
  Vec2 low{infinity, infinity};
  Vec2 high{-infinity, -infinity};

  static Box around(Vec2 centre, double radius_m) { return Box{centre, centre}.grown(radius_m); }
  bool empty() const { return low.x > high.x; }
  Vec2 centre() const { return mix(low, high, 0.5); }
  Box grown(double margin_m) const { return {low - Vec2{margin_m, margin_m}, high + Vec2{margin_m, margin_m}}; }
  bool contains(Vec2 point) const { return overlaps({point, point}); }
  bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  void add(Vec2 point) { add(Box{point, point}); }
  void add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
};

inline Box overlap_of(const Box& a, const Box& b) {
  if (!a.overlaps(b)) return {};
  return {{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
          {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
}

/// 0 where they touch or overlap.
inline double gap_between(const Box& a, const Box& b) {
  return length({std::max({0.0, a.low.x - b.high.x, b.low.x - a.high.x}),
                 std::max({0.0, a.low.y - b.high.y, b.low.y - a.high.y})});
}

template <class... Points>
Box box_of(Points... points) {
  Box box;
  (box.add(points), ...);
  return box;
}

}  // namespace bakewell
