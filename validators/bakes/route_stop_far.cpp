#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("route-stop-far", "A stop that is over 25 m from its route.",
                "The vehicle stops at the nearest point of the route, where nobody is waiting.",
                "Correct the stop's `at`, or lead the route past it.");

constexpr double farthest_m = 25;

}  // namespace

Findings check_stop(const Subject& subject, const StopSpec& stop, const SeatedRoute& route) {
  double least_m = infinity;
  for (const PathSample& sample : route.samples) least_m = std::min(least_m, distance(sample.at, stop.at));
  if (least_m <= farthest_m) return {};
  return {rule.found(subject,
                     fmt::format("Its stop '{}' at {} is {:.0f} m from it.", stop.name, place_text(stop.at), least_m),
                     stop.at)};
}

}  // namespace bakewell
