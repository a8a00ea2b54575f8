#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_hold_timeout {

bool is_for_signals(const HoldSpec& hold) {
  const std::string thing = lower_case(hold.waits_for);
  return thing.find("signal") != std::string::npos || thing.find("light") != std::string::npos;
}

/// `slowest` has the longest cycle of the signals that the route passes. It is null if there are none.
void check_hold(const HoldSpec& hold, const PassedSignals* slowest, RuleContext& context) {
  Names faults;
  if (hold.timeout_s.value_or(0) <= 0) {
    faults.emplace_back("no `timeout`, so it may wait for ever");
  } else if (slowest != nullptr && is_for_signals(hold) && hold.timeout_s <= slowest->cycle_s) {
    faults.push_back(fmt::format("a `timeout` of {:g} s, no longer than the cycle of {:g} s at {}, so it may go on red",
                                 hold.timeout_s.value_or(0), slowest->cycle_s, slowest->junction.text()));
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
  const auto slowest =
      std::max_element(route.signals.begin(), route.signals.end(),
                       [](const PassedSignals& a, const PassedSignals& b) { return a.cycle_s < b.cycle_s; });
  for (const HoldSpec& hold : route.spec.holds)
    check_hold(hold, slowest == route.signals.end() ? nullptr : &*slowest, context);
}

const Rule rule({.id = "route-hold-timeout",
                 .severity = Severity::error,
                 .finds = "A hold with no `timeout`, with no `release_after` distance, or with a timeout no longer "
                          "than its `cycle` or that of any signals that the route passes.",
                 .harm = "The vehicle waits for ever, creeps and stops for ever, or runs a red light.",
                 .fix = "Give the hold a `timeout` longer than any `cycle`, and a `release_after` distance that takes "
                        "it past what it waited for."},
                check);

}  // namespace bakewell::route_hold_timeout
