#include "geometry/solver/sparse_factors.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/geometry.h"

namespace bakewell {
namespace {

// Of a pivot. To take more than the rest away leaves too few of its digits.
constexpr double least_share_left = 1e-7;

std::span<const int> rows_of(const SparseMatrix& matrix, int column) {
  const int* rows = matrix.innerIndexPtr();
  return {rows + matrix.outerIndexPtr()[column], rows + matrix.outerIndexPtr()[column + 1]};
}

}  // namespace

bool SparseFactors::factorise(const SparseMatrix& matrix) {
  update_costs_.clear();
  cholesky_.factorize(matrix);
  if (cholesky_.info() != Eigen::Success) return false;
  lower_ = cholesky_.matrixL().nestedExpression();
  diagonal_ = cholesky_.vectorD();
  update_costs_.resize(static_cast<size_t>(lower_.cols()));
  factorising_cost_ = 0;
  for (int column = count_of(update_costs_) - 1; column >= 0; --column) {
    const std::span<const int> rows = rows_of(lower_, column);
    update_costs_[column] = rows.empty() ? 0 : count_of(rows) + update_costs_[rows.front()];
    factorising_cost_ += square(count_of(rows)) / 2;
  }
  return true;
}

bool SparseFactors::adds_no_entry(const Change& change) const {
  const std::span<const int> rows = rows_of(lower_, change.terms.front().unknown);
  return std::all_of(change.terms.begin() + 1, change.terms.end(),
                     [&](const Term& term) { return std::binary_search(rows.begin(), rows.end(), term.unknown); });
}

/// Method C1 of Gill, Golub, Murray and Saunders, along one path of the elimination tree.
bool SparseFactors::apply(const Change& change, std::vector<double>& left_over) {
  for (const Term& term : change.terms) left_over[term.unknown] = term.factor;
  double weight = change.weight;
  for (int column = change.terms.front().unknown;;) {
    const double lead = std::exchange(left_over[column], 0);
    const double pivot = diagonal_[column] + weight * square(lead);
    if (!(pivot > least_share_left * diagonal_[column])) return false;
    const double share = weight * lead / pivot;
    weight *= diagonal_[column] / pivot;
    diagonal_[column] = pivot;
    for (SparseMatrix::InnerIterator entry(lower_, column); entry; ++entry) {
      left_over[entry.row()] -= lead * entry.value();
      entry.valueRef() += share * left_over[entry.row()];
    }
    const std::span<const int> rows = rows_of(lower_, column);
    if (rows.empty()) return true;
    column = rows.front();
  }
}

bool SparseFactors::update(const std::vector<Change>& changes) {
  if (update_costs_.empty()) return false;
  double cost = 0;
  for (const Change& change : changes) {
    cost += update_costs_[change.terms.front().unknown];
    if (cost > 2 * factorising_cost_ || !adds_no_entry(change)) return false;
  }
  std::vector<double> left_over(update_costs_.size());
  return std::all_of(changes.begin(), changes.end(), [&](const Change& change) { return apply(change, left_over); });
}

Eigen::VectorXd SparseFactors::solve(Eigen::VectorXd right) const {
  lower_.triangularView<Eigen::UnitLower>().solveInPlace(right);
  right.array() /= diagonal_.array();
  lower_.transpose().triangularView<Eigen::UnitUpper>().solveInPlace(right);
  return right;
}

}  // namespace bakewell
