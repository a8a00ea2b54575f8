#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::bake_stale {

void check(const Staleness& stale, RuleContext& context) {
  const std::string stamp_again =
      fmt::format("Bake it again in its editor, then run `bakewell stamp {}`.", context.asset().text());
  context.report(fmt::format("It is out of date: {}.", stale.cause), stale.at, stale.is_stamped ? stamp_again : "")
      .evidence = stale.evidence.hex();
}

const Rule rule(
    {.id = "bake-stale",
     .severity = Severity::error,
     .finds = "A published road, route, placement or bake, or a stamped bake, whose ground has changed since.",
     .harm = "It floats over the new ground, or is buried in it.",
     .fix = "Run `bakewell build`.",
     .withdraws_asset = false,
     .depends_on_command = true,
     .topic = RuleEntry::Topic::staleness},
    check);

}  // namespace bakewell::bake_stale
