#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("route-off-surface", "A route whose source carries heights that no longer lie on the ground.",
                "Anything that still uses that source floats or is buried. Bakewell's own output is seated afresh.",
                "Use the route that Bakewell writes, and drop the heights from the source.");

}  // namespace

Findings check_off_surface(const Subject& subject, const SeatedRoute& route, const CheckLimits& limits) {
  std::vector<std::pair<int, int>> runs;
  int number = 0;
  int off = 0;
  double worst_m = 0;
  Vec2 worst_at;
  for (size_t i = 0; i < route.samples.size(); ++i) {
    const PathSample& sample = route.samples[i];
    if (!sample.drawn || (i > 0 && i + 1 == route.samples.size() && sample.at == route.samples.front().at)) continue;
    ++number;
    const double gap_m = sample.near_z.value_or(route.seats[i].z) - route.seats[i].z;
    if (std::abs(gap_m) <= limits.route_off_surface_m) continue;
    ++off;
    if (runs.empty() || runs.back().second != number - 1) runs.emplace_back(number, number);
    runs.back().second = number;
    if (std::abs(gap_m) <= std::abs(worst_m)) continue;
    worst_m = gap_m;
    worst_at = sample.at;
  }
  if (off == 0) return {};
  Names spans;
  for (const auto& [first, last] : runs)
    spans.push_back(first == last ? std::to_string(first) : fmt::format("{} to {}", first, last));
  return {rule.found(
      subject,
      fmt::format(
          "{} of its source's {} waypoints are off the surface: numbers {}. The worst is {} {:.2f} m {} it, at {}.",
          off, number, listed(spans, 8), worst_m > 0 ? "floating" : "buried", std::abs(worst_m),
          worst_m > 0 ? "above" : "below", place_text(worst_at)),
      worst_at)};
}

}  // namespace bakewell
