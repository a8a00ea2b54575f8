#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/placement/facts.h"

namespace bakewell::placement_on_road {

void check(const PlacementFacts& placement, RuleContext& context) {
  if (!placement.has_mesh || placement.is_meant_on_road || placement.follows_roads) return;
  Names places;
  std::optional<Vec2> first;
  for (const Seat& seat : placement.seats) {
    if (!seat.surface || seat.surface->paving != Paving::carriageway) continue;
    places.push_back(place_text(seat.at) + " on " + seat.surface->owner.text());
    first = first.value_or(seat.at);
  }
  if (!first) return;
  const std::string message = fmt::format("Its mesh stands in a carriageway at {} of its {}: {}.", places.size(),
                                          counted(placement.point_count, "point"), listed(places, 5));
  context.report(message, *first).measuring("points", count_of(places));
}

const Rule rule({.id = "placement-on-road",
                 .severity = Severity::warning,
                 .finds = "A placement with a mesh that stands in a carriageway, as when a new road is drawn through "
                          "old trees.",
                 .harm = "Traffic drives through it, or stops at it.",
                 .fix = "Move or delete those points, or place them `along:` the road so that they follow it. Say "
                        "`on_road: true` if it is meant."},
                check);

}  // namespace bakewell::placement_on_road
