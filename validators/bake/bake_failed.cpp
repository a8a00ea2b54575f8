#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/bake/facts.h"

namespace bakewell::bake_failed {

void check(const BakeFacts& bake, RuleContext& context) {
  if (bake.failure.empty()) return;
  const std::string output = bake.output.empty() ? "" : " Its output ends:\n" + bake.output;
  context.report(fmt::format("It failed: {}.{}", bake.failure, output));
}

const Rule rule(
    {.id = "bake-failed",
     .severity = Severity::error,
     .finds = "A bake whose program could not start, failed, or ran out of time.",
     .harm = "The game is left without that bake.",
     .fix = "Mend what the program's output shows. If it only needs longer, give the bake a `timeout` in seconds.",
     .depends_on_command = true},
    check);

}  // namespace bakewell::bake_failed
