#include <fmt/format.h>

#include <algorithm>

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

// Woods and walls cross a seam here and there. Another unit or datum makes a step all along it.
constexpr double most_share_of_seam = 0.75;

double allowed_share(const SurveyConflict& conflict, double limit) {
  if (conflict.is_seam) return std::max(limit, most_share_of_seam);
  const bool is_gross = conflict.mean_m > gross_tolerances * conflict.tolerance_m;
  return is_gross ? limit * gross_part_of_share : limit;
}

std::string message_of(const SurveyConflict& conflict) {
  if (conflict.is_seam)
    return fmt::format("{} and {} meet in a step of {:.1f} m on average, along {:.0f}% of their common edge.",
                       conflict.under, conflict.over, conflict.mean_m, 100 * conflict.share);
  return fmt::format(
      "{} and {} disagree about {:.0f}% of the ground that both cover, by {:.1f} m on average. The second is used.",
      conflict.under, conflict.over, 100 * conflict.share, conflict.mean_m);
}

void check(const SurveyConflict& conflict, RuleContext& context) {
  if (conflict.share <= allowed_share(conflict, context.limit(most_share))) return;
  Finding& finding = context.report(message_of(conflict), conflict.at);
  finding.naming({conflict.under, conflict.over}).measuring("metres", round_to(conflict.mean_m, 10));
  if (conflict.over_is_finer) finding.severity = Severity::warning;
}

const Rule rule(
    {.id = "survey-conflict",
     .severity = Severity::error,
     .finds = "Two rasters of a `survey` whose heights for the same ground differ by over 2 m, and by a "
              "quarter of the coarser cell more if their grids differ, or that meet in such a step along three "
              "quarters of their common edge. It is a warning where the one that is used is the finer.",
     .harm = "One of them is not the ground, or has another unit or vertical datum, so the town may stand "
             "at the wrong height or on a plateau.",
     .fix = "Take the one that is wrong out of `survey`. If it has a border of zeros, say so with "
            "`gdal_edit -a_nodata 0`. "
            "If one is in feet, say `height_unit`. If their "
            "datums differ, convert one with `gdalwarp`.",
     .limits = {most_share}},
    check);

}  // namespace bakewell::survey_conflict
