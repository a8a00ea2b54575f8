#include <fmt/format.h>

#include "kinds/road/facts.h"
#include "validators/rule.h"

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
}

const Rule rule({.id = "road-headroom",
                 .severity = Severity::warning,
                 .finds = "A bridge that cannot rise far enough over the road below.",
                 .harm = "Buses and lorries strike it.",
                 .fix = "Lengthen the bridge or its approaches, or pin it higher."},
                check);

}  // namespace bakewell::road_headroom
