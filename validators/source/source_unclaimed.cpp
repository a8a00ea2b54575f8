#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::source_unclaimed {

void check(const UnclaimedSource& source, RuleContext& context) {
  if (!source.noun.empty()) {
    context.report(fmt::format("No asset is made from the {} {}.", source.noun, context.asset().name()));
    return;
  }
  context.report(
      fmt::format("{} cannot be listed, so it may hold files that no asset is made from.", context.asset().name()), {},
      "Check its permissions, or put it under `ignore` in pipeline.yaml.");
}

const Rule rule({.id = "source-unclaimed",
                 .severity = Severity::warning,
                 .finds = "A model, image, heightmap or folder of Unreal packages that no asset is made from, and that "
                          "no `exclude` or `ignore` leaves out.",
                 .harm = "Nothing checks it, and the game does not get it.",
                 .fix = "Run `bakewell init` again to declare it, or put it under `ignore` in pipeline.yaml.",
                 .withdraws_asset = false,
                 .needs_whole_project = true},
                check);

}  // namespace bakewell::source_unclaimed
