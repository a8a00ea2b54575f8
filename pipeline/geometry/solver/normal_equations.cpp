#include "geometry/solver/normal_equations.h"

#include <Eigen/OrderingMethods>
#include <algorithm>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/solver/sparse_factors.h"

namespace bakewell {
namespace {

using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int>;

// The order is chosen again once the matrix has grown by this much, as a stale one soon fills it in.
constexpr double growth_to_reorder = 1.02;
constexpr size_t most_changes_to_follow = 1000;

/// With each unknown at its place, in rising order.
void append_placed(std::vector<Term>& terms, const LinearForm& form, const std::vector<int>& places) {
  for (const Term& term : form.terms) terms.push_back({places[term.unknown], term.factor});
  std::sort(terms.end() - count_of(form.terms), terms.end(),
            [](const Term& a, const Term& b) { return a.unknown < b.unknown; });
}

/// The terms of some residuals, by the column of the matrix that each adds to.
struct TermsByColumn {
  /// The terms of one residual as far as the diagonal, and what each is multiplied by.
  struct Use {
    int first = 0;
    int last = 0;
    double scale = 0;
  };

  TermsByColumn(const std::vector<Residual>& residuals, const std::vector<int>& places) : starts(places.size() + 1) {
    for (const Residual& residual : residuals) append_placed(terms, *residual.form, places);
    for (const Term& term : terms) ++starts[term.unknown + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    uses.resize(terms.size());
    std::vector<int> ends = starts;
    int first = 0;
    for (const Residual& residual : residuals) {
      const int end = first + count_of(residual.form->terms);
      for (int last = first; last < end; ++last)
        uses[ends[terms[last].unknown]++] = {first, last, residual.weight * terms[last].factor};
      first = end;
    }
  }

  std::vector<Term> terms;
  std::vector<int> starts;
  std::vector<Use> uses;
};

/// Adds the upper triangle of the residuals' outer products.
void add_residuals(SparseMatrix& matrix, const std::vector<Residual>& residuals, const std::vector<int>& places) {
  const TermsByColumn by_column(residuals, places);
  std::vector<double> sums(places.size());
  std::vector<Eigen::Triplet<double>> new_entries;
  std::vector<int> known_in_column(places.size(), -1);
  std::vector<int> new_rows;
  for (int column = 0; column < count_of(places); ++column) {
    if (by_column.starts[column] == by_column.starts[column + 1]) continue;
    for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) known_in_column[entry.row()] = column;
    for (int number = by_column.starts[column]; number < by_column.starts[column + 1]; ++number) {
      const auto [first, last, scale] = by_column.uses[number];
      for (int i = first; i <= last; ++i) {
        const auto [row, factor] = by_column.terms[i];
        if (std::exchange(known_in_column[row], column) != column) new_rows.push_back(row);
        sums[row] += scale * factor;
      }
    }
    for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry)
      entry.valueRef() += std::exchange(sums[entry.row()], 0);
    for (const int row : new_rows) new_entries.emplace_back(row, column, std::exchange(sums[row], 0));
    new_rows.clear();
  }
  if (new_entries.empty()) return;
  SparseMatrix more(matrix.rows(), matrix.cols());
  more.setFromTriplets(new_entries.begin(), new_entries.end());
  matrix += more;
}

void permute(SparseMatrix& upper, const Permutation& moves) {
  // By way of the other triangle, as only a transposition sorts each column.
  SparseMatrix lower(upper.rows(), upper.cols());
  lower.selfadjointView<Eigen::Lower>() = upper.selfadjointView<Eigen::Upper>().twistedBy(moves);
  upper = lower.transpose();
}

std::vector<Residual> only_in(const std::vector<Residual>& own, const std::vector<Residual>& other) {
  std::vector<Residual> residuals;
  std::set_difference(
      own.begin(), own.end(), other.begin(), other.end(), std::back_inserter(residuals),
      [](const Residual& a, const Residual& b) { return std::tie(a.form, a.weight) < std::tie(b.form, b.weight); });
  return residuals;
}

void add_right_side(const std::vector<Residual>& residuals, const std::vector<int>& places, Eigen::VectorXd& right) {
  for (const Residual& residual : residuals) {
    for (const Term& term : residual.form->terms)
      right[places[term.unknown]] += residual.weight * term.factor * (residual.target - residual.form->constant);
  }
}

}  // namespace

