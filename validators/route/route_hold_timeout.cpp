#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_hold_timeout {

void check_hold(const HoldSpec& hold, RuleContext& context) {
  Names faults;
  if (hold.timeout_s.value_or(0) <= 0) {
    faults.emplace_back("no `timeout`, so it may wait for ever");
  } else if (hold.timeout_s <= hold.cycle_s) {
    faults.push_back(fmt::format("a `timeout` of {:g} s, no longer than its `cycle` of {:g} s, so it may go on red",
                                 hold.timeout_s.value_or(0), hold.cycle_s.value_or(0)));
  }
  if (hold.release_after_m.value_or(0) <= 0)
    faults.emplace_back("no `release_after` distance, so it would creep and stop again for ever");
  if (faults.empty()) return;
  context.report(fmt::format("Its hold for '{}' has {}.", hold.waits_for, joined(faults, "; and ")))
      .naming({hold.waits_for})
      .measuring("faults", count_of(faults));
}

void check(const RouteFacts& route, RuleContext& context) {
  for (const HoldSpec& hold : route.spec.holds) check_hold(hold, context);
}

const Rule rule({.id = "route-hold-timeout",
                 .severity = Severity::error,
                 .finds = "A hold with no `timeout`, with no `release_after` distance, or with a timeout no longer "
                          "than its signal's `cycle`.",
                 .harm = "The vehicle waits for ever, creeps and stops for ever, or runs a red light.",
                 .fix = "Give the hold a `timeout` longer than any `cycle`, and a `release_after` distance that takes "
                        "it past what it waited for."},
                check);

}  // namespace bakewell::route_hold_timeout
