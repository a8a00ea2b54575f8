#include "geometry/roads/profile/profile_problem.h"

#include <algorithm>
#include <map>

#include "geometry/roads/profile/quadratic_program.h"
#include "geometry/roads/profile/ride.h"
#include "geometry/roads/profile/surface_forms.h"

namespace bakewell {
namespace {

// Weights are relative to the cost of one metre of road lying one metre off the ground.
constexpr double hard_weight = 1e8;
constexpr double firm_weight = 1e5;
constexpr double crossfall_weight = 60;
constexpr double roll_length_m = 5;
constexpr double vertical_curve_weight = 5;  // Times the smoothing's own.
constexpr double shared_carriageway_weight = 300;
constexpr double shared_side_weight = 2;
constexpr double guide_weight = 300;
constexpr double lift_weight = 600;
constexpr double headroom_weight = 2e5;
constexpr double cover_weight = 2e4;
constexpr double tunnel_tension_weight = 50;
constexpr double corner_weight = 1e4;
constexpr double ramp_weight = 3e4;
constexpr double steepened_weight = 2e5;
constexpr double ride_force = 3e4;  // With which it pulls back when it is out by its tolerance.
// Of a minor road's weight on its own crossfall, where it meets a major one.
constexpr double blended_tilt_share = 0.01;

// Limits are held this far inside their figures, which leaves room for rounding and for the mesh's facets.
constexpr double gradient_margin = 0.003;
constexpr double crossfall_margin = 0.015;
constexpr double earthworks_margin_m = 0.1;
constexpr double headroom_margin_m = 0.3;
constexpr double most_disagreement_m = 0.1;
// How much steeper than its centreline an edge may be where the road rolls, as a ratio.
constexpr double most_twist = 0.04;
// Of the carriageway that rounds the corner between two arms.
constexpr double most_corner_slope = 0.1;
constexpr double sharp_corner_cosine = 0.25;
constexpr double widest_corner_m = 6;
constexpr double most_corner_step_m = 0.3;
constexpr double steepest_edge = 0.33;
constexpr double hill_gradient = 0.06;
constexpr double bend_cosine = 0.998;
constexpr double ramp_margin = 0.006;
// A held station that is this far off the ground may be the top of a ramp.
constexpr double ramp_height_m = 1.5;
constexpr int ground_slope_stations = 8;
// A crossing that lacks more than this is worth steeper approaches.
constexpr double most_lacking_headroom_m = 0.5;
constexpr double alongside_cosine = 0.85;
constexpr double straight_cosine = 0.95;
// Heights are published to the millimetre, and the departure is a sum of four of them.
constexpr double ride_margin_m = 0.0025;
constexpr double ride_margin_share = 0.08;
constexpr double ride_tolerance_m = 0.0005;

using SoftConstraint = QuadraticProgram::SoftConstraint::Kind;

bool may_steepen(const ProfileStation& station) { return station.limits.steepest_gradient > station.limits.gradient; }

bool has_ramps(const ProfileProblem& problem) {
  const auto is_aloft = [](const ProfileStation& station) {
    return station.held && std::abs(station.held->z - station.ground.z.value_or(station.held->z)) > ramp_height_m;
  };
  return !problem.separations.empty() || std::any_of(problem.stations.begin(), problem.stations.end(), is_aloft);
}

bool lacks_headroom(const ProfileProblem& problem, const ProfileSolution& solution) {
  return std::any_of(problem.separations.begin(), problem.separations.end(), [&](const GradeSeparation& pair) {
    const double wanted_m =
        pair.over_carriageway ? problem.headroom_m - most_lacking_headroom_m : problem.least_headroom_m;
    return (may_steepen(problem.stations[pair.upper]) || may_steepen(problem.stations[pair.lower])) &&
           !(problem.stations[pair.upper].held && problem.stations[pair.lower].held) &&
           solution.elevations[pair.upper].z - solution.elevations[pair.lower].z < wanted_m;
  });
}

class Formulation {
 public:
  /// With `all_steepen`, the gradient limit is only a soft constraint at every station of a mapped road.
  Formulation(const ProfileProblem& problem, bool all_steepen)
      : problem_(problem),
        all_steepen_(all_steepen),
        has_ramps_(has_ramps(problem)),
        stations_(problem.stations),
        forms_(stations_),
        program_(forms_.unknown_count()),
        has_pins_(std::any_of(stations_.begin(), stations_.end(),
                              [](const ProfileStation& station) { return !station.pins.empty(); })) {}

