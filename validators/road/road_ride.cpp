#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_ride {

// The profile changes with the speed, so the very figure may just fail again.
constexpr double slower_share = 0.9;

void check(const RoadFacts& road, RuleContext& context) {
  const RoadType& type = road.design.type;
  if (round_to(road.acceleration.m_s2, 100) <= type.curves.ride_m_s2) return;
  const std::string message =
      fmt::format("At {} and {:.0f} {}, its vertical acceleration is {:.2f} m/s², where {:g} is the most for its type.",
                  place_text(road.acceleration.at), road.speed(), road.speed_unit_text(), road.acceleration.m_s2,
                  type.curves.ride_m_s2);
  const std::string fix = fmt::format(
      "Ease the ground, the pins or the junctions there, or give it `{}: {}`.", road.speed_key(),
      std::max(1, floor_int(road.speed() * slower_share * std::sqrt(type.curves.ride_m_s2 / road.acceleration.m_s2))));
  context.report(message, road.acceleration.at, fix).measuring("m/s2", round_to(road.acceleration.m_s2, 100));
}

const Rule rule(
    {.id = "road-ride",
     .severity = Severity::warning,
     .finds = "A crest or a dip that is too sharp for the road's speed, and that its limits left no way to ease.",
     .harm = "Vehicles bounce or leave the ground there, and the camera jolts.",
     .fix = "Ease the ground, the pins or the junctions there, or lower the road's speed.",
     .worst_of_alias_by = "m/s2"},
    check);

}  // namespace bakewell::road_ride
