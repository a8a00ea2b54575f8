#include <fmt/format.h>

#include "kinds/landscape/facts.h"
#include "validators/rule.h"

namespace bakewell::survey_conflict {

constexpr Limit most_share{.usual = 0.25,
                           .range = {0, 1},
                           .meaning = "the share of the ground that they have in common where they may disagree"};

void check(const SurveyConflict& conflict, RuleContext& context) {
  if (conflict.share <= context.limit(most_share)) return;
  Finding& finding = context.report(
      fmt::format(
          "{} and {} disagree about {:.0f}% of the ground that both cover, by {:.1f} m on average. The second is used.",
          conflict.under, conflict.over, 100 * conflict.share, conflict.mean_m),
      conflict.at);
  finding.naming({conflict.under, conflict.over}).measuring("metres", round_to(conflict.mean_m, 10));
  if (conflict.over_is_finer) finding.severity = Severity::warning;
}

const Rule rule({.id = "survey-conflict",
                 .severity = Severity::error,
                 .finds = "Two rasters of a `survey` whose heights for the same ground differ by over 2 m, and by a "
                          "quarter of the coarser cell more if their grids differ. It is a warning where the one that "
                          "is used is the finer.",
                 .harm = "One of them is not the ground, or has another unit or vertical datum, so the town may stand "
                         "at the wrong height or on a plateau.",
                 .fix = "Take the one that is wrong out of `survey`. If one is in feet, say `height_unit`. If their "
                        "datums differ, convert one with `gdalwarp`.",
                 .limits = {most_share}},
                check);

}  // namespace bakewell::survey_conflict