  ProfileSolution solve() {
    for (int i = 0; i < forms_.count(); ++i) {
      add_smoothness(i);
      add_join(i);
      add_ride(i);
      if (!stations_[i].held) add_ground(i);
      if (has_ramps_) add_ramp(i);
      add_edge_gradients(i);
      if (!stations_[i].judged) continue;
      const std::vector<int> near = forms_.blended_with(i);
      add_slopes(i, near);
      add_pins(i, near);
      add_agreement(i, near);
    }
    if (!problem_.separations.empty()) {
      program_.fit_roughly();
      add_headroom();
    }
    program_.fit();
    program_.relax_soft_constraints();
    ProfileSolution solution{.violations = program_.violations(),
                             .rough_rides = program_.stations_missing(SoftConstraint::ride),
                             .gave_up_ride = program_.has_let_go(SoftConstraint::ride)};
    for (const int i : program_.stations_missing(SoftConstraint::gradient)) {
      if (!stations_[i].steepens) solution.rough_rides.push_back(i);
    }
    for (int i = 0; i < forms_.count(); ++i)
      solution.elevations.push_back(
          {round_mm(program_.value_of(height(i))), round_to(program_.value_of(forms_.crossfall(i)), 1e4)});
    return solution;
  }

 private:
  const Frame& frame(int i) const { return forms_.frame(i); }
  LinearForm height(int i) const { return forms_.height(i); }
  double narrower_side_m(int i) const { return std::min(frame(i).sides_m[left_hand], frame(i).sides_m[right_hand]); }

  void add_ride(int i) {
    const auto behind = forms_.walk(i, -1, 2);
    const auto ahead = forms_.walk(i, 1, 2);
    if (!behind || !ahead) return;
    double curvature = stations_[i].limits.ride_curvature;
    // On a tight bend the centreline leaves the planes of its stations, as it does in a patch.
    bool is_blended = std::abs(dot(frame(behind->station).heading, frame(ahead->station).heading)) < straight_cosine;
    bool is_judged = true;
    // The ride is judged a little beyond the last station at which traffic is at speed, so one more is held.
    for (const int j : {forms_.walk(i, -1, 1).value().station, i, forms_.walk(i, 1, 1).value().station}) {
      if (stations_[j].limits.ride_curvature == 0) return;
    }
    for (const int j : {behind->station, i, ahead->station}) {
      is_blended |= stations_[j].patch >= 0;
      is_judged &= stations_[j].judged;
    }
    // As the height by which the road ahead leaves the line of the road behind.
    const double reach_m = (behind->run_m + ahead->run_m) / 2;
    LinearForm departure;
    departure.add(
        gradient_change(*behind, i, *ahead,
                        [&](int j) { return is_blended && is_judged ? forms_.centre_surface(j) : height(j); }),
        reach_m);
    curvature = std::max(curvature * (1 - ride_margin_share) - ride_margin_m / square(ride_reach_m), curvature / 4);
    const double most_m = curvature * square(reach_m);
    const double tolerance_m = ride_tolerance_m + most_m * ride_margin_share / 2;
    program_.add_soft_constraint(departure, -most_m, most_m, ride_force / tolerance_m,
                                 {SoftConstraint::ride, i, tolerance_m});
  }

  /// Two roads that carry each other on are as smooth as one.
  void add_join(int i) {
    const int next = stations_[i].runs_on_at;
    const auto behind = forms_.walk(i, -1, 1);
    const auto ahead = forms_.walk(i, 1, 1);
    if (next < i || !behind || !ahead) return;
    LinearForm step = height(next);
    forms_.add_plane(step, i, frame(next).at, -1);
    program_.add_objective(step, 0, 0, firm_weight);
    const double smoothing_m = std::min(stations_[i].limits.smoothing_m, stations_[next].limits.smoothing_m);
    program_.add_objective(gradient_change(*behind, i, *ahead, [&](int j) { return height(j); }), 0, 0,
                           square(square(smoothing_m)) * 2 / (behind->run_m + ahead->run_m));
  }

