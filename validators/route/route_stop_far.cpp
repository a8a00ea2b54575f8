#include <fmt/format.h>

#include <algorithm>

#include "kinds/route/facts.h"
#include "validators/rule.h"

namespace bakewell::route_stop_far {

constexpr double farthest_m = 25;

void check_stop(const StopSpec& stop, const SeatedRoute& route, RuleContext& context) {
  double least_m = infinity;
  for (const PathSample& sample : route.samples) least_m = std::min(least_m, distance(sample.at, stop.at));
  if (least_m <= farthest_m) return;
  const std::string message =
      fmt::format("Its stop '{}' at {} is {:.0f} m from it.", stop.name, place_text(stop.at), least_m);
  context.report(message, stop.at).naming({stop.name}).measuring("metres", std::round(least_m));
}

void check(const SeatedRouteFacts& facts, RuleContext& context) {
  for (const StopSpec& stop : facts.spec.stops) check_stop(stop, facts.route, context);
}

const Rule rule({.id = "route-stop-far",
                 .severity = Severity::warning,
                 .finds = "A stop that is over 25 m from its route.",
                 .harm = "The vehicle stops at the nearest point of the route, where nobody is waiting.",
                 .fix = "Correct the stop's `at`, or lead the route past it."},
                check);

}  // namespace bakewell::route_stop_far
