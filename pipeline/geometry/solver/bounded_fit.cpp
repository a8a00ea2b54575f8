#include "geometry/solver/bounded_fit.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/geometry.h"
#include "geometry/solver/normal_equations.h"

namespace bakewell {
namespace {

// A motorway's interchange may take 200. To stop it early costs headroom and ride.
constexpr int most_steps_a_stage = 400;
// A full-strength limit pins whichever rows first meet it, and the search crawls. So limits stiffen by stages.
constexpr std::array stage_weights{1e2, 1e3, 1e4, 1e5, 1e6, 1e7, infinity};
constexpr size_t first_stage_of_refit = 1;
constexpr size_t stages_of_rough_fit = 5;
constexpr double limit_weight = 1e6;
// Limits that cost this much are far from kept. The fit then only has to show where, and may be rough.
constexpr double hopeless_cost = 1e5;
constexpr double hopeless_gain_share = 0.01;

// A row with less slack than this share of its range is likely to leave it, so the factors get room for it. To give
// them room for every row would make them twice as large.
constexpr double likely_slack_share = 0.12;

std::vector<Residual> plain_residuals(const std::vector<FitRow>& rows) {
  std::vector<Residual> residuals;
  for (int i = 0; i < count_of(rows); ++i) {
    if (rows[i].low == rows[i].high) residuals.push_back({i, rows[i].low, rows[i].weight});
  }
  return residuals;
}

/// Many forms in one block of memory, as every step reads them all.
class PackedForms {
 public:
  void add(const LinearForm& form) {
    for (const Term& term : form.terms) {
      unknowns_.push_back(term.unknown);
      factors_.push_back(term.factor);
    }
    starts_.push_back(count_of(unknowns_));
    constants_.push_back(form.constant);
  }

  std::vector<double> values(const std::vector<double>& unknowns) const {
    std::vector<double> values = constants_;
    for (size_t form = 0; form < values.size(); ++form) {
      // Two sums, so that each addition need not wait for the last.
      std::array<double, 2> sums{};
      int term = starts_[form];
      for (; term + 1 < starts_[form + 1]; term += 2) {
        for (int k = 0; k < 2; ++k) sums[k] += factors_[term + k] * unknowns[unknowns_[term + k]];
      }
      if (term < starts_[form + 1]) sums[0] += factors_[term] * unknowns[unknowns_[term]];
      values[form] += sums[0] + sums[1];
    }
    return values;
  }

 private:
  std::vector<int> starts_{0};
  std::vector<int> unknowns_;
  std::vector<double> factors_;
  std::vector<double> constants_;
};

/// An active set method, which is Newton's method on a piecewise quadratic: solve for the rows that are outside their
/// ranges, step as far as helps, repeat.
class Fitter {
 public:
  Fitter(const std::vector<FitRow>& rows, int count)
      : equations_(rows, plain_residuals(rows), count), here_{std::vector<double>(static_cast<size_t>(count))} {
    for (int i = 0; i < count_of(rows); ++i) {
      const FitRow& row = rows[i];
      if (row.low == row.high || row.form.terms.empty()) continue;
      ranged_.push_back({i, row.low, row.high, row.weight});
      ranged_forms_.add(row.form);
    }
  }

  std::vector<double> solve(const std::vector<double>& start, Precision precision) && {
    here_ = start.empty() ? optimum({}) : point_at(start);
    if (start.empty() && residuals_at(here_, infinity).empty()) return here_.unknowns;
    for (size_t stage = start.empty() ? 0 : first_stage_of_refit; stage < stage_weights.size(); ++stage) {
      if (stage == stages_of_rough_fit && precision == Precision::rough) break;
      for (int step = 0; step < most_steps_a_stage && improve(stage_weights[stage]);) ++step;
    }
    return here_.unknowns;
  }

 private:
  /// All that each step asks of a row but its form, kept close together.
  struct Range {
    int row = 0;
    double low = 0;
    double high = 0;
    double weight = 0;

    double excess(double value) const { return value - std::min(std::max(value, low), high); }
  };

  struct Point {
    std::vector<double> unknowns;
    std::vector<double> values;  ///< Of the ranged rows.
  };

  /// Of the rows that are outside their ranges.
  std::vector<Residual> residuals_at(const Point& point, double most_weight) const {
    std::vector<Residual> residuals;
    for (size_t i = 0; i < ranged_.size(); ++i) {
      const Range& row = ranged_[i];
      if (const double excess = row.excess(point.values[i]); excess != 0)
        residuals.push_back({row.row, excess < 0 ? row.low : row.high, std::min(row.weight, most_weight)});
    }
    return residuals;
  }

