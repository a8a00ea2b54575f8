#include "report/viewpoint.h"

namespace bakewell {
namespace {

// A bus driver's.
constexpr double eye_height_m = 2.2;
constexpr double look_ahead_m = 12;
constexpr double downward_slope = 0.07;

Viewpoint looking_along(const std::vector<Vec3>& points, size_t next, Vec3 seat) {
  while (next + 1 < points.size() && distance(points[next].xy(), seat.xy()) < look_ahead_m) ++next;
  const bool is_at_end = distance(points[next].xy(), seat.xy()) < 1;
  const Vec3 from = is_at_end ? points[next - 1] : seat;
  const Vec2 way = points[next].xy() - from.xy();
  const double slope = (points[next].z - from.z) / length(way) - downward_slope;
  return {at_height(seat.xy(), seat.z + eye_height_m), at_height(seat.xy() + unit(way), seat.z + eye_height_m + slope)};
}

}  // namespace

std::optional<Viewpoint> drivers_seat(const Preview& preview, const std::string& name,
                                      std::optional<double> heading_deg) {
  const Vec2 place = preview.area.centre();
  const Vec2 wanted_way = heading_deg ? turned({1, 0}, radians(*heading_deg)) : Vec2{};
  std::optional<Viewpoint> nearest;
  double least_m = infinity;
  for (const auto& [asset, points] : preview.lines) {
    if (!name.empty() && !("/" + asset.text()).ends_with("/" + name)) continue;
    for (size_t i = 1; i < points.size(); ++i) {
      const Vec2 way = points[i].xy() - points[i - 1].xy();
      const Vec3 seat = mix(points[i - 1], points[i], nearest_share(points[i - 1].xy(), points[i].xy(), place));
      if (way == Vec2{} || dot(way, wanted_way) < 0 || !preview.area.contains(seat.xy())) continue;
      if (distance(seat.xy(), place) >= least_m) continue;
      least_m = distance(seat.xy(), place);
      nearest = looking_along(points, i, seat);
    }
  }
  return nearest;
}

}  // namespace bakewell
