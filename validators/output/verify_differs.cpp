#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::verify_differs {

void check(const Difference& difference, RuleContext& context) {
  if (!difference.step.empty()) {
    context.report(
        fmt::format("Its step '{}' gives another result than the cached one, from the same inputs.", difference.step));
    return;
  }
  const char* fault = difference.is_published ? "is not what the sources give" : "is not in the output folder";
  if (difference.is_left_over) fault = "is still published, though no asset gives it";
  context.report(fmt::format("{} {}.", difference.path, fault), {},
                 "Run `bakewell build`. If that does not mend it, look for a step that differs.");
}

const Rule rule({.id = "verify-differs",
                 .severity = Severity::error,
                 .finds = "A step or a published file that `bakewell verify` computed again, and got other bytes for.",
                 .harm = "What the game gets depends on which machine built it, or when.",
                 .fix = "If it is a bake's own program, take any date, random seed or undeclared input out of it. "
                        "Otherwise delete .bakewell/ and any shared cache, and build again."},
                check);

}  // namespace bakewell::verify_differs
