#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::survey_left_out {

void check(const SurveyCompanions& companions, RuleContext& context) {
  if (companions.names.empty()) return;
  context.report("These are left out of its survey, as they are named as a download's masks and counts are: " +
                 listed(companions.names, 6) + ".");
}

const Rule rule({.id = "survey-left-out",
                 .severity = Severity::note,
                 .finds = "A raster of a `survey` that holds no heights by its name, such as ASTER's `_num` or "
                          "Copernicus's `_WBM`.",
                 .harm = "If it does hold heights, the terrain lacks them.",
                 .fix = "Nothing needs mending. Rename one that does hold heights."},
                check);

}  // namespace bakewell::survey_left_out
