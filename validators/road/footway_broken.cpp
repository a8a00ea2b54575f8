#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::footway_broken {

// A character steps over less.
constexpr double least_gap_m = 0.3;

void check(const PavingFacts& paving, RuleContext& context) {
  const FootwayGap& gap = paving.footway_gap;
  if (gap.length_m < least_gap_m) return;
  const std::string message =
      fmt::format("{:.1f} m of its kerb line have no footway, near {}.", gap.length_m, place_text(gap.at));
  context.report(message, gap.at).measuring("metres", round_to(gap.length_m, 10));
}

const Rule rule(
    {.id = "footway-broken",
     .severity = Severity::error,
     .finds = "An edge of a paved street with no footway behind it. It is measured on the finished surface.",
     .harm = "Characters who walk the pavement fall off it there.",
     .fix = "Move the roads there a little apart, or make them meet more squarely."},
    check);

}  // namespace bakewell::footway_broken
