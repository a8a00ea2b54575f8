#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/placement/facts.h"

namespace bakewell::placement_no_ground {

void check(const PlacementFacts& placement, RuleContext& context) {
  const std::vector<Vec2>& unseated = placement.unseated;
  if (unseated.empty()) return;
  Names places;
  places.reserve(unseated.size());
  for (const Vec2 place : unseated) places.push_back(place_text(place));
  const std::string message = fmt::format("There is no ground under {} of its {}: {}.", unseated.size(),
                                          counted(placement.point_count, "point"), listed(places, 5));
  context.report(message, unseated.front()).measuring("points", count_of(unseated));
}

const Rule rule(
    {.id = "placement-no-ground",
     .severity = Severity::error,
     .finds = "A placement off the landscape or over a hole in it.",
     .harm = "Whatever spawns there falls out of the world.",
     .fix = "Move it on to the landscape, or mend the tile there. If its points are centimetres, say `units: cm`."},
    check);

}  // namespace bakewell::placement_no_ground
