#include <fmt/format.h>

#include "diagnostics/diagnostics.h"
#include "diagnostics/rule.h"

namespace bakewell::waiver_expired {

void check(const WaiverDate& facts, RuleContext& context) {
  const Waiver& waiver = facts.waiver;
  if (waiver.until.empty() || waiver.until >= facts.today) return;
  const std::string message =
      fmt::format("The waiver of {} ran out on {}. Its reason was: {}", waiver.rule, waiver.until, waiver.reason);
  context.report(message).naming({waiver.rule});
}

const Rule rule({.id = "waiver-expired",
                 .severity = Severity::error,
                 .finds = "A waiver whose `until` date has passed.",
                 .harm = "What it hides was meant to be mended by now.",
                 .fix = "Mend the fault and remove the waiver, or agree a later date.",
                 .withdraws_asset = false},
                check);

}  // namespace bakewell::waiver_expired
