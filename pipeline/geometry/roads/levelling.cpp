#include "geometry/roads/levelling.h"

#include "core/box_index.h"
#include "core/groups.h"
#include "geometry/roads/bounded_fit.h"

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
constexpr double headroom_weight = 600;

// Limits are held this far inside their figures, which leaves room for rounding and for the mesh's facets.
constexpr double gradient_margin = 0.003;
constexpr double crossfall_margin = 0.015;
constexpr double earthworks_margin_m = 0.1;
constexpr double headroom_margin_m = 0.3;
constexpr double most_disagreement_m = 0.1;

class Leveller {
 public:
  explicit Leveller(const LevelProblem& problem)
      : problem_(problem), stations_(problem.stations), count_(count_of(stations_)) {
    for (int i = 0; i < count_; ++i) {
      first_unknown_.push_back(unknown_count_);
      unknown_count_ += stations_[i].held ? 0 : 2;
      runs_.push_back(stations_[i].follows ? runs_.back() : i);
      patch_index_.add(stations_[i].patch < 0 ? Box{} : Box::around(rib(i).at, stations_[i].station.reach_m + 1));
    }
  }

  LevelSolution solve() {
    for (int i = 0; i < count_; ++i) {
      add_smoothness(i);
      if (!stations_[i].held) add_ground(i);
      if (!stations_[i].judged) continue;
      const std::vector<int> near = blended_with(i);
      add_slopes(i, near);
      add_pins(i, near);
      add_agreement(i, near);
    }
    std::vector<double> unknowns = fit(rows_, unknown_count_);
    if (add_headroom(unknowns)) unknowns = fit(rows_, unknown_count_);
    LevelSolution solution{.strains = strains(unknowns)};
    for (int i = 0; i < count_; ++i)
      solution.levels.push_back({round_mm(height(i).value(unknowns)), round_to(crossfall(i).value(unknowns), 1e4)});
    return solution;
  }

 private:
  /// A row that must hold. It is broken once it is `tolerance` outside its range.
  struct Limit {
    size_t row;
    Strain::Kind kind;
    int station;
    double tolerance;
    double unit;  ///< The row's value divided by this is what a message quotes.
  };

  const Rib& rib(int i) const { return stations_[i].station.rib; }
  bool has_next(int i) const { return i + 1 < count_ && stations_[i + 1].follows; }
  double run_m(int from, int to) const { return rib(to).chainage_m - rib(from).chainage_m; }

  void add_height(LinearForm& form, int i, double factor) const {
    if (const auto& held = stations_[i].held) {
      form.constant += held->z * factor;
    } else {
      form.terms.push_back({first_unknown_[i], factor});
    }
  }

  LinearForm height(int i) const {
    LinearForm form;
    add_height(form, i, 1);
    return form;
  }

  LinearForm crossfall(int i) const {
    const auto& held = stations_[i].held;
    return held ? LinearForm{{}, held->crossfall} : LinearForm{{{first_unknown_[i] + 1, 1}}};
  }

  void add_plane(LinearForm& form, int i, Vec2 point, double factor) const {
    const Vec2 offset = stations_[i].station.offset_of(point);
    const int before = i - int{stations_[i].follows};
    const int after = i + int{has_next(i)};
    add_height(form, i, factor);
    if (before != after) {
      add_height(form, after, factor * offset.y / run_m(before, after));
      add_height(form, before, -factor * offset.y / run_m(before, after));
    }
    form.add(crossfall(i), factor * offset.x);
    form.constant -= factor * stations_[i].station.camber_drop_m(offset.x);
  }

  std::vector<int> blended_with(int i) const {
    std::vector<int> near;
    if (stations_[i].patch >= 0) near = patch_index_.overlapping(Box::around(rib(i).at, rib(i).half_width_m + 2));
    std::erase_if(near, [&](int j) { return stations_[j].patch != stations_[i].patch; });
    for (int j = std::max(runs_[i], i - 4); j < count_ && j <= i + 4 && runs_[j] == runs_[i]; ++j) near.push_back(j);
    sort_unique(near);
    return near;
  }

  LinearForm surface(const std::vector<int>& near, Vec2 point) {
    blended_.clear();
    for (const int j : near) blended_.push_back(&stations_[j].station);
    blend_shares(blended_, point, shares_);
    LinearForm form;
    for (size_t k = 0; k < near.size(); ++k) {
      if (shares_[k] > 0) add_plane(form, near[k], point, shares_[k]);
    }
    form.collect();
    return form;
  }

