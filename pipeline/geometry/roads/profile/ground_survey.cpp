#include "geometry/roads/profile/ground_survey.h"

#include "core/text.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double deck_clearance_m = 0.15;
constexpr double rounding_margin_m = 0.03;
constexpr double portal_m = 4;
constexpr double no_floor_z = -1e6;

std::optional<Refusal> find_void(const RoadPlan& plan, bool bridge, Ground& ground) {
  for (const Frame& frame : plan.frames) {
    if (bridge && frame.chainage_m > 0 && frame.chainage_m < plan.length_m()) continue;
    for (const double offset_m : {0.0, frame.outline_m(left_hand), frame.outline_m(right_hand)}) {
      if (!ground.at(frame.across(offset_m))) return Refusal{frame.across(offset_m), refused::NoGround{}};
    }
  }
  return std::nullopt;
}

/// The highest ground under one third of a deck, within a station of a frame.
double deck_floor_z(const RoadPlan& plan, const Frame& frame, double side, Ground& ground) {
  double z = no_floor_z;
  for (const double along_m : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
    const Frame near = frame_at(plan.frames, std::clamp(frame.chainage_m + along_m, 0.0, plan.length_m()));
    for (const double share : {-0.25, 0.0, 0.25}) {
      const auto point = ground.at(near.across((0.75 * side + share) * near.outer_m()));
      if (point) z = std::max(z, point->high_z + deck_clearance_m);
    }
  }
  return round_mm(z);
}

StationGround survey_station(const RoadPlan& plan, const Frame& frame, const RoadDesign& design,
                             const RoadLimits& limits, Ground& ground) {
  const auto point = ground.at(frame.at);
  // The ground is carved up to a portal, so a tunnel can go below the landscape's range only beyond it.
  const bool is_deep = design.is_tunnel() && std::min(frame.chainage_m, plan.length_m() - frame.chainage_m) > portal_m;
  const double floor_z =
      point && !is_deep ? round_mm(point->floor_z + limits.formation_m + rounding_margin_m) : no_floor_z;
  StationGround station{point ? std::optional(round_mm(point->z)) : std::nullopt, floor_z, floor_z, floor_z};
  if (!design.is_bridge()) return station;
  return {station.z, deck_floor_z(plan, frame, -1, ground), deck_floor_z(plan, frame, 0, ground),
          deck_floor_z(plan, frame, 1, ground)};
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

std::optional<Refusal> check_pins(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits,
                                  Ground& ground) {
  std::optional<Refusal> refusal;
  for (const Pin& pin : plan.pins) {
    const Vec2 at = frame_at(plan.frames, pin.chainage_m).at;
    const auto point = ground.at(at);
    if (!point) continue;
    const double off_m = pin.z - point->z;
    const bool at_end = std::min(pin.chainage_m, plan.length_m() - pin.chainage_m) < 0.5;
    if (design.is_on_ground() && !design.is_locked && at_end && std::abs(off_m) > limits.pinned_end_off_ground_m)
      return Refusal{at, refused::EndPinnedOffGround{off_m}};
    if (refusal || (off_m >= least_off_ground_m(design) && off_m <= most_off_ground_m(design))) continue;
    refusal = {at, refused::PinnedOffGround{off_m, design.structure, design.cut_or_fill_m}};
  }
  return refusal;
}

std::optional<Refusal> check_gradient(const RoadPlan& plan, const RoadDesign& design,
                                      const std::vector<StationGround>& ground) {
  std::vector<Gate> gates;
  for (size_t i = 0; i < ground.size(); ++i) {
    const double chainage_m = plan.frames[plan.station_frames[i]].chainage_m;
    const double z = ground[i].z.value_or(no_floor_z / 2);
    gates.push_back({chainage_m, z + least_off_ground_m(design), z + most_off_ground_m(design)});
  }
  for (const Pin& pin : plan.pins) gates.push_back({pin.chainage_m, pin.z, pin.z});
  std::stable_sort(gates.begin(), gates.end(),
                   [](const Gate& a, const Gate& b) { return a.chainage_m < b.chainage_m; });

  const double limit = design.steepest_gradient();
  Climb needed{limit};
  for (Climb steeper = worst_climb(gates, limit); steeper.gradient > needed.gradient;
       steeper = worst_climb(gates, needed.gradient))
    needed = steeper;
  if (needed.gradient == limit) return std::nullopt;
  const auto place = [&](double chainage_m) { return frame_at(plan.frames, chainage_m).at; };
  const double from_m = needed.from.chainage_m;
  const double to_m = needed.to.chainage_m;
  return Refusal{place((from_m + to_m) / 2),
                 refused::TooSteep{needed.gradient, limit, place(from_m), place(to_m), to_m - from_m, design.structure,
                                   design.cut_or_fill_m, !plan.pins.empty()}};
}

}  // namespace

GroundSurvey survey_ground(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits, Ground& ground) {
  GroundSurvey alignment;
  alignment.refusal = check_pins(plan, design, limits, ground);
  if (!alignment.refusal) alignment.refusal = find_void(plan, design.is_bridge(), ground);
  if (alignment.refusal) return alignment;
  for (const int frame : plan.station_frames)
    alignment.ground.push_back(survey_station(plan, plan.frames[frame], design, limits, ground));
  alignment.refusal = check_gradient(plan, design, alignment.ground);
  return alignment;
}

}  // namespace bakewell
