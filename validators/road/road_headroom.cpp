#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_headroom {

constexpr double slack_m = 0.05;

void check(const RoadFacts& road, RuleContext& context) {
  for (const RoadFacts::Overpass& overpass : road.overpasses) {
    if (overpass.clear_m >= road.wanted_headroom_m - slack_m) continue;
    const std::string message =
        fmt::format("It leaves {:.1f} m of headroom over {} at {}, where {:g} m is wanted.", overpass.clear_m,
                    overpass.lower_road.text(), place_text(overpass.at), road.wanted_headroom_m);
    context.report(message, overpass.at)
        .naming({overpass.lower_road.text()})
        .measuring("metres short", round_to(road.wanted_headroom_m - overpass.clear_m, 10));
  }
  if (!road.roof || road.roof->clear_m >= road.wanted_headroom_m - slack_m) return;
  const double short_m = road.wanted_headroom_m - road.roof->clear_m;
  const std::string message = fmt::format("At {} it lies {:.1f} m too high for the ground to cover {:g} m of headroom.",
                                          place_text(road.roof->at), short_m, road.wanted_headroom_m);
  context
      .report(message, road.roof->at,
              "Start the tunnel where the ground is higher, or lengthen its approaches. If they lie at the bottom of "
              "the landscape's `height` range, lower that.")
      .measuring("metres short", round_to(short_m, 10));
}

const Rule rule(
    {.id = "road-headroom",
     .severity = Severity::warning,
     .finds = "A bridge or a tunnel with too little room over the road below it or in it.",
     .harm = "Buses and lorries strike it.",
     .fix = "Lengthen the approaches of the bridge or tunnel, allow them a higher `max_gradient`, or move their pins."},
    check);

}  // namespace bakewell::road_headroom
