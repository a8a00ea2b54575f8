#include <fmt/format.h>

#include "diagnostics/rule.h"

namespace bakewell::source_lfs_pointer {

void check(const SourceFault& fault, RuleContext& context) {
  if (fault.kind != SourceFault::Kind::lfs_pointer) return;
  context.report(fmt::format("{} is a Git LFS pointer, not the file itself.", fault.path))
      .naming({fault.path})
      .stopping_build();
}

const Rule rule({.id = "source-lfs-pointer",
                 .severity = Severity::error,
                 .finds = "A Git LFS pointer in place of its file.",
                 .harm = "The content itself was never downloaded.",
                 .fix = "Run `git lfs pull`.",
                 .shares_causes = true},
                check);

}  // namespace bakewell::source_lfs_pointer
