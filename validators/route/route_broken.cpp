#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_broken {

void check(const RouteFacts& route, RuleContext& context) {
  if (route.break_cause.empty()) return;
  const bool is_ended = route.break_cause.ends_with('?') || route.break_cause.ends_with('.');
  context.report(fmt::format("It cannot be driven: {}{}", route.break_cause, is_ended ? "" : "."));
}

const Rule rule(
    {.id = "route-broken",
     .severity = Severity::error,
     .finds = "A route that gives no path: its roads do not meet, it drives up a one-way road, no lawful way leads "
              "through its points or streets, or it has no length.",
     .harm = "Nothing can follow it.",
     .fix = "Mend any road that it names. Otherwise list roads that meet, in the order of driving, or correct its "
            "points. A closed road, a barrier or a banned turn may leave its `vehicle` no way."},
    check);

}  // namespace bakewell::route_broken
