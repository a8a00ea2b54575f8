#include "geometry/solver/normal_equations.h"

#include <Eigen/OrderingMethods>
#include <algorithm>
#include <cassert>
#include <iterator>
#include <tuple>
#include <utility>

#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

// The order is chosen again once the matrix has grown by this much, as a stale one soon fills it in.
constexpr double growth_to_reorder = 1.02;

/// Both are lower triangles.
SparseMatrix sum_of(const SparseMatrix& matrix, const std::vector<OuterProduct>& products) {
  const auto count = static_cast<int>(matrix.cols());
  const OuterProductSum more(products, count);
  SparseMatrix sum(count, count);
  sum.reserve(2 * matrix.nonZeros());
  std::vector<double> by_row(static_cast<size_t>(count));
  std::vector<int> last_columns(by_row.size(), -1);
  std::vector<int> rows;
  for (int column = 0; column < count; ++column) {
    const auto add = [&](int row, double value) {
      if (std::exchange(last_columns[row], column) != column) rows.push_back(row);
      by_row[row] += value;
    };
    for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) add(entry.index(), entry.value());
    more.for_each_part(column, add);
    if (!more.is_zero_in(column)) std::sort(rows.begin(), rows.end());
    sum.startVec(column);
    for (const int row : rows) sum.insertBack(row, column) = std::exchange(by_row[row], 0);
    rows.clear();
  }
  sum.finalize();
  return sum;
}

std::vector<Residual> only_in(const std::vector<Residual>& own, const std::vector<Residual>& other) {
  std::vector<Residual> residuals;
  std::set_difference(
      own.begin(), own.end(), other.begin(), other.end(), std::back_inserter(residuals),
      [](const Residual& a, const Residual& b) { return std::tie(a.row, a.weight) < std::tie(b.row, b.weight); });
  return residuals;
}

Eigen::Map<const Eigen::VectorXd> as_vector(const std::vector<double>& values) {
  return {values.data(), count_of(values)};
}

}  // namespace

NormalEquations::NormalEquations(const std::vector<FitRow>& rows, const std::vector<Residual>& lasting,
                                 int unknown_count)
    : rows_(rows), lasting_right_(Eigen::VectorXd::Zero(unknown_count)), is_in_widened_(rows.size()) {
  std::vector<OuterProduct> products;
  products.reserve(lasting.size());
  for (const Residual& residual : lasting) products.push_back({rows_[residual.row].form.terms, residual.weight});
  widened_ = lasting_ = sum_of(SparseMatrix(unknown_count, unknown_count), products);
  add_right_side(lasting, lasting_right_);
}

void NormalEquations::add_right_side(const std::vector<Residual>& residuals, Eigen::VectorXd& right) const {
  for (const auto& [row, target, weight] : residuals) {
    const LinearForm& form = rows_[row].form;
    const double pull = weight * (target - form.constant);
    for (const Term& term : form.terms) right[term.unknown] += pull * term.factor;
  }
}

const std::vector<Term>& NormalEquations::place_terms(int row) {
  std::vector<Term>& terms = placed_terms_[row] = rows_[row].form.terms;
  for (Term& term : terms) term.unknown = places_.indices()[term.unknown];
  std::sort(terms.begin(), terms.end(), [](const Term& a, const Term& b) { return a.unknown < b.unknown; });
  return terms;
}

bool NormalEquations::has_room_for(const std::vector<Residual>& passing) {
  if (places_.size() == 0) return false;
  for (const Residual& residual : passing) {
    if (!placed_terms_[residual.row].empty() || factors_.has_room_for(place_terms(residual.row))) continue;
    placed_terms_[residual.row].clear();
    return false;
  }
  return true;
}

void NormalEquations::make_room_for(const std::vector<int>& rows) {
  std::vector<OuterProduct> zeros;
  for (const int row : rows) {
    if (!is_in_widened_[row]) zeros.push_back({rows_[row].form.terms, 0});
    is_in_widened_[row] = true;
  }
  if (!zeros.empty()) widened_ = sum_of(widened_, zeros);
  if (static_cast<double>(widened_.nonZeros()) > growth_to_reorder * static_cast<double>(entries_when_ordered_)) {
    decltype(places_) old_places;
    Eigen::AMDOrdering<int>()(widened_.selfadjointView<Eigen::Lower>(), old_places);
    places_ = old_places.inverse();
    entries_when_ordered_ = widened_.nonZeros();
  }
  // By way of the other triangle, as only a transposition sorts each column.
  SparseMatrix lower(widened_.rows(), widened_.cols());
  lower.selfadjointView<Eigen::Lower>() = widened_.selfadjointView<Eigen::Lower>().twistedBy(places_);
  factors_.lay_out(lower.transpose());
  placed_terms_.assign(rows_.size(), {});
  passing_.clear();
}

std::vector<OuterProduct> NormalEquations::products_of(const std::vector<Residual>& residuals, double sign) {
  std::vector<OuterProduct> products;
  products.reserve(residuals.size());
  for (const Residual& residual : residuals) {
    const std::vector<Term>& known = placed_terms_[residual.row];
    products.push_back({known.empty() ? place_terms(residual.row) : known, sign * residual.weight});
  }
  return products;
}

bool NormalEquations::update_factors(const std::vector<Residual>& passing) {
  // In this order, the matrix is never weaker than at the end.
  std::vector<OuterProduct> changes = products_of(only_in(passing, passing_), 1);
  append(changes, products_of(only_in(passing_, passing), -1));
  return factors_.update(changes);
}

std::optional<std::vector<double>> NormalEquations::solve(const std::vector<Residual>& passing) {
  assert(has_room_for(passing));
  const bool is_factorised = update_factors(passing) || factors_.factorise(products_of(passing, 1));
  passing_ = passing;
  if (!is_factorised) return std::nullopt;
  Eigen::VectorXd right = lasting_right_;
  add_right_side(passing, right);
  const Eigen::VectorXd solution = places_.transpose() * factors_.solve(places_ * right);
  return std::vector<double>(solution.begin(), solution.end());
}

std::pair<double, double> NormalEquations::lasting_cost_along(const std::vector<double>& from,
                                                              const std::vector<double>& to) const {
  const Eigen::VectorXd way = as_vector(to) - as_vector(from);
  const Eigen::VectorXd bend = lasting_.selfadjointView<Eigen::Lower>() * way;
  return {bend.dot(as_vector(from)) - lasting_right_.dot(way), bend.dot(way)};
}

}  // namespace bakewell
