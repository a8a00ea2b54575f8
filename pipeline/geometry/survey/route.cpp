#include "geometry/survey/route.h"
#include "core/nearest_point.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

constexpr double sample_step_m = 0.25;
constexpr double plan_tolerance_m = 0.05;
// Surfaces this far apart are different storeys.
constexpr double storey_m = 1.5;
constexpr double portal_step_m = 0.6;

const Surface& choose(const SurfaceStack& stack, std::optional<double> near_z) {
  if (!near_z) return stack.front();
  // At a portal the ground above starts level with the road.
  const auto tunnel = std::find_if(stack.begin(), stack.end(), [&](const Surface& surface) {
    return surface.structure == Structure::tunnel && std::abs(surface.z - *near_z) < portal_step_m;
  });
  if (tunnel != stack.end()) return *tunnel;
  if (std::abs(stack.front().z - *near_z) < storey_m) return stack.front();
  const bool under_bridge = stack.front().structure == Structure::bridge;
  const auto same_storey = std::find_if(stack.begin(), stack.end(), [&](const Surface& surface) {
    return (surface.paving || under_bridge) && std::abs(surface.z - *near_z) < storey_m;
  });
  return same_storey != stack.end() ? *same_storey : stack.front();
}

bool is_in_doubt(const SurfaceStack& stack) {
  return stack.empty() || stack.front().structure == Structure::bridge || stack.back().structure == Structure::tunnel;
}

}  // namespace

std::vector<PathSample> sample_path(std::vector<DrawnPoint> points, bool closed, bool points_are_drawn) {
  if (closed) points.push_back(points.front());
  std::vector<PathSample> samples{{round_mm(points.front().at), 0, true, points.front().z}};
  for (const DrawnPoint& point : points) {
    const PathSample from = samples.back();
    const double length_m = distance(from.at, round_mm(point.at));
    const int steps = ceil_int(length_m / (sample_step_m - 0.002));
    for (int step = 1; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      samples.push_back({round_mm(mix(from.at, point.at, share)), from.distance_m + length_m * share,
                         step == steps && points_are_drawn, step == steps ? point.z : std::nullopt});
    }
  }
  samples.back().drawn = true;
  return samples;
}

std::vector<std::optional<Surface>> seat_path(const std::vector<PathSample>& samples,
                                              const std::vector<SurfaceStack>& stacks) {
  const int count = count_of(samples);
  // Start where there is no doubt, and carry the storey on from there in both directions.
  int start = 0;
  while (start < count && is_in_doubt(stacks[start])) ++start;
  if (start == count || samples.front().near_z) start = 0;
  std::vector<std::optional<Surface>> seats(samples.size());
  for (const int direction : {1, -1}) {
    std::optional<double> near_z = samples[start].near_z;
    for (int i = start; i >= 0 && i < count; i += direction) {
      if (stacks[i].empty()) continue;
      const Surface& surface = choose(stacks[i], near_z);
      near_z = surface.z;
      seats[i] = surface;
    }
  }
  return seats;
}

std::vector<size_t> pick_waypoints(const std::vector<PathSample>& samples, const std::vector<Surface>& seats,
                                   double spacing_m, double tolerance_m) {
  const auto reaches = [&](size_t from, size_t to) {
    if (std::hypot(samples[to].distance_m - samples[from].distance_m, seats[to].z - seats[from].z) > spacing_m - 0.002)
      return false;
    for (size_t i = from + 1; i < to; ++i) {
      const double share = nearest_share(samples[from].at, samples[to].at, samples[i].at);
      // Some of the tolerance is left for the ground between samples.
      const bool off_surface = std::abs(mix(seats[from].z, seats[to].z, share) - seats[i].z) > 0.7 * tolerance_m;
      if (off_surface || distance(mix(samples[from].at, samples[to].at, share), samples[i].at) > plan_tolerance_m)
        return false;
    }
    return true;
  };
  std::vector<size_t> kept{0};
  // Halving, rather than stepping on from the last waypoint, keeps an edit from shifting all that follow.
  const auto fill = [&](const auto& self, size_t from, size_t to) -> void {
    if (to == from + 1 || reaches(from, to)) return kept.push_back(to);
    self(self, from, (from + to) / 2);
    self(self, (from + to) / 2, to);
  };
  for (size_t i = 1; i < samples.size(); ++i) {
    if (samples[i].drawn) fill(fill, kept.back(), i);
  }
  return kept;
}

std::vector<size_t> nearest_samples(const std::vector<PathSample>& samples, size_t count,
                                    const std::vector<Vec2>& places) {
  if (places.empty()) return {};
  std::vector<Vec2> path(std::max<size_t>(count, 1));
  for (size_t i = 0; i < path.size(); ++i) path[i] = samples[i].at;
  const NearestPoint nearest(std::move(path));
  std::vector<size_t> indices;
  indices.reserve(places.size());
  for (const Vec2 place : places) indices.push_back(nearest.index_for(place));
  return indices;
}

}  // namespace bakewell
