#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_off_road {

constexpr double least_run_m = 2;

void check(const SeatedRouteFacts& facts, RuleContext& context) {
  if (facts.spec.off_road) return;
  const SeatedRoute& route = facts.route;
  double total_m = 0;
  double longest_m = 0;
  size_t longest_start = 0;
  for (size_t i = 1, start = 0; i < route.samples.size(); ++i) {
    if (!is_verge(route.seats[i].paving.value_or(Paving::verge))) {
      start = i;
      continue;
    }
    total_m += route.samples[i].distance_m - route.samples[i - 1].distance_m;
    if (route.samples[i].distance_m - route.samples[start].distance_m <= longest_m) continue;
    longest_m = route.samples[i].distance_m - route.samples[start].distance_m;
    longest_start = start;
  }
  if (longest_m < least_run_m) return;
  const Vec2 at = route.samples[longest_start].at;
  const std::string message =
      fmt::format("{:.0f} m of its {:.0f} m are off the road. The longest stretch is {:.0f} m, from {}.", total_m,
                  route.samples.back().distance_m, longest_m, place_text(at));
  context.report(message, at).measuring("metres", std::round(total_m));
}

const Rule rule({.id = "route-off-road",
                 .severity = Severity::warning,
                 .finds = "A route that runs over terrain or a verge.",
                 .harm = "Its road has probably moved away, and left the traffic on the grass.",
                 .fix = "Move it back on to the road, or declare it `along:` the road so that it follows. Say "
                        "`off_road: true` if it is meant."},
                check);

}  // namespace bakewell::route_off_road