  static double crossfall_weight_at(const ProfileStation& station) {
    return crossfall_weight * std::pow(blended_tilt_share, station.major ? 0 : station.tilt_blend);
  }

  void add_smoothness(int i) {
    if (!forms_.has_next(i)) return;
    const ProfileStation& here = stations_[i];
    const double ahead_m = forms_.run_m(i, i + 1);
    const double roll = stations_[i + 1].bank - here.bank;
    program_.add_objective(difference(forms_.crossfall(i + 1), forms_.crossfall(i)), roll, roll,
                           crossfall_weight_at(here) * square(roll_length_m) / ahead_m);
    const double most_roll = most_twist * ahead_m / frame(i).half_width_m;
    program_.add_objective(difference(forms_.crossfall(i + 1), forms_.crossfall(i)), -most_roll, most_roll,
                           firm_weight);
    if (!here.follows) return;
    const double behind_m = forms_.run_m(i - 1, i);
    const double length_m = here.station.length_m;
    LinearForm curvature;
    forms_.add_height(curvature, i + 1, 1 / ahead_m / length_m);
    forms_.add_height(curvature, i, -(1 / ahead_m + 1 / behind_m) / length_m);
    forms_.add_height(curvature, i - 1, 1 / behind_m / length_m);
    const double weight = square(square(here.limits.smoothing_m)) * length_m;
    program_.add_objective(curvature, 0, 0, weight);
    program_.add_objective(curvature, -here.limits.crest_curvature, here.limits.sag_curvature,
                           weight * vertical_curve_weight);
  }

  /// The ground alone would pull a ramp down as steeply as its limit allows, however much approach it has.
  void add_ramp(int i) {
    if (!forms_.has_next(i)) return;
    double gradient = stations_[i].limits.desirable_gradient - ramp_margin;
    for (int j = std::max(forms_.run_of(i), i - ground_slope_stations);
         j <= i + ground_slope_stations && forms_.has_next(j); ++j) {
      const auto& from_z = stations_[j].ground.z;
      const auto& to_z = stations_[j + 1].ground.z;
      if (from_z && to_z) gradient = std::max(gradient, std::abs(*to_z - *from_z) / forms_.run_m(j, j + 1));
    }
    const double most_m = gradient * forms_.run_m(i, i + 1);
    if (gradient < stations_[i].limits.gradient)
      program_.add_objective(difference(height(i + 1), height(i)), -most_m, most_m, ramp_weight);
  }

  /// On a hill, an edge that rolls or lies inside a bend is far steeper than the centreline.
  void add_edge_gradients(int i) {
    if (!forms_.has_next(i)) return;
    const double rise_m = stations_[i + 1].ground.z.value_or(0) - stations_[i].ground.z.value_or(0);
    const bool is_flat = !has_ramps_ && std::abs(rise_m) < hill_gradient * forms_.run_m(i, i + 1);
    if (is_flat || (!stations_[i].on_platform && dot(frame(i).heading, frame(i + 1).heading) > bend_cosine)) return;
    for (const Hand hand : both_hands) {
      const Vec2 from = frame(i).across(sign_of(hand) * frame(i).half_width_m);
      const Vec2 to = frame(i + 1).across(sign_of(hand) * frame(i + 1).half_width_m);
      LinearForm rise;
      forms_.add_plane(rise, i + 1, to, 1);
      forms_.add_plane(rise, i, from, -1);
      const double most_m =
          std::max(steepest_edge, stations_[i].limits.gradient) * std::max(0.2, dot(to - from, frame(i).heading));
      program_.add_objective(rise, -most_m, most_m, firm_weight);
    }
  }

  void add_depth(int i) {
    const ProfileStation& here = stations_[i];
    const double ground_z = here.ground.z.value_or(0);
    const bool comes_up = here.depth_m == 0 && here.pins.empty();
    program_.add_objective(height(i), ground_z - here.depth_m, ground_z - here.depth_m, comes_up ? firm_weight : 1e-6);
    // With no ground to follow, it runs straight, and level towards an end that leads nowhere.
    if (forms_.has_next(i)) program_.add_objective(difference(height(i + 1), height(i)), 0, 0, tunnel_tension_weight);
    if (comes_up) return;
    program_.add_soft_constraint(height(i), -infinity, ground_z - here.depth_m - headroom_margin_m, cover_weight,
                                 {SoftConstraint::cover, i, headroom_margin_m});
  }