  static LinearForm difference(LinearForm to, const LinearForm& from) {
    to.add(from, -1);
    return to;
  }

  void aim(LinearForm form, double low, double high, double weight) {
    form.collect();
    if (!form.terms.empty()) rows_.push_back({std::move(form), low, high, weight});
  }

  void hold(LinearForm form, double low, double high, double weight, Limit limit) {
    limit.row = rows_.size();
    aim(std::move(form), low, high, weight);
    if (rows_.size() > limit.row) limits_.push_back(limit);
  }

  void add_smoothness(int i) {
    if (!has_next(i)) return;
    const LevelStation& here = stations_[i];
    const double ahead_m = run_m(i, i + 1);
    const double roll = stations_[i + 1].bank - here.bank;
    aim(difference(crossfall(i + 1), crossfall(i)), roll, roll, crossfall_weight * square(roll_length_m) / ahead_m);
    if (!here.follows) return;
    const double behind_m = run_m(i - 1, i);
    const double length_m = here.station.length_m;
    LinearForm curvature;
    add_height(curvature, i + 1, 1 / ahead_m / length_m);
    add_height(curvature, i, -(1 / ahead_m + 1 / behind_m) / length_m);
    add_height(curvature, i - 1, 1 / behind_m / length_m);
    const double weight = square(square(here.limits.smoothing_m)) * length_m;
    aim(curvature, 0, 0, weight);
    aim(curvature, -here.limits.crest_curvature, here.limits.sag_curvature, weight * vertical_curve_weight);
  }

  void add_ground(int i) {
    const LevelStation& here = stations_[i];
    const StationGround& ground = here.ground;
    const double length_m = here.station.length_m;
    aim(crossfall(i), here.bank, here.bank, crossfall_weight * length_m * (here.major ? 4 : 1));
    // A pin is obeyed even under the floor. The finished road's clearance is judged later.
    const double floor_weight = here.pins.empty() && here.bridge ? hard_weight / 20 : firm_weight / 100;
    const double highest_floor_z = std::max({ground.floor_left_z, ground.floor_z, ground.floor_right_z});
    for (const auto& [side, floor_z] :
         {std::pair(-1, ground.floor_left_z), std::pair(0, ground.floor_z), std::pair(1, ground.floor_right_z)}) {
      LinearForm edge;
      add_plane(edge, i, rib(i).at + right_of(rib(i).heading) * (side * rib(i).outer_m()), 1);
      if (floor_weight > firm_weight) {
        hold(edge, floor_z, infinity, floor_weight, {0, Strain::Kind::floor, i, 0.1, 1});
      } else {
        aim(edge, floor_z, infinity, floor_weight);
      }
    }
    const double ground_z = ground.z.value_or(0);
    if (!here.bridge) {
      const double most_m = problem_.cut_or_fill_m - earthworks_margin_m;
      aim(height(i), ground_z, ground_z, length_m);
      LinearForm off_ground = height(i);
      off_ground.constant -= ground_z;
      hold(off_ground, -most_m, most_m, hard_weight / 20, {0, Strain::Kind::earthworks, i, earthworks_margin_m, 1});
    } else if (here.loose_end && here.pins.empty()) {
      aim(height(i), highest_floor_z, highest_floor_z, firm_weight);
    } else {
      aim(height(i), ground_z, ground_z, 1e-6);
    }
  }

  void add_slopes(int i, const std::vector<int>& near) {
    const LevelStation& here = stations_[i];
    const bool blended = here.patch >= 0;
    const Vec2 aside = right_of(rib(i).heading) * (0.8 * rib(i).half_width_m);
    const double width_m = 2 * length(aside);
    LinearForm tilt;
    tilt.add(crossfall(i), width_m);
    if (blended) tilt = difference(surface(near, rib(i).at + aside), surface(near, rib(i).at - aside));
    const double most_tilt_m = (here.limits.crossfall - crossfall_margin) * width_m;
    hold(tilt, -most_tilt_m, most_tilt_m, hard_weight / 20,
         {0, Strain::Kind::crossfall, i, crossfall_margin * width_m * 0.7, width_m});
    if (!has_next(i)) return;

    const auto hold_rise = [&](LinearForm rise, double over_m) {
      const double most_m = (here.limits.gradient - gradient_margin) * over_m;
      hold(std::move(rise), -most_m, most_m, hard_weight,
           {0, Strain::Kind::gradient, i, (gradient_margin + 0.0005) * over_m, over_m});
    };
    const double ahead_m = run_m(i, i + 1);
    if (blended) {
      const LinearForm middle =
          surface(near, mix(rib(i).at, rib(i + 1).at, 0.5) + (rib(i).heading - rib(i + 1).heading) * (ahead_m / 8));
      hold_rise(difference(middle, surface(near, rib(i).at)), ahead_m / 2);
      hold_rise(difference(surface(near, rib(i + 1).at), middle), ahead_m / 2);
      return;
    }
    hold_rise(difference(height(i + 1), height(i)), ahead_m);
    // The inside of a tight bend is shorter than its centreline, and so steeper.
    const double inner_m = ahead_m - std::abs(turn_rad(rib(i).heading, rib(i + 1).heading)) * rib(i).half_width_m;
    const double most_m = std::max(inner_m, 0.1) * (here.limits.gradient + 0.08);
    if (most_m < here.limits.gradient * ahead_m)
      aim(difference(height(i + 1), height(i)), -most_m, most_m, firm_weight);
  }