  /// Returns whether another step is worth taking at that stage.
  bool improve(double most_weight) {
    const std::vector<Residual> residuals = residuals_at(here_, most_weight);
    Point target = optimum(residuals);
    if (residuals_at(target, most_weight) == residuals) {
      here_ = std::move(target);
      return false;
    }
    const auto [greatest_change, gain] = move_towards(target, most_weight);
    const double cost = cost_of_limits(most_weight);
    if (greatest_change < 1e-6) return false;
    if (most_weight < infinity) return gain > cost;
    return cost < hopeless_cost || gain > hopeless_gain_share * cost;
  }

  double cost_of_limits(double most_weight) const {
    double cost = 0;
    for (size_t i = 0; i < ranged_.size(); ++i) {
      const Range& row = ranged_[i];
      if (row.weight >= std::min(most_weight, limit_weight))
        cost += std::min(row.weight, most_weight) * square(row.excess(here_.values[i]));
    }
    return cost;
  }

  std::vector<int> likely_rows() const {
    std::vector<int> rows;
    for (size_t i = 0; i < here_.values.size(); ++i) {
      const Range& row = ranged_[i];
      const double slack = std::min(here_.values[i] - row.low, row.high - here_.values[i]);
      if (slack <= likely_slack_share * (row.high - row.low)) rows.push_back(row.row);
    }
    return rows;
  }

  Point optimum(const std::vector<Residual>& residuals) {
    if (!equations_.has_room_for(residuals)) equations_.make_room_for(likely_rows());
    return point_at(equations_.solve(residuals).value_or(here_.unknowns));
  }

  Point point_at(std::vector<double> unknowns) const {
    std::vector<double> values = ranged_forms_.values(unknowns);
    return {std::move(unknowns), std::move(values)};
  }

  /// Moves to the cheapest point on the way to `target`. Gives the greatest change of any unknown on the whole way,
  /// and about how much cheaper it promised to be.
  std::pair<double, double> move_towards(const Point& target, double most_weight) {
    struct Moving {
      double value = 0;
      double change = 0;
      double low = 0;
      double high = 0;
      double weight = 0;
    };
    std::vector<Moving> moving;
    for (size_t i = 0; i < ranged_.size(); ++i) {
      const Range& row = ranged_[i];
      const double value = here_.values[i];
      if (row.excess(value) != 0 || row.excess(target.values[i]) != 0)
        moving.push_back({value, target.values[i] - value, row.low, row.high, std::min(row.weight, most_weight)});
    }
    const auto slope_at = [&, plain = equations_.lasting_cost_along(here_.unknowns, target.unknowns)](double share) {
      double slope = plain.first + plain.second * share;
      for (const Moving& row : moving) {
        const double value = row.value + row.change * share;
        slope += row.weight * (value - std::clamp(value, row.low, row.high)) * row.change;
      }
      return slope;
    };
    const double gain = -slope_at(0);
    double short_of = 0;
    double beyond = 1;
    for (int halving = 0; halving < 32; ++halving) {
      const double share = (short_of + beyond) / 2;
      (slope_at(share) < 0 ? short_of : beyond) = share;
    }
    double greatest = 0;
    for (size_t i = 0; i < here_.unknowns.size(); ++i) {
      greatest = std::max(greatest, std::abs(target.unknowns[i] - here_.unknowns[i]));
      here_.unknowns[i] += (target.unknowns[i] - here_.unknowns[i]) * beyond;
    }
    for (size_t i = 0; i < ranged_.size(); ++i) here_.values[i] += (target.values[i] - here_.values[i]) * beyond;
    return {greatest, gain};
  }

  NormalEquations equations_;
  std::vector<Range> ranged_;
  PackedForms ranged_forms_;
  Point here_;
};

}  // namespace

double LinearForm::value(const std::vector<double>& unknowns) const {
  double sum = constant;
  for (const Term& term : terms) sum += term.factor * unknowns[term.unknown];
  return sum;
}

void LinearForm::add(const LinearForm& other, double factor) {
  constant += other.constant * factor;
  if (terms.empty()) terms.reserve(2 * other.terms.size());
  for (const Term& term : other.terms) terms.push_back({term.unknown, term.factor * factor});
}

void LinearForm::collect() {
  // They come nearly in order, and `std::stable_sort` would allocate.
  for (size_t i = 1; i < terms.size(); ++i) {
    for (size_t k = i; k > 0 && terms[k].unknown < terms[k - 1].unknown; --k) std::swap(terms[k], terms[k - 1]);
  }
  size_t kept = 0;
  for (const Term& term : terms) {
    if (kept > 0 && terms[kept - 1].unknown == term.unknown) {
      terms[kept - 1].factor += term.factor;
    } else {
      terms[kept++] = term;
    }
  }
  terms.resize(kept);
}

std::vector<double> fit(const std::vector<FitRow>& rows, int unknown_count, const std::vector<double>& start,
                        Precision precision) {
  return unknown_count == 0 ? std::vector<double>{} : Fitter(rows, unknown_count).solve(start, precision);
}

}  // namespace bakewell
