#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::source_misnamed {

void check(const MisnamedSource& source, RuleContext& context) {
  const std::string cause =
      source.twin.empty()
          ? fmt::format("its output could not be called '{}': {}", context.asset().name(), source.fault)
          : fmt::format("its name differs from that of {} only in letter case, and Windows keeps one of them",
                        source.twin);
  context.report(fmt::format("It is not built, as {}.", cause)).stopping_build();
}

const Rule rule({.id = "source-misnamed",
                 .severity = Severity::error,
                 .finds = "A file under a wildcard whose name Windows forbids, or cannot tell from another's.",
                 .harm = "Its output could not be written or loaded there, so it has none.",
                 .fix = "Rename the file, `exclude` it, or declare it in a manifest under another name.",
                 .withdraws_asset = false},
                check);

}  // namespace bakewell::source_misnamed
