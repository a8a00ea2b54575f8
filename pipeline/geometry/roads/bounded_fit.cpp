#include "geometry/roads/bounded_fit.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

using Matrix = Eigen::SparseMatrix<double>;

constexpr int most_steps_a_stage = 60;

/// Newton's method on a piecewise quadratic: solve for the rows that are outside their ranges, step as far as helps,
/// repeat.
class Fitter {
 public:
  Fitter(const std::vector<FitRow>& rows, int count)
      : unknowns_(static_cast<size_t>(count)), plain_right_(Eigen::VectorXd::Zero(count)) {
    for (const FitRow& row : rows) {
      if (!row.form.terms.empty()) (row.low == row.high ? plain_ : ranged_).push_back(&row);
    }
    std::vector<Eigen::Triplet<double>> entries;
    for (const FitRow* row : plain_) add_row(*row, row->low, row->weight, entries, plain_right_);
    plain_matrix_ = matrix_of(entries);
  }

  std::vector<double> solve() {
    unknowns_ = optimum({}, 0);
    // A full-strength limit pins whichever rows first meet it, and the search crawls. So limits stiffen by stages.
    for (const double most_weight : {1e2, 1e4, 1e6, 1e10}) {
      for (int step = 0; step < most_steps_a_stage; ++step) {
        const std::vector<Side> sides = sides_outside(unknowns_);
        if (sides.empty() && step == 0) return unknowns_;
        const std::vector<double> target = optimum(sides, most_weight);
        if (sides_outside(target) == sides) {
          unknowns_ = target;
          break;
        }
        if (move_towards(target, most_weight) < 1e-6) break;
      }
    }
    return unknowns_;
  }

 private:
  using Side = std::pair<const FitRow*, double>;

  static void add_row(const FitRow& row, double target, double weight, std::vector<Eigen::Triplet<double>>& entries,
                      Eigen::VectorXd& right) {
    for (const Term& a : row.form.terms) {
      right[a.unknown] += weight * a.factor * (target - row.form.constant);
      for (const Term& b : row.form.terms) {
        if (b.unknown <= a.unknown) entries.emplace_back(a.unknown, b.unknown, weight * a.factor * b.factor);
      }
    }
  }

  Matrix matrix_of(const std::vector<Eigen::Triplet<double>>& entries) const {
    Matrix matrix(plain_right_.size(), plain_right_.size());
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
  }

  std::vector<Side> sides_outside(const std::vector<double>& unknowns) const {
    std::vector<Side> sides;
    for (const FitRow* row : ranged_) {
      const double excess = row->excess(row->form.value(unknowns));
      if (excess != 0) sides.emplace_back(row, excess < 0 ? row->low : row->high);
    }
    return sides;
  }

  std::vector<double> optimum(const std::vector<Side>& sides, double most_weight) const {
    std::vector<Eigen::Triplet<double>> entries;
    Eigen::VectorXd right = plain_right_;
    for (const auto& [row, bound] : sides) add_row(*row, bound, std::min(row->weight, most_weight), entries, right);
    const Eigen::SimplicialLDLT<Matrix> solver(plain_matrix_ + matrix_of(entries));
    if (solver.info() != Eigen::Success) return unknowns_;
    const Eigen::VectorXd solution = solver.solve(right);
    return {solution.begin(), solution.end()};
  }

  /// Moves to the cheapest point on the way to `target`. Returns the greatest change of any unknown.
  double move_towards(const std::vector<double>& target, double most_weight) {
    struct Moving {
      const FitRow* row;
      double from;
      double change;
    };
    double plain_slope = 0;
    double plain_curvature = 0;
    for (const FitRow* row : plain_) {
      const double from = row->form.value(unknowns_);
      const double change = row->form.value(target) - from;
      plain_slope += row->weight * (from - row->low) * change;
      plain_curvature += row->weight * change * change;
    }
    std::vector<Moving> moving;
    for (const FitRow* row : ranged_) {
      const double from = row->form.value(unknowns_);
      const double to = row->form.value(target);
      if (row->excess(from) != 0 || row->excess(to) != 0) moving.push_back({row, from, to - from});
    }
    double short_of = 0;
    double beyond = 1;
    for (int halving = 0; halving < 40; ++halving) {
      const double share = (short_of + beyond) / 2;
      double slope = plain_slope + plain_curvature * share;
      for (const Moving& item : moving)
        slope +=
            std::min(item.row->weight, most_weight) * item.row->excess(item.from + item.change * share) * item.change;
      (slope < 0 ? short_of : beyond) = share;
    }
    double greatest = 0;
    for (size_t i = 0; i < unknowns_.size(); ++i) {
      greatest = std::max(greatest, std::abs(target[i] - unknowns_[i]));
      unknowns_[i] += (target[i] - unknowns_[i]) * beyond;
    }
    return greatest;
  }

  std::vector<double> unknowns_;
  std::vector<const FitRow*> plain_;
  std::vector<const FitRow*> ranged_;
  Matrix plain_matrix_;
  Eigen::VectorXd plain_right_;
};

}  // namespace

double LinearForm::value(const std::vector<double>& unknowns) const {
  double sum = constant;
  for (const Term& term : terms) sum += term.factor * unknowns[term.unknown];
  return sum;
}

void LinearForm::add(const LinearForm& other, double factor) {
  constant += other.constant * factor;
  for (const Term& term : other.terms) terms.push_back({term.unknown, term.factor * factor});
}

void LinearForm::collect() {
  std::stable_sort(terms.begin(), terms.end(), [](const Term& a, const Term& b) { return a.unknown < b.unknown; });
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

std::vector<double> fit(const std::vector<FitRow>& rows, int unknown_count) {
  return unknown_count == 0 ? std::vector<double>{} : Fitter(rows, unknown_count).solve();
}

}  // namespace bakewell
