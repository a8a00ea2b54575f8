#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::source_ignored {

void check(const IgnoredSource& source, RuleContext& context) {
  context.report(fmt::format("It is made from {}, which lies in a folder under `ignore`.", source.path))
      .naming({source.path})
      .stopping_build();
}

const Rule rule({.id = "source-ignored",
                 .severity = Severity::error,
                 .finds = "An asset that would be published from a folder which pipeline.yaml ignores.",
                 .harm = "What was meant to be left out reaches the game, and other machines may not have it.",
                 .fix = "Move the file among the content, or take its folder out of `ignore`.",
                 .shares_causes = true},
                check);

}  // namespace bakewell::source_ignored
