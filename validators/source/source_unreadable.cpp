#include <fmt/format.h>

#include "validators/rule.h"

namespace bakewell::source_unreadable {

void check(const SourceFault& fault, RuleContext& context) {
  if (fault.kind != SourceFault::Kind::unreadable) return;
  context.report(fmt::format("{} cannot be used: {}.", fault.path, fault.detail)).naming({fault.path});
}

const Rule rule({.id = "source-unreadable",
                 .severity = Severity::error,
                 .finds = "A source that is empty, damaged, or in a form that Bakewell does not read.",
                 .harm = "Its asset cannot be built, and a guess might be wrong without a word.",
                 .fix = "Mend what the message names, or export the file again."},
                check);

}  // namespace bakewell::source_unreadable
