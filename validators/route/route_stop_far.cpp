#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_stop_far {

constexpr double farthest_m = 25;

void check_stop(const StopSpec& stop, double least_m, RuleContext& context) {
  if (least_m <= farthest_m) return;
  const std::string message =
      fmt::format("Its stop '{}' at {} is {:.0f} m from it.", stop.name, place_text(stop.at), least_m);
  context.report(message, stop.at).naming({stop.name}).measuring("metres", std::round(least_m));
}

void check(const SeatedRouteFacts& facts, RuleContext& context) {
  const std::vector<PathSample>& samples = facts.route.samples;
  const std::vector<Vec2> places = places_of_stops(facts.spec);
  const std::vector<size_t> nearest = nearest_samples(samples, samples.size(), places);
  for (size_t i = 0; i < places.size(); ++i)
    check_stop(facts.spec.stops[i], distance(samples[nearest[i]].at, places[i]), context);
}

const Rule rule({.id = "route-stop-far",
                 .severity = Severity::warning,
                 .finds = "A stop that is over 25 m from its route.",
                 .harm = "The vehicle stops at the nearest point of the route, where nobody is waiting.",
                 .fix = "Correct the stop's `at`, or lead the route past it."},
                check);

}  // namespace bakewell::route_stop_far