class NormalEquations::Solver {
 public:
  Solver(const std::vector<Residual>& lasting, int unknown_count)
      : places_(static_cast<size_t>(unknown_count)),
        lasting_(unknown_count, unknown_count),
        lasting_right_(Eigen::VectorXd::Zero(unknown_count)) {
    std::iota(places_.begin(), places_.end(), 0);
    add_residuals(lasting_, lasting, places_);
    add_right_side(lasting, places_, lasting_right_);
  }

  std::optional<std::vector<double>> solve(const std::vector<Residual>& passing) {
    const bool is_factorised = update_factors(passing) || factorise(passing);
    passing_ = passing;
    if (!is_factorised) return std::nullopt;
    Eigen::VectorXd right = lasting_right_;
    add_right_side(passing, places_, right);
    const Eigen::VectorXd solution = factors_.solve(std::move(right));
    std::vector<double> unknowns(places_.size());
    for (size_t unknown = 0; unknown < places_.size(); ++unknown) unknowns[unknown] = solution[places_[unknown]];
    return unknowns;
  }

  std::pair<double, double> lasting_cost_along(const std::vector<double>& from, const std::vector<double>& to) const {
    Eigen::VectorXd start(lasting_.rows());
    Eigen::VectorXd way(lasting_.rows());
    for (size_t unknown = 0; unknown < places_.size(); ++unknown) {
      start[places_[unknown]] = from[unknown];
      way[places_[unknown]] = to[unknown] - from[unknown];
    }
    const Eigen::VectorXd bend = lasting_.selfadjointView<Eigen::Upper>() * way;
    return {bend.dot(start) - lasting_right_.dot(way), bend.dot(way)};
  }

 private:
  bool update_factors(const std::vector<Residual>& passing) {
    const std::vector<Residual> come = only_in(passing, passing_);
    const std::vector<Residual> gone = only_in(passing_, passing);
    if (come.size() + gone.size() > most_changes_to_follow) return false;
    std::vector<SparseFactors::Change> changes;
    const auto add = [&](const Residual& residual, double sign) {
      changes.push_back({.weight = sign * residual.weight});
      append_placed(changes.back().terms, *residual.form, places_);
    };
    // In this order, the matrix is never weaker than at the end.
    for (const Residual& residual : come) add(residual, 1);
    for (const Residual& residual : gone) add(residual, -1);
    return factors_.update(changes);
  }

  bool factorise(const std::vector<Residual>& passing) {
    matrix_ = lasting_;
    add_residuals(matrix_, passing, places_);
    if (entries_when_ordered_ == 0 || matrix_.nonZeros() != lasting_.nonZeros()) {
      lasting_ += matrix_ * 0.0;
      if (static_cast<double>(lasting_.nonZeros()) > growth_to_reorder * static_cast<double>(entries_when_ordered_))
        reorder();
      factors_.lay_out(matrix_);
    }
    return factors_.factorise(matrix_);
  }

  void reorder() {
    Permutation old_places;
    Eigen::AMDOrdering<int>()(lasting_.selfadjointView<Eigen::Upper>(), old_places);
    const Permutation moves = old_places.inverse();
    permute(lasting_, moves);
    permute(matrix_, moves);
    lasting_right_ = (moves * lasting_right_).eval();
    for (int& place : places_) place = moves.indices()[place];
    entries_when_ordered_ = lasting_.nonZeros();
  }

  std::vector<int> places_;
  SparseMatrix lasting_;  ///< With a zero wherever a passing residual has had an entry.
  Eigen::VectorXd lasting_right_;
  Eigen::Index entries_when_ordered_ = 0;
  SparseMatrix matrix_;
  SparseFactors factors_;
  std::vector<Residual> passing_;  ///< That the factors hold.
};

NormalEquations::NormalEquations(const std::vector<Residual>& lasting, int unknown_count)
    : solver_(std::make_unique<Solver>(lasting, unknown_count)) {}

NormalEquations::~NormalEquations() = default;

std::optional<std::vector<double>> NormalEquations::solve(const std::vector<Residual>& passing) {
  return solver_->solve(passing);
}

std::pair<double, double> NormalEquations::lasting_cost_along(const std::vector<double>& from,
                                                              const std::vector<double>& to) const {
  return solver_->lasting_cost_along(from, to);
}

}  // namespace bakewell
