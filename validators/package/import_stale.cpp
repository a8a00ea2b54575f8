#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::import_stale {

void check(const StaleImport& stale, RuleContext& context) {
  std::string message = fmt::format("{} has changed since the package imported it", stale.source);
  if (!stale.recorded_path.ends_with(stale.source)) message += " as " + stale.recorded_path;
  context.report(message + ".").naming({stale.source}).evidence = stale.evidence.hex();
}

const Rule rule(
    {.id = "import-stale",
     .severity = Severity::warning,
     .finds = "A source file that has changed since an Unreal package imported it.",
     .harm = "The game has the old one, and the next person to reimport gets a change that they did not make.",
     .fix = "Reimport the asset in the editor, and save it."},
    check);

}  // namespace bakewell::import_stale