  void add_ground(int i) {
    const ProfileStation& here = stations_[i];
    const StationGround& ground = here.ground;
    const double length_m = here.station.length_m;
    program_.add_objective(forms_.crossfall(i), here.bank, here.bank,
                           crossfall_weight_at(here) * length_m * (here.major ? 4 : 1));
    if (here.guide_z) program_.add_objective(height(i), *here.guide_z, *here.guide_z, guide_weight);
    const bool bridge = here.structure == Structure::bridge;
    // A pin is obeyed even under the floor. The finished road's clearance is judged later.
    const double floor_weight = has_pins_ && (!bridge || !here.pins.empty()) ? firm_weight / 100 : hard_weight / 20;
    const double highest_floor_z = std::max({ground.floor_left_z, ground.floor_z, ground.floor_right_z});
    for (const auto& [side, floor_z] :
         {std::pair(-1, ground.floor_left_z), std::pair(0, ground.floor_z), std::pair(1, ground.floor_right_z)}) {
      LinearForm edge;
      forms_.add_plane(edge, i, frame(i).at + right_of(frame(i).heading) * (side * frame(i).outer_m()), 1);
      if (bridge && here.pins.empty()) {
        program_.add_hard_constraint(edge, floor_z, infinity, floor_weight, {Violation::Kind::floor, i, 0.1, 1});
      } else {
        program_.add_objective(edge, floor_z, infinity, floor_weight);
      }
    }
    if (here.structure == Structure::tunnel) return add_depth(i);
    const double ground_z = ground.z.value_or(0);
    if (!bridge) {
      const double most_m = here.limits.cut_or_fill_m - earthworks_margin_m;
      program_.add_objective(height(i), ground_z, ground_z, length_m);
      LinearForm off_ground = height(i);
      off_ground.constant -= ground_z;
      program_.add_hard_constraint(off_ground, -most_m, most_m, hard_weight / 20,
                                   {Violation::Kind::earthworks, i, earthworks_margin_m, 1});
    } else if (here.loose_end && here.pins.empty()) {
      program_.add_objective(height(i), highest_floor_z, highest_floor_z, firm_weight);
    } else {
      program_.add_objective(height(i), ground_z, ground_z, 1e-6);
    }
  }

  void add_slopes(int i, const std::vector<int>& near) {
    const ProfileStation& here = stations_[i];
    const bool blended = here.patch >= 0;
    const Vec2 aside = right_of(frame(i).heading) * (0.8 * frame(i).half_width_m);
    const double width_m = 2 * length(aside);
    LinearForm tilt;
    tilt.add(forms_.crossfall(i), width_m);
    if (blended)
      tilt = difference(forms_.surface(near, frame(i).at + aside), forms_.surface(near, frame(i).at - aside));
    const double most_tilt_m = (here.limits.crossfall - crossfall_margin) * width_m;
    program_.add_hard_constraint(tilt, -most_tilt_m, most_tilt_m, hard_weight / 20,
                                 {Violation::Kind::crossfall, i, crossfall_margin * width_m * 0.7, width_m});
    if (!forms_.has_next(i)) return;

    const auto hold_rise = [&](LinearForm rise, double over_m) {
      const double tolerance_m = (gradient_margin + 0.0005) * over_m;
      double most_m = (here.limits.gradient - gradient_margin) * over_m;
      if ((all_steepen_ || here.steepens) && may_steepen(here)) {
        program_.add_soft_constraint(rise, -most_m, most_m, steepened_weight,
                                     {SoftConstraint::gradient, i, tolerance_m});
        most_m = (here.limits.steepest_gradient - gradient_margin) * over_m;
      }
      program_.add_hard_constraint(std::move(rise), -most_m, most_m, hard_weight,
                                   {Violation::Kind::gradient, i, tolerance_m, over_m});
    };
    const double ahead_m = forms_.run_m(i, i + 1);
    if (blended) {
      const LinearForm middle = forms_.surface(
          near, mix(frame(i).at, frame(i + 1).at, 0.5) + (frame(i).heading - frame(i + 1).heading) * (ahead_m / 8));
      hold_rise(difference(middle, forms_.surface(near, frame(i).at)), ahead_m / 2);
      hold_rise(difference(forms_.surface(near, frame(i + 1).at), middle), ahead_m / 2);
    } else {
      hold_rise(difference(height(i + 1), height(i)), ahead_m);
    }
    if (here.major || here.tilt_blend > 0) return;
    // The inside of a tight bend is shorter than its centreline, and so steeper.
    const double inner_m = ahead_m - std::abs(turn_rad(frame(i).heading, frame(i + 1).heading)) * frame(i).half_width_m;
    const double most_m = std::max(inner_m, 0.1) * (here.limits.gradient + 0.08);
    if (most_m < here.limits.gradient * ahead_m)
      program_.add_objective(difference(height(i + 1), height(i)), -most_m, most_m, firm_weight);
  }

