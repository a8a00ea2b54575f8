#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("route-grade",
                "A route that is steeper over some 2 m than the limit, or than its road's own limit if that is higher.",
                "It goes over a cliff, a wall or the side of a bridge.", "Lead it round, or ease the ground there.");

constexpr double window_m = 2;

}  // namespace

Findings check_grade(const Subject& subject, const SeatedRoute& route, const RoadFigures& figures,
                     const CheckLimits& limits) {
  Findings worst;
  double worst_excess = 0;
  for (size_t to = 0, from = 0; to < route.samples.size(); ++to) {
    const auto run_m = [&](size_t start) { return route.samples[to].distance_m - route.samples[start].distance_m; };
    while (from < to && run_m(from + 1) >= window_m) ++from;
    const double percent = std::abs(route.seats[to].z - route.seats[from].z) / std::max(window_m, run_m(from)) * 100;
    if (percent <= limits.route_grade_percent) continue;
    double limit_percent = limits.route_grade_percent;
    for (const size_t end : {from, to}) {
      // A lane beside the centreline is steeper than it on the inside of a bend.
      if (const auto road = figures(route.seats[end].owner);
          road && road->gradient_limit_percent > limits.route_grade_percent)
        limit_percent = std::max(limit_percent, road->gradient_limit_percent + 1);
    }
    if (percent - limit_percent <= worst_excess) continue;
    worst_excess = percent - limit_percent;
    const Vec2 at = route.samples[to].at;
    worst = {rule.found(
        subject,
        fmt::format("It reaches a grade of {:.0f}% at {}, {:.0f} m along, on {}. The limit there is {:g}%.", percent,
                    place_text(at), route.samples[to].distance_m, route.seats[to].owner, limit_percent),
        at)};
  }
  return worst;
}

}  // namespace bakewell
