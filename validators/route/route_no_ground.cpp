#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_no_ground {

void check(const RouteFacts& route, RuleContext& context) {
  if (!route.first_bare_place) return;
  const std::string message = fmt::format("There is no ground under {:.1f} m of it, starting at {}.", route.bare_m,
                                          place_text(*route.first_bare_place));
  context.report(message, route.first_bare_place).measuring("metres", round_to(route.bare_m, 10));
}

const Rule rule(
    {.id = "route-no-ground",
     .severity = Severity::error,
     .finds = "A route that leaves the landscape or crosses a hole in it.",
     .harm = "Whatever follows it falls out of the world.",
     .fix = "Move it on to the landscape, or mend the tile there. If its points are centimetres, say `units: cm`."},
    check);

}  // namespace bakewell::route_no_ground
