#include "geometry/roads/alignment.h"

#include <fmt/format.h>

#include "core/text.h"
#include "geometry/roads/ribs.h"

namespace bakewell {
namespace {

constexpr double deck_clearance_m = 0.15;
constexpr double rounding_margin_m = 0.03;
constexpr double portal_m = 4;
constexpr double no_floor_z = -1e6;

RoadRefusal no_ground(Vec2 at) {
  return {RoadRefusal::Kind::no_ground, at, "there is no ground under it at " + place_text(at),
          "Keep its whole width inside a landscape, and mend any missing or faulty tile there."};
}

std::optional<RoadRefusal> find_void(const RoadPlan& plan, bool bridge, Ground& ground) {
  for (const Rib& rib : plan.ribs) {
    if (bridge && rib.chainage_m > 0 && rib.chainage_m < plan.length_m()) continue;
    for (const double offset_m : {0.0, rib.outline_m(left_hand), rib.outline_m(right_hand)}) {
      if (!ground.at(rib.across(offset_m))) return no_ground(rib.across(offset_m));
    }
  }
  return std::nullopt;
}

/// The highest ground under one third of a deck, within a station of a rib.
double deck_floor_z(const RoadPlan& plan, const Rib& rib, double side, Ground& ground) {
  double z = no_floor_z;
  for (const double along_m : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
    const Rib near = rib_at(plan.ribs, std::clamp(rib.chainage_m + along_m, 0.0, plan.length_m()));
    for (const double share : {-0.25, 0.0, 0.25}) {
      const auto point = ground.at(near.across((0.75 * side + share) * near.outer_m()));
      if (point) z = std::max(z, point->high_z + deck_clearance_m);
    }
  }
  return round_mm(z);
}

StationGround survey_station(const RoadPlan& plan, const Rib& rib, const RoadDesign& design, const RoadLimits& limits,
                             Ground& ground) {
  const auto point = ground.at(rib.at);
  // The ground is carved up to a portal, so a tunnel can go below the landscape's range only beyond it.
  const bool is_deep = design.is_tunnel() && std::min(rib.chainage_m, plan.length_m() - rib.chainage_m) > portal_m;
  const double floor_z =
      point && !is_deep ? round_mm(point->floor_z + limits.formation_m + rounding_margin_m) : no_floor_z;
  StationGround station{point ? std::optional(round_mm(point->z)) : std::nullopt, floor_z, floor_z, floor_z};
  if (!design.is_bridge()) return station;
  return {station.z, deck_floor_z(plan, rib, -1, ground), deck_floor_z(plan, rib, 0, ground),
          deck_floor_z(plan, rib, 1, ground)};
}

/// The heights that the surface may take at one place.
struct Gate {
  double chainage_m = 0;
  double low_z = 0;
  double high_z = 0;
};

struct Climb {
  double gradient = 0;
  Gate from;
  Gate to;
};

/// The pair of gates that a profile of that gradient misses by most.
Climb worst_climb(const std::vector<Gate>& gates, double gradient) {
  Climb worst;
  double worst_excess_m = 1e-6;
  const Gate* highest_floor = gates.data();
  const Gate* lowest_ceiling = gates.data();
  for (const Gate& gate : gates) {
    const auto run_m = [&](const Gate* other) { return gate.chainage_m - other->chainage_m; };
    const auto consider = [&](const Gate* other, double rise_m) {
      if (rise_m - gradient * run_m(other) <= worst_excess_m) return;
      worst_excess_m = rise_m - gradient * run_m(other);
      worst = {rise_m / std::max(run_m(other), 0.01), *other, gate};
    };
    consider(highest_floor, highest_floor->low_z - gate.high_z);
    consider(lowest_ceiling, gate.low_z - lowest_ceiling->high_z);
    if (gate.low_z > highest_floor->low_z - gradient * run_m(highest_floor)) highest_floor = &gate;
    if (gate.high_z < lowest_ceiling->high_z + gradient * run_m(lowest_ceiling)) lowest_ceiling = &gate;
  }
  return worst;
}

double least_off_ground_m(const RoadDesign& design) {
  if (design.is_on_ground()) return -design.cut_or_fill_m;
  return design.is_bridge() ? 0 : no_floor_z;
}

double most_off_ground_m(const RoadDesign& design) { return design.is_bridge() ? -no_floor_z : design.cut_or_fill_m; }

std::string aim_text(const RoadPlan& plan, const RoadDesign& design) {
  if (design.is_bridge()) return "keep its pinned heights and clear the ground";
  if (design.is_tunnel()) return "keep its pinned heights and stay under the ground";
  return fmt::format("stay within {:g} m of the ground{}", design.cut_or_fill_m,
                     plan.pins.empty() ? "" : " and keep its pinned heights");
}

std::optional<RoadRefusal> check_pins(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits,
                                      Ground& ground) {
  std::optional<RoadRefusal> refusal;
  for (const Pin& pin : plan.pins) {
    const Vec2 at = rib_at(plan.ribs, pin.chainage_m).at;
    const auto point = ground.at(at);
    if (!point) continue;
    const double off_m = pin.z - point->z;
    const std::string pinned = fmt::format("pinned {:.1f} m {} the ground at {}", std::abs(off_m),
                                           off_m > 0 ? "above" : "below", place_text(at));
    const bool at_end = std::min(pin.chainage_m, plan.length_m() - pin.chainage_m) < 0.5;
    if (design.is_on_ground() && at_end && std::abs(off_m) > limits.pinned_end_off_ground_m) {
      return RoadRefusal{RoadRefusal::Kind::degenerate, at, "its end is " + pinned,
                         "Remove the third number of that point, or say `bridge: true`."};
    }
    if (refusal || (off_m >= least_off_ground_m(design) && off_m <= most_off_ground_m(design))) continue;
    refusal = {RoadRefusal::Kind::gradient, at,
               design.is_on_ground()
                   ? fmt::format("it is {}, and the most cut or fill is {:g} m", pinned, design.cut_or_fill_m)
                   : fmt::format("the {} is {}", design.is_bridge() ? "bridge" : "tunnel", pinned),
               "Correct or remove the third number of that point."};
  }
  return refusal;
}

std::optional<RoadRefusal> check_gradient(const RoadPlan& plan, const RoadDesign& design,
                                          const std::vector<StationGround>& ground) {
  std::vector<Gate> gates;
  for (size_t i = 0; i < ground.size(); ++i) {
    const double chainage_m = plan.ribs[plan.station_ribs[i]].chainage_m;
    const double z = ground[i].z.value_or(no_floor_z / 2);
    gates.push_back({chainage_m, z + least_off_ground_m(design), z + most_off_ground_m(design)});
  }
  for (const Pin& pin : plan.pins) gates.push_back({pin.chainage_m, pin.z, pin.z});
  std::stable_sort(gates.begin(), gates.end(),
                   [](const Gate& a, const Gate& b) { return a.chainage_m < b.chainage_m; });

  const double limit = design.type.gradient_limit_percent / 100;
  Climb needed{limit};
  for (Climb steeper = worst_climb(gates, limit); steeper.gradient > needed.gradient;
       steeper = worst_climb(gates, needed.gradient))
    needed = steeper;
  if (needed.gradient == limit) return std::nullopt;
  const auto place = [&](double chainage_m) { return rib_at(plan.ribs, chainage_m).at; };
  return RoadRefusal{RoadRefusal::Kind::gradient, place((needed.from.chainage_m + needed.to.chainage_m) / 2),
                     fmt::format("it needs a gradient of {:.1f}% over the {:.0f} m from {} to {} to {}, which is "
                                 "{:.1f} points over its limit of {:g}%",
                                 needed.gradient * 100, needed.to.chainage_m - needed.from.chainage_m,
                                 place_text(place(needed.from.chainage_m)), place_text(place(needed.to.chainage_m)),
                                 aim_text(plan, design), (needed.gradient - limit) * 100, limit * 100),
                     fmt::format("Lead it round the hill, or, if it is meant to be steep, give it `max_gradient: "
                                 "{{percent: {}, reason: ...}}`.",
                                 ceil_int(needed.gradient * 100 + 0.5))};
}

}  // namespace

Alignment align_road(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits, Ground& ground) {
  Alignment alignment;
  alignment.refusal = check_pins(plan, design, limits, ground);
  if (!alignment.refusal) alignment.refusal = find_void(plan, design.is_bridge(), ground);
  if (alignment.refusal) return alignment;
  for (const int rib : plan.station_ribs)
    alignment.ground.push_back(survey_station(plan, plan.ribs[rib], design, limits, ground));
  alignment.refusal = check_gradient(plan, design, alignment.ground);
  return alignment;
}

}  // namespace bakewell
