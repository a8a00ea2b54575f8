#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_clearance {

constexpr Limit least_clearance_m{.usual = 0.1, .range = {0.001, 2}, .meaning = "metres above the carved ground"};

void check(const PavingFacts& paving, RuleContext& context) {
  const Clearance& clearance = paving.clearance;
  const double wanted_m = clearance.bridge ? 0.001 : context.limit(least_clearance_m);
  if (clearance.least_m >= wanted_m) return;
  const std::string message = fmt::format(
      "At {} its surface is {:.3f} m {} the carved ground, and must be {:g} m above it.", place_text(clearance.at),
      std::abs(clearance.least_m), clearance.least_m < 0 ? "under" : "above", wanted_m);
  context.report(message, clearance.at).measuring("metres short", round_to(wanted_m - clearance.least_m, 1000));
}

const Rule rule(
    {.id = "road-clearance",
     .severity = Severity::error,
     .finds = "A finished road that lies too near the carved ground, or under it. It is measured on the output.",
     .harm = "Grass shows through the road, or flickers against it at a distance.",
     .fix = "Lower the bottom of the landscape's `height` range so that the ground can be cut, raise any pin there, or "
            "deepen `formation`.",
     .limits = {least_clearance_m}},
    check);

}  // namespace bakewell::road_clearance
