#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_grade {

constexpr Limit steepest_percent{.usual = 35, .range = {0.1, 1000}, .meaning = "percent, over 2 m"};

constexpr double window_m = 2;

/// On a road that is allowed to be steeper than the usual limit, the road's own counts.
double limit_on(const RoadFigures* road, double usual_percent) {
  if (road == nullptr || road->gradient_limit_percent <= usual_percent) return usual_percent;
  // A lane beside the centreline is steeper than it on the inside of a bend.
  return road->gradient_limit_percent + 1;
}

void check(const SeatedRouteFacts& facts, RuleContext& context) {
  const SeatedRoute& route = facts.route;
  const double usual_percent = context.limit(steepest_percent);
  double worst_percent = 0;
  double its_limit_percent = 0;
  std::optional<size_t> worst;
  for (size_t to = 0, from = 0; to < route.samples.size(); ++to) {
    const auto run_m = [&](size_t start) { return route.samples[to].distance_m - route.samples[start].distance_m; };
    while (from < to && run_m(from + 1) >= window_m) ++from;
    const double percent = std::abs(route.seats[to].z - route.seats[from].z) / std::max(window_m, run_m(from)) * 100;
    if (percent <= usual_percent) continue;
    const double limit_percent = std::max(limit_on(facts.figures_of(route.seats[from].owner), usual_percent),
                                          limit_on(facts.figures_of(route.seats[to].owner), usual_percent));
    if (percent - limit_percent <= worst_percent - its_limit_percent) continue;
    worst_percent = percent;
    its_limit_percent = limit_percent;
    worst = to;
  }
  if (!worst) return;
  const PathSample& sample = route.samples[*worst];
  const std::string message = fmt::format(
      "It reaches a grade of {:.0f}% at {}, {:.0f} m along, on {}. The limit there is {:g}%.", worst_percent,
      place_text(sample.at), sample.distance_m, route.seats[*worst].owner.text(), its_limit_percent);
  context.report(message, sample.at).measuring("percent", std::round(worst_percent));
}

const Rule rule(
    {.id = "route-grade",
     .severity = Severity::error,
     .finds = "A route that is steeper over some 2 m than the limit, or than its road's own limit if that is higher.",
     .harm = "It goes over a cliff, a wall or the side of a bridge.",
     .fix = "Lead it round, or ease the ground there.",
     .limits = {steepest_percent}},
    check);

}  // namespace bakewell::route_grade
