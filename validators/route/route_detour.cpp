#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_detour {

void check(const Detour& detour, RuleContext& context) {
  const Names roads = texts_of(detour.refused_roads);
  const std::string message = fmt::format(
      "It would run along {}, which cannot be built there. The way that it takes is {:.0f} m long, and not {:.0f} m.",
      listed(roads, 4), detour.length_m, detour.wanted_length_m);
  context.report(message, detour.at).naming(roads).measuring("metres", std::round(detour.length_m));
}

const Rule rule(
    {.id = "route-detour",
     .severity = Severity::warning,
     .finds = "A route with `via` or streets that goes another way, because a road on its quickest is refused.",
     .harm = "It passes other places and takes longer, so its stops and its timetable no longer fit.",
     .fix = "Mend the error of that road. `bakewell lock` keeps a road as it is when the ground changes."},
    check);

}  // namespace bakewell::route_detour
