#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::survey_incomplete {

void check(const SurveyCover& cover, RuleContext& context) {
  if (cover.void_area.empty()) return;
  const double percent = round_to(100 * cover.void_share, 1000);
  const std::string message = fmt::format("Its survey has no height for {:g}% of the world, between {} and {}.",
                                          percent, place_text(cover.void_area.low), place_text(cover.void_area.high));
  context
      .report(message, cover.void_area.centre(),
              cover.fills_voids ? "Add the rasters that cover it, or raise `fill_voids`." : "")
      .measuring("percent", percent);
}

const Rule rule({.id = "survey-incomplete",
                 .severity = Severity::warning,
                 .finds = "A part of the world that no raster of a landscape's `survey` gives a height.",
                 .harm = "There is no ground there, so roads that cross it are left out.",
                 .fix = "Add the rasters that cover it or, for small voids, say `fill_voids: true`."},
                check);

}  // namespace bakewell::survey_incomplete
