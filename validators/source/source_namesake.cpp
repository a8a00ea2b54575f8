#include <fmt/format.h>

#include "assets/asset.h"
#include "core/paths.h"
#include "diagnostics/rule.h"

namespace bakewell::source_namesake {

void check(const Namesakes& files, RuleContext& context) {
  const std::string& id = context.asset().text();
  const std::string outcome = files.is_published ? "What was published under that id is kept for now."
                                                 : "Each has its ending in its id instead.";
  const std::string fix = fmt::format(
      "Declare the one that is meant by name, as in `{}: {{source: {}}}`, or rename or `exclude` the others.",
      context.asset().name(), files.paths.front());
  Finding& finding = context.report(fmt::format("{} would all be {}. {}", listed(files.paths), id, outcome), {}, fix)
                         .naming(files.paths);
  if (files.is_published) finding.stopping_build().severity = Severity::error;
}

void check_lost(const LostNamesake& lost, RuleContext& context) {
  const std::string message =
      fmt::format("It was published as {}, and loses that ending now that it has no namesake.", lost.former_id.text());
  context.report(message, {}, "Point the game at its new output, or declare it by name under the old id.");
}

bool concerns_file(const Finding& finding, const std::string& file) { return contains(finding.names, file); }

const Rule rule({.id = "source-namesake",
                 .severity = Severity::warning,
                 .finds = "Files under one wildcard whose names differ only in their endings. It is an error where one "
                          "of them is published already.",
                 .harm = "Adding or removing one changes the other's id and output, and the game looks for the old.",
                 .fix = "Declare the one that is meant by name, or rename or `exclude` the others.",
                 .withdraws_asset = false,
                 .shares_causes = true,
                 .concerns_file = concerns_file},
                check, check_lost);

}  // namespace bakewell::source_namesake
