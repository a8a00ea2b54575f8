#include <fmt/format.h>

#include "diagnostics/rule.h"

namespace bakewell::source_case {

void check(const SourceFault& fault, RuleContext& context) {
  if (fault.kind != SourceFault::Kind::wrong_case) return;
  context.report(fmt::format("There is no file {}, but there is {}.", fault.path, fault.detail))
      .naming({fault.path})
      .stopping_build();
}

const Rule rule({.id = "source-case",
                 .severity = Severity::error,
                 .finds = "A path whose letter case differs from its file's.",
                 .harm = "It works on Windows and fails on a Linux build farm.",
                 .fix = "Spell the path as the file is spelt."},
                check);

}  // namespace bakewell::source_case
