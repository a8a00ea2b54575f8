#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::bridge_sag {

// A deck that runs smoothly down to one pin and up from the next dips a little between them.
constexpr double most_dip_m = 1;

void check(const RoadFacts& road, RuleContext& context) {
  if (!road.design.is_bridge()) return;
  const std::vector<Pin>& pins = road.plan.pins;
  double worst_dip_m = 0;
  Vec2 at;
  for (size_t i = 0; i < road.plan.frames.size(); ++i) {
    const Frame& frame = road.plan.frames[i];
    const auto is_ahead = [&](const Pin& pin) { return pin.chainage_m > frame.chainage_m; };
    const auto next = std::find_if(pins.begin(), pins.end(), is_ahead);
    if (next == pins.begin() || next == pins.end()) continue;
    const double dip_m = std::min((next - 1)->z, next->z) - road.centre_z[i];
    if (dip_m <= worst_dip_m) continue;
    worst_dip_m = dip_m;
    at = frame.at;
  }
  if (worst_dip_m <= most_dip_m) return;
  const std::string message =
      fmt::format("At {} its deck is {:.1f} m lower than the pinned points on each side.", place_text(at), worst_dip_m);
  context.report(message, at).measuring("metres", round_to(worst_dip_m, 10));
}

const Rule rule({.id = "bridge-sag",
                 .severity = Severity::warning,
                 .finds = "A bridge that dips by over 1 m between two pinned heights, most often to meet a road that "
                          "ends on it.",
                 .harm = "It was drawn high, and is built low, so what should pass under it may not.",
                 .fix = "If a road ends there that should not join it, end that road clear of the bridge or lead it on "
                        "under. If they are meant to join, pin the bridge there at the height that you want.",
                 .worst_of_alias_by = "metres"},
                check);

}  // namespace bakewell::bridge_sag
