#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_no_ground {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check_refused(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::no_ground) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

void check_cut(const RoadCut& cut, RuleContext& context) {
  const std::string message = fmt::format(
      "It is cut at {}, where a tile is missing or cannot be read. {:.0f} m of it are built, and {:.0f} m "
      "are left out.",
      place_text(cut.at), cut.kept_m, cut.lost_m);
  context.report(message, cut.at, "Mend the tile.").measuring("metres", std::round(cut.lost_m));
}

const Rule rule({.id = "road-no-ground",
                 .severity = Severity::error,
                 .finds = "A road that runs off its landscape or over a hole in it. At a lost tile, its longest sound "
                          "stretch is still built.",
                 .harm = "It would hang in the air.",
                 .fix = "Move it, or mend the tile.",
                 .withdraws_asset = false},
                check_refused, check_cut);

}  // namespace bakewell::road_no_ground
