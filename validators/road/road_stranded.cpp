#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_stranded {

void check_lost(const LostJunction& lost, RuleContext& context) {
  context
      .report(fmt::format("The map joins it to {} at {}, and its new `points` do not.", lost.other_road.text(),
                          place_text(lost.at)),
              lost.at, "Lead it back towards that place, or give that road new `points` too.")
      .naming({lost.other_road.text()});
}

void check_near(const NearMiss& miss, RuleContext& context) {
  Finding& finding = context.report(fmt::format("It ends at {}, {:.1f} m short of {}, and does not join it.",
                                                place_text(miss.at), miss.gap_m, road_id(miss.other_road).text()),
                                    miss.at);
  finding.naming({miss.other_road}).severity = Severity::warning;
}

const Rule rule({.id = "road-stranded",
                 .severity = Severity::error,
                 .finds = "Two roads that a map joins, and that an edit has parted. A drawn road that stops just "
                          "short of another is a warning.",
                 .harm = "Traffic and routes cannot pass between them, though they look as if they meet.",
                 .fix = "Draw its end to the other road's centreline, or shorten it if it is meant to be a dead end.",
                 .withdraws_asset = false},
                check_lost, check_near);

}  // namespace bakewell::road_stranded
