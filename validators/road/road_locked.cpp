#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_locked {

void check(const LockFacts& lock, RuleContext& context) {
  const std::string road = context.asset().name();
  if (!lock.is_declared) {
    context.report("It is locked, and no manifest or map has it any more.", lock.start,
                   fmt::format("Restore it, or run `bakewell lock --remove {}`.", road));
  } else if (!lock.is_built) {
    context.report("It is locked, and cannot be built where it was. Its other finding says why.", lock.start,
                   "Mend what that finding names. The lock can stay.");
  } else if (lock.breach && lock.breach->aside_m > 0) {
    const std::string message = fmt::format("It is locked, and its line has moved by {:.1f} m at {}.",
                                            lock.breach->aside_m, place_text(lock.breach->at));
    context.report(message, lock.breach->at).measuring("metres", round_to(lock.breach->aside_m, 10));
  } else if (lock.breach) {
    const double off_m = std::abs(lock.breach->above_m);
    const std::string message =
        fmt::format("At {} it lies {:.2f} m {} than it was locked.", place_text(lock.breach->at), off_m,
                    lock.breach->above_m > 0 ? "higher" : "lower");
    context.report(message, lock.breach->at).measuring("metres", round_to(off_m, 100));
  } else if (const auto& pin = lock.overruled_pin) {
    context.report(fmt::format("It is locked, and its point at {} asks for it to lie {:.1f} m {}.", place_text(pin->at),
                               std::abs(pin->above_m), pin->above_m > 0 ? "higher" : "lower"),
                   pin->at);
  }
}

const Rule rule({.id = "road-locked",
                 .severity = Severity::error,
                 .finds = "A road that `bakewell lock` has locked, and that has moved, is gone or cannot be built.",
                 .harm = "Whatever was placed along it floats, or is buried.",
                 .fix = "Undo the edit. If it is meant, run `bakewell lock --remove` on the road, and lock it again "
                        "once it is approved."},
                check);

}  // namespace bakewell::road_locked
