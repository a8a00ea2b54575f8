#include <fmt/format.h>

#include <set>

#include "diagnostics/rule.h"
#include "kinds/placement/facts.h"

namespace bakewell::placement_on_road {

void check(const PlacementFacts& placement, RuleContext& context) {
  if (!placement.has_mesh || placement.is_meant_on_road) return;
  Names places;
  std::set<Vec2> named;
  std::optional<Vec2> first;
  const auto name = [&](Vec2 at, const char* relation, const AssetId& road) {
    if (named.insert(at).second) places.push_back(place_text(at) + relation + road.text());
    first = first.value_or(at);
  };
  for (const Seat& seat : placement.seats) {
    if (!placement.follows_roads && seat.surface && seat.surface->paving == Paving::carriageway)
      name(seat.at, " on ", seat.surface->owner);
  }
  for (const auto& [at, deck] : placement.through_decks) name(at, " through the deck of ", deck);
  for (const auto& [at, road] : placement.into_lanes) name(at, " reaching into ", road);
  if (!first) return;
  const std::string message = fmt::format("Its mesh stands in a carriageway at {} of its {}: {}.", places.size(),
                                          counted(placement.point_count, "point"), listed(places, 5));
  context.report(message, *first).measuring("points", count_of(places));
}

const Rule rule({.id = "placement-on-road",
                 .severity = Severity::warning,
                 .finds = "A placement with a mesh that stands in a carriageway, reaches into one below the height of "
                          "a bus, or grows through a bridge, as when a new road is drawn through old trees.",
                 .harm = "Traffic drives through it, or stops at it.",
                 .fix = "Move or delete those points, or place them `along:` the road with enough `offset`. Say "
                        "`on_road: true` if it is meant."},
                check);

}  // namespace bakewell::placement_on_road
