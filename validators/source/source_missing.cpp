#include <fmt/format.h>

#include "diagnostics/rule.h"

namespace bakewell::source_missing {

void check(const SourceFault& fault, RuleContext& context) {
  if (fault.kind != SourceFault::Kind::missing) return;
  context.report(fmt::format("There is no file {}.{}{}", fault.path, fault.detail.empty() ? "" : " ", fault.detail))
      .naming({fault.path})
      .stopping_build();
}

const Rule rule({.id = "source-missing",
                 .severity = Severity::error,
                 .finds = "A source file that is not there.",
                 .harm = "Its asset cannot be built.",
                 .fix = "Restore or add the file, or correct the path, which starts from the folder of pipeline.yaml.",
                 .topic = RuleEntry::Topic::absent_file},
                check);

}  // namespace bakewell::source_missing
