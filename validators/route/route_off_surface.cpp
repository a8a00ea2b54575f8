#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_off_surface {

constexpr Limit most_gap_m{.usual = 0.25, .range = {0.001, 1000}, .meaning = "metres above or below the surface"};

void check(const SeatedRouteFacts& facts, RuleContext& context) {
  // One that follows roads has no source.
  if (facts.spec.follows_roads()) return;
  const SeatedRoute& route = facts.route;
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
    if (std::abs(gap_m) <= context.limit(most_gap_m)) continue;
    ++off;
    if (runs.empty() || runs.back().second != number - 1) runs.emplace_back(number, number);
    runs.back().second = number;
    if (std::abs(gap_m) <= std::abs(worst_m)) continue;
    worst_m = gap_m;
    worst_at = sample.at;
  }
  if (off == 0) return;
  Names spans;
  for (const auto& [first, last] : runs)
    spans.push_back(first == last ? std::to_string(first) : fmt::format("{} to {}", first, last));
  const std::string message = fmt::format(
      "{} of its source's {} waypoints are off the surface: numbers {}. The worst is {} {:.2f} m {} it, at {}.", off,
      number, listed(spans, 8), worst_m > 0 ? "floating" : "buried", std::abs(worst_m), worst_m > 0 ? "above" : "below",
      place_text(worst_at));
  context.report(message, worst_at).measuring("waypoints", off).measuring("metres", round_to(std::abs(worst_m), 100));
}

const Rule rule(
    {.id = "route-off-surface",
     .severity = Severity::warning,
     .finds = "A route whose source carries heights that no longer lie on the ground.",
     .harm = "Anything that still uses that source floats or is buried. Bakewell's own output is seated afresh.",
     .fix = "Use the route that Bakewell writes, and drop the heights from the source.",
     .limits = {most_gap_m}},
    check);

}  // namespace bakewell::route_off_surface