  void add_pins(int i, const std::vector<int>& near) {
    for (const Pin& pin : stations_[i].pins) {
      LinearForm miss = surface(near, rib(i).at + rib(i).heading * (pin.chainage_m - rib(i).chainage_m));
      miss.constant -= pin.z;
      hold(miss, -0.0005, 0.0005, hard_weight * 5, {0, Strain::Kind::pin, i, 0.03, 1});
    }
  }

  void add_agreement(int i, const std::vector<int>& near) {
    if (stations_[i].patch < 0) return;
    for (const int j : near) {
      const double gap_m = distance(rib(i).at, rib(j).at);
      const bool just_along = runs_[i] == runs_[j] && std::abs(run_m(i, j)) < 1.1 * gap_m + 1e-6;
      if (j <= i || just_along || stations_[j].patch != stations_[i].patch ||
          gap_m > rib(i).outer_m() + rib(j).outer_m())
        continue;
      const double halves_m = rib(i).half_width_m + rib(j).half_width_m;
      const Vec2 between = mix(rib(i).at, rib(j).at, rib(i).half_width_m / halves_m);
      LinearForm step;
      add_plane(step, i, between, 1);
      add_plane(step, j, between, -1);
      const double area = stations_[i].station.length_m * stations_[j].station.length_m;
      const double sharing = ease((halves_m + 2 - gap_m) / 4);
      aim(step, 0, 0, area * (shared_side_weight + shared_carriageway_weight * sharing));
      if (gap_m < halves_m + 0.5)
        hold(step, -most_disagreement_m, most_disagreement_m, hard_weight / 100,
             {0, Strain::Kind::disagreement, i, most_disagreement_m, 1});
    }
  }

  /// Lifts bridges over the roads as they lie without them, so that a road never dips to make room.
  bool add_headroom(const std::vector<double>& unknowns) {
    std::map<int, double> wanted_z;
    for (const Stack& stack : problem_.stacks) {
      const double gap_m =
          (stack.over_carriageway ? problem_.headroom_m : problem_.least_headroom_m + 0.5) + headroom_margin_m;
      const double z = height(stack.lower).value(unknowns) + gap_m;
      double& wanted = wanted_z.try_emplace(stack.upper, z).first->second;
      wanted = std::max(wanted, z);
    }
    for (const auto& [station, z] : wanted_z) aim(height(station), z, infinity, headroom_weight);
    return !wanted_z.empty();
  }

  std::vector<Strain> strains(const std::vector<double>& unknowns) const {
    std::vector<Strain> found;
    double least_broken_force = infinity;
    for (const Limit& limit : limits_) {
      const FitRow& row = rows_[limit.row];
      const double value = row.form.value(unknowns);
      const double excess = std::abs(row.excess(value));
      if (excess > 0) found.push_back({limit.kind, limit.station, std::abs(value) / limit.unit, excess * row.weight});
      if (!(excess <= limit.tolerance)) least_broken_force = std::min(least_broken_force, excess * row.weight);
    }
    std::erase_if(found, [&](const Strain& strain) { return strain.force < least_broken_force / 3; });
    return found;
  }

  const LevelProblem& problem_;
  const std::vector<LevelStation>& stations_;
  int count_;
  int unknown_count_ = 0;
  std::vector<int> first_unknown_;
  std::vector<int> runs_;  ///< For each station, the first of its unbroken run.
  BoxIndex patch_index_{16};
  std::vector<FitRow> rows_;
  std::vector<Limit> limits_;
  std::vector<const Station*> blended_;
  std::vector<double> shares_;
};

}  // namespace

LevelSolution level(const LevelProblem& problem) { return Leveller(problem).solve(); }

}  // namespace bakewell