  void add_pins(int i, const std::vector<int>& near) {
    for (const Pin& pin : stations_[i].pins) {
      LinearForm miss = forms_.surface(near, frame(i).at + frame(i).heading * (pin.chainage_m - frame(i).chainage_m));
      miss.constant -= pin.z;
      program_.add_hard_constraint(miss, -0.0005, 0.0005, hard_weight * 5, {Violation::Kind::pin, i, 0.03, 1});
    }
  }

  /// Where one carriageway runs partly inside another, the surface passes from one's plane to the other's at the edge
  /// of the one with more blend weight. They must agree there too.
  void add_shared_tilt(int i, int j) {
    const auto [major, minor] =
        stations_[i].station.blend_weight >= stations_[j].station.blend_weight ? std::pair(i, j) : std::pair(j, i);
    const Vec2 offset = stations_[major].station.offset_of(frame(minor).at);
    if (std::abs(dot(frame(i).heading, frame(j).heading)) < alongside_cosine || std::abs(offset.y) > 2) return;
    const double beyond_m = std::abs(offset.x) - frame(major).half_width_m;
    const double share = ease(frame(minor).half_width_m + 1 - std::abs(beyond_m));
    if (share == 0) return;
    for (const double out_m : {-1.0, 1.0}) {
      const Vec2 edge = frame(major).across(std::copysign(frame(major).half_width_m + out_m, offset.x));
      LinearForm step;
      forms_.add_plane(step, major, edge, 1);
      forms_.add_plane(step, minor, edge, -1);
      program_.add_objective(
          step, 0, 0,
          share * shared_carriageway_weight * stations_[i].station.length_m * stations_[j].station.length_m);
    }
  }

  /// From the plane of one station to that of another, between their carriageways.
  LinearForm step_between(int i, int j) const {
    const double share = frame(i).half_width_m / (frame(i).half_width_m + frame(j).half_width_m);
    const Vec2 between = mix(frame(i).at, frame(j).at, share);
    LinearForm step;
    forms_.add_plane(step, i, between, 1);
    forms_.add_plane(step, j, between, -1);
    return step;
  }

  /// The carriageway that rounds a sharp corner passes from one arm's plane to the other's in about two metres.
  void add_corner(int i, int j, double gap_m) {
    if (!stations_[i].on_platform || !stations_[j].on_platform || gap_m > widest_corner_m) return;
    const double rise_m = stations_[i].ground.z.value_or(0) - stations_[j].ground.z.value_or(0);
    const bool is_square = std::abs(dot(frame(i).heading, frame(j).heading)) < sharp_corner_cosine;
    if (is_square && !stations_[i].steepens && !stations_[j].steepens) return;
    if (!has_ramps_ && std::abs(rise_m) < most_corner_step_m) return;
    const double most_m = std::min(most_disagreement_m + most_corner_slope * gap_m, most_corner_step_m);
    program_.add_objective(step_between(i, j), -most_m, most_m, corner_weight);
  }

