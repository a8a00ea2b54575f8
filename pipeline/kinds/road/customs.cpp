#include "kinds/road/customs.h"

#include <algorithm>

#include "world/world.h"

namespace bakewell {
namespace {

struct CustomsEvidence {
  std::optional<Subject> map;
  SideEvidence side;
  bool has_two_way_roads = false;
  int kph_lead = 0;  ///< How many more speeds are given in km/h than in mph.
};

constexpr UnitKind customs_unit{"customs of the road", true};
constexpr Index<CustomsEvidence> customs_evidence_index{"evidence of customs"};
constexpr Index<bool> drives_on_right_index{"drives on right"};
constexpr Index<SpeedUnit> speed_unit_index{"unit of speed"};

void settle_customs(Build& build) {
  const TrafficRules& rules = build.world().standards.traffic;
  CustomsEvidence all;
  for (const CustomsEvidence& own : build.graph.entries(customs_evidence_index)) {
    all.kph_lead += own.kph_lead;
    all.side = {all.side.left + own.side.left, all.side.right + own.side.right};
    if (own.map && own.has_two_way_roads && (!all.map || own.map->asset < all.map->asset)) all.map = own.map;
  }
  const std::optional<bool> mapped = all.side.drives_on_right();
  const bool on_right = rules.drives_on_right.value_or(mapped.value_or(false));
  if (all.map && (mapped ? *mapped != on_right : !rules.drives_on_right))
    build.diagnostics.validate(*all.map, DrivingSideDoubt{on_right, mapped.has_value()});
  const bool is_metric = all.kph_lead == 0 ? on_right : all.kph_lead > 0;
  build.graph.put(drives_on_right_index, "", on_right);
  build.graph.put(speed_unit_index, "", rules.speed_unit.value_or(is_metric ? SpeedUnit::kph : SpeedUnit::mph));
}

}  // namespace

void put_evidence_of_customs(Build& build, const std::vector<const RoadSpec*>& roads,
                             const std::optional<Subject>& map) {
  CustomsEvidence evidence{map, weigh_driving_side(roads)};
  for (const RoadSpec* road : roads) {
    if (road->law.speed_unit) evidence.kph_lead += road->law.speed_unit == SpeedUnit::kph ? 1 : -1;
    evidence.has_two_way_roads |= !road->one_way && !build.world().standards.road_types.at(road->type).is_railway();
  }
  build.graph.put(customs_evidence_index, "", evidence);
}

void update_customs(Build& build) {
  build.graph.update_one(customs_unit, "", [&] { settle_customs(build); });
}

bool drives_on_right(const Build& build) { return build.graph.first(drives_on_right_index).value(); }

SpeedUnit speed_unit_of(const Build& build) { return build.graph.first(speed_unit_index).value(); }

}  // namespace bakewell
