#include "geometry/roads/profile/refit.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <tuple>

#include "core/box_index.h"
#include "geometry/roads/profile/blame.h"

namespace bakewell {
namespace {

constexpr std::array<double, refit_round_count> refit_radii_m{150, 400, 1200};
// For a rough ride, as shares of the road's lookahead. It is not worth a third round.
constexpr std::array ride_radius_shares{0.8, 2.0};
// Of a window's radius. A rough ride that is left nearer its rim than this deserves a window of its own.
constexpr double tried_share = 0.7;

class Refitter {
 public:
  Refitter(const WindowSolver& solver, int round, std::vector<Trouble> troubles, const Elevations& elevations)
      : solver_(solver),
        network_(solver.network),
        round_(round),
        waiting_(std::move(troubles)),
        elevations_(elevations) {
    const auto order = [&](const Trouble& trouble) {
      return std::tuple(!trouble.breaks_a_limit, network_.name_of(trouble.station));
    };
    std::sort(waiting_.begin(), waiting_.end(),
              [&](const Trouble& a, const Trouble& b) { return order(a) < order(b); });
  }

  ProfileOutcome run() && {
    // The ride waits for the limits, as a refusal would waste it.
    while (!waiting_.empty() && (waiting_.front().breaks_a_limit || outcome_.refusals.empty())) {
      if (waiting_.front().breaks_a_limit) {
        mend_limit(waiting_.front().station);
      } else {
        smooth_ride(waiting_.front().station);
      }
    }
    return std::move(outcome_);
  }

 private:
  struct Window {
    AssetId asset;
    double radius_m = 0;
    Distances distances;  ///< With the rim.

    bool holds_within(int i, double most_m) const { return distances.contains(i) && distances.at(i) <= most_m; }
    bool is_free(int i) const { return holds_within(i, radius_m); }
  };

  Window window_round(int seed, double radius_m) const {
    return {road_id(network_.road_of(seed).name), radius_m,
            distances_from(network_, {seed}, radius_m + rim_m, Across::overlaps)};
  }

  WindowProfile solve_inside_rim(const Window& window, bool is_wide) const {
    const auto hold_rim = [&](int i, ProfileStation& station) {
      if (!window.is_free(i))
        station.held = outcome_.elevations.contains(i) ? outcome_.elevations.at(i) : elevations_(i);
      station.judged = window.holds_within(i, window.radius_m + rim_m / 3);
    };
    return solver_.solve(window.asset, "refit", keys_of(window.distances), hold_rim, is_wide);
  }

  /// It has no broken limit, so all that was wrong in it is now either mended or a rough ride that it has found.
  void accept(const Window& window, const WindowProfile& profile) {
    for (const auto& [i, elevation] : profile.elevations) {
      if (window.is_free(i)) outcome_.elevations[i] = elevation;
    }
    std::erase_if(waiting_, [&](const Trouble& trouble) {
      const bool is_mended = trouble.breaks_a_limit || profile.rough_rides.empty();
      return window.holds_within(trouble.station, is_mended ? window.radius_m : window.radius_m * tried_share);
    });
    std::erase_if(outcome_.troubles, [&](const Trouble& trouble) { return window.is_free(trouble.station); });
    for (const int i : profile.rough_rides) pass_on({i, false});
  }

  void pass_on(const Trouble& trouble) {
    if (trouble.breaks_a_limit || round_ + 1 < count_of(ride_radius_shares)) outcome_.troubles.push_back(trouble);
  }

  /// Those in the middle of a window that has failed.
  void pass_on_all_within(const Window& window) {
    const auto was_tried = [&](const Trouble& trouble) {
      return window.holds_within(trouble.station, window.radius_m * tried_share);
    };
    for (const Trouble& trouble : waiting_) {
      if (was_tried(trouble)) pass_on(trouble);
    }
    std::erase_if(waiting_, was_tried);
  }

  void mend_limit(int seed) {
    const Window window = window_round(seed, refit_radii_m[round_]);
    const WindowProfile held = solve_inside_rim(window, round_ > 0);
    // The first window is then too tight. The next round's will free all that is near, so no other is tried there.
    if (round_ == 0 && (!held.violations.empty() || held.gave_up_ride))
      return pass_on_all_within(window_round(seed, refit_radii_m[round_ + 1]));
    if (held.violations.empty()) return accept(window, held);
    // With its rim let go too, a window is easier than the whole network. If even that fails, no profile exists.
    const WindowProfile loose = solver_.solve(window.asset, "refit", keys_of(window.distances));
    if (loose.violations.empty() && round_ + 1 < refit_round_count) return pass_on_all_within(window);
    outcome_.refusals.insert(blame(network_, loose.violations.empty() ? held.violations : loose.violations));
    std::erase_if(waiting_, [&](const Trouble& trouble) { return window.distances.contains(trouble.station); });
  }

  void smooth_ride(int seed) {
    assert(round_ < count_of(ride_radius_shares));
    const Window window =
        window_round(seed, std::min(refit_radii_m[round_], ride_radius_shares[round_] * solver_.lookahead_m(seed)));
    const WindowProfile held = solve_inside_rim(window, true);
    if (held.violations.empty()) return accept(window, held);
    pass_on_all_within(window);
  }

  const WindowSolver& solver_;
  const Network& network_;
  int round_;
  std::vector<Trouble> waiting_;
  const Elevations& elevations_;
  ProfileOutcome outcome_;
};

}  // namespace

Cell refit_cell_at(Vec2 place, int round) { return cell_at(place, 2 * (refit_radii_m.at(round) + rim_m)); }

ProfileOutcome refit(const WindowSolver& solver, int round, std::vector<Trouble> troubles,
                     const Elevations& elevations) {
  return Refitter(solver, round, std::move(troubles), elevations).run();
}

}  // namespace bakewell