  void add_agreement(int i, const std::vector<int>& near) {
    if (stations_[i].patch < 0) return;
    for (const int j : near) {
      const double gap_m = distance(frame(i).at, frame(j).at);
      const bool just_along = forms_.run_of(i) == forms_.run_of(j) && std::abs(forms_.run_m(i, j)) < 1.1 * gap_m + 1e-6;
      const double halves_m = frame(i).half_width_m + frame(j).half_width_m;
      // With no verge to take up a difference in height, it would bend the carriageways.
      const bool is_bare = std::min(narrower_side_m(i), narrower_side_m(j)) == 0;
      const double touching_m = is_bare ? stations_[i].station.reach_m + stations_[j].station.reach_m + 1 : halves_m;
      if (j <= i || just_along || stations_[j].patch != stations_[i].patch) continue;
      if (gap_m > halves_m) add_corner(i, j, gap_m - halves_m);
      if (gap_m > std::max(touching_m, frame(i).outer_m() + frame(j).outer_m())) continue;
      const LinearForm step = step_between(i, j);
      const double area = stations_[i].station.length_m * stations_[j].station.length_m;
      const double sharing = ease((touching_m + 2 - gap_m) / 4);
      program_.add_objective(step, 0, 0, area * (shared_side_weight + shared_carriageway_weight * sharing));
      add_shared_tilt(i, j);
      if (gap_m < halves_m + 0.5)
        program_.add_hard_constraint(step, -most_disagreement_m, most_disagreement_m, hard_weight / 100,
                                     {Violation::Kind::disagreement, i, most_disagreement_m, 1});
    }
  }

  /// A bridge is lifted over the road as it lies without it, and a tunnel is sunk. The other road moves only by as much
  /// as that leaves wanting.
  void add_headroom() {
    std::map<int, double> floors_z;
    std::map<int, double> ceilings_z;
    for (const GradeSeparation& separation : problem_.separations) {
      const double gap_m = separation.over_carriageway ? problem_.headroom_m : problem_.least_headroom_m + 0.5;
      const Station& deck = stations_[separation.upper].station;
      const double tilt_m = std::abs(program_.value_of(forms_.crossfall(separation.upper))) * deck.frame.outer_m() +
                            deck.camber_drop_m(infinity);
      const double wanted_m = gap_m + tilt_m;
      program_.add_soft_constraint(difference(height(separation.upper), height(separation.lower)),
                                   wanted_m + headroom_margin_m / 3, infinity, headroom_weight,
                                   {SoftConstraint::headroom,
                                    separation.upper,
                                    headroom_margin_m / 3,
                                    {forms_.run_of(separation.upper), forms_.run_of(separation.lower)}});
      if (stations_[separation.upper].structure != Structure::bridge &&
          stations_[separation.lower].structure == Structure::tunnel) {
        const double z = program_.value_of(height(separation.upper)) - wanted_m - headroom_margin_m;
        ceilings_z[separation.lower] = std::min(ceilings_z.try_emplace(separation.lower, z).first->second, z);
      } else {
        const double z = program_.value_of(height(separation.lower)) + wanted_m + headroom_margin_m;
        floors_z[separation.upper] = std::max(floors_z.try_emplace(separation.upper, z).first->second, z);
      }
    }
    for (const auto& [station, z] : floors_z) program_.add_objective(height(station), z, infinity, lift_weight);
    for (const auto& [station, z] : ceilings_z) program_.add_objective(height(station), -infinity, z, lift_weight);
  }

  const ProfileProblem& problem_;
  bool all_steepen_;
  bool has_ramps_;
  const std::vector<ProfileStation>& stations_;
  SurfaceForms forms_;
  QuadraticProgram program_;
  bool has_pins_;
};

}  // namespace

ProfileSolution solve_profile(const ProfileProblem& problem) {
  ProfileSolution solution = Formulation(problem, false).solve();
  const auto could_steepen = [&](const Violation& violation) {
    const ProfileStation& station = problem.stations[violation.station];
    return !problem.has_wider_window && may_steepen(station) && !station.steepens;
  };
  if (std::any_of(solution.violations.begin(), solution.violations.end(), could_steepen) ||
      lacks_headroom(problem, solution))
    return Formulation(problem, true).solve();
  return solution;
}

}  // namespace bakewell
