#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::survey_conflict {

constexpr Limit most_share{.usual = 0.25,
                           .range = {0, 1},
                           .meaning =
                               "the share of their common ground where they may disagree, or a fiftieth of that if it "
                               "is by four times as much"};

// Cliffs and woods go only a little past the tolerance. A border of zeros goes far past it, on little of the ground.
constexpr double gross_tolerances = 4;
constexpr double gross_part_of_share = 0.02;

void check(const SurveyConflict& conflict, RuleContext& context) {
  const bool is_gross = conflict.mean_m > gross_tolerances * conflict.tolerance_m;
  if (conflict.share <= context.limit(most_share) * (is_gross ? gross_part_of_share : 1)) return;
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
                 .fix = "Take the one that is wrong out of `survey`. If it has a border of zeros, say so with "
                        "`gdal_edit -a_nodata 0`. "
                        "If one is in feet, say `height_unit`. If their "
                        "datums differ, convert one with `gdalwarp`.",
                 .limits = {most_share}},
                check);

}  // namespace bakewell::survey_conflict
