#include "geometry/roads/profile/clusters.h"

#include <algorithm>
#include <cassert>

#include "core/box_index.h"
#include "geometry/roads/profile/blame.h"

namespace bakewell {
namespace {

// Three short blocks. A smaller part solves more window for each station that it keeps, and a larger slows an edit.
constexpr double part_side_m = 128;
// A row of the problem ties together stations that are no farther apart than this.
constexpr double seam_m = 14;
constexpr double conflict_reach_m = 25;

class PartSolver {
 public:
  PartSolver(const WindowSolver& solver, const Stations& own, const Elevations& earlier)
      : solver_(solver),
        network_(solver.network),
        own_(own),
        earlier_(earlier),
        part_(part_at(network_.frame(own.front()).at)) {}

  ProfileOutcome solve() {
    const Distances inside = look_ahead([&](int i) { return is_settled(i); });
    Stations seam = keys_of(inside);
    std::erase_if(seam, [&](int i) { return !is_settled(i); });
    const WindowProfile profile = solve_up_to(inside, seam);

    ProfileOutcome outcome;
    for (const int i : own_) outcome.elevations.emplace(i, profile.elevations.at(i));
    if (breaks_limit_near_own(profile)) {
      // With nothing held, a window is easier than the whole network. If even that fails, no profile exists.
      const WindowProfile loose = seam.empty() ? profile : solver_.solve(asset(), "refit", keys_of(look_ahead({})));
      outcome.refusals = blame_each(network_, loose.violations, [&](int i) { return is_near_own(i); });
    }
    if (!seam.empty() && outcome.refusals.empty()) outcome.troubles = troubles_of(profile, seam);
    return outcome;
  }

 private:
  Cell part_of(int station) const { return part_at(network_.frame(station).at); }
  bool is_own(int station) const { return network_.role(station).in_cluster && part_of(station) == part_; }
  bool is_settled(int station) const {
    return network_.role(station).in_cluster && colour_of(part_of(station)) < colour_of(part_);
  }

  AssetId asset() const {
    for (const int i : own_) {
      if (const Junction* junction = network_.junction_at(i)) return junction_id(junction->name);
    }
    return road_id(network_.road_of(own_.front()).name);
  }

  /// Each own station with as much road round it as it wants.
  Distances look_ahead(const std::function<bool(int)>& is_barrier) const {
    double most_m = 0;
    for (const int i : own_) most_m = std::max(most_m, solver_.lookahead_m(i));
    Distances seeds;
    for (const int i : own_) seeds.emplace(i, most_m - solver_.lookahead_m(i));
    return distances_within(network_, seeds, most_m, Across::overlaps, is_barrier);
  }

  WindowProfile solve_up_to(const Distances& inside, const Stations& seam) const {
    const Distances rim = distances_from(network_, seam, rim_m, Across::overlaps);
    Stations stations = keys_of(inside);
    append(stations, keys_of(rim));
    sort_unique(stations);
    return solver_.solve(asset(), "level", stations, [&](int i, ProfileStation& station) {
      if (is_settled(i)) station.held = earlier_(i);
      station.judged = inside.contains(i) || rim.at(i) <= rim_m / 3;
    });
  }

  /// Two parts of one colour are so far apart that no station is near both, so they never refuse a road each for one
  /// conflict.
  bool is_near_own(int station) const {
    return gap_between(box_of(network_.frame(station).at), box_of_cell(part_, part_side_m)) < conflict_reach_m;
  }

  bool breaks_limit_near_own(const WindowProfile& profile) const {
    return std::any_of(profile.violations.begin(), profile.violations.end(), [&](const Violation& violation) {
      return violation.is_broken && is_near_own(violation.station);
    });
  }

  /// A row between this part and a settled one is judged only here, whichever of its stations it is reported at.
  std::vector<Trouble> troubles_of(const WindowProfile& profile, const Stations& seam) const {
    std::vector<Trouble> troubles;
    if (profile.violations.empty() && profile.rough_rides.empty()) return troubles;
    const Distances near_own = distances_from(network_, own_, rim_m, Across::overlaps);
    const auto is_ours = [&](int i) { return is_own(i) || (is_settled(i) && near_own.contains(i)); };
    for (const Violation& violation : profile.violations) {
      if (violation.is_broken && is_ours(violation.station)) troubles.push_back({violation.station, true});
    }
    // Elsewhere it is the ground that makes the ride rough, and a refit would find the same.
    const Distances near_seam = distances_from(network_, seam, seam_m, Across::overlaps);
    for (const int i : profile.rough_rides) {
      if (is_ours(i) && near_seam.contains(i)) troubles.push_back({i, false});
    }
    return troubles;
  }

  const WindowSolver& solver_;
  const Network& network_;
  const Stations& own_;
  const Elevations& earlier_;
  Cell part_;
};

}  // namespace

Cell part_at(Vec2 place) { return cell_at(place, part_side_m); }

ProfileOutcome solve_cluster_part(const WindowSolver& solver, const Stations& own, const Elevations& earlier) {
  assert(!own.empty());
  return PartSolver(solver, own, earlier).solve();
}

}  // namespace bakewell
