#include "geometry/solver/sparse_factors.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <span>
#include <utility>

#include "core/geometry.h"

namespace bakewell {
namespace {

// Of a pivot. To take more than the rest away leaves too few of its digits.
constexpr double least_share_left = 1e-7;
// An update scatters each entry, so it is slower for each than a factorisation is.
constexpr double most_share_of_factorising = 1;

}  // namespace

/// Row k of L has an entry in each column on the way up the elimination tree from an entry of the matrix's column k.
void SparseFactors::find_pattern(const SparseMatrix& matrix) {
  const auto count = static_cast<int>(matrix.cols());
  std::vector<int> parents(static_cast<size_t>(count), -1);
  const auto for_each_entry = [&](const auto& visit) {
    std::vector<int> last_rows(parents.size(), -1);
    for (int row = 0; row < count; ++row) {
      last_rows[row] = row;
      for (SparseMatrix::InnerIterator entry(matrix, row); entry && entry.index() < row; ++entry) {
        for (int column = entry.index(); std::exchange(last_rows[column], row) != row; column = parents[column]) {
          if (parents[column] < 0) parents[column] = row;
          visit(row, column);
        }
      }
    }
  };
  starts_.assign(parents.size() + 1, 0);
  for_each_entry([&](int /*row*/, int column) { ++starts_[column + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  rows_.resize(static_cast<size_t>(starts_.back()));
  std::vector<int> ends = starts_;
  for_each_entry([&](int row, int column) { rows_[ends[column]++] = row; });
}

void SparseFactors::lay_out(const SparseMatrix& matrix) {
  find_pattern(matrix);
  const int count = count_of(starts_) - 1;
  is_factorised_ = false;
  supernodes_ = {0};
  for (int column = 1; column < count; ++column) {
    const std::span<const int> before = rows_of(column - 1);
    if (before.size() != rows_of(column).size() + 1 || before.front() != column) supernodes_.push_back(column);
  }
  supernodes_.push_back(count);
  supernode_ends_.clear();
  for (const int end : supernodes_) supernode_ends_.resize(static_cast<size_t>(end), end);
  update_costs_.resize(static_cast<size_t>(count));
  factorising_cost_ = 0;
  for (int column = count - 1; column >= 0; --column) {
    const std::span<const int> rows = rows_of(column);
    update_costs_[column] = rows.empty() ? 0 : count_of(rows) + update_costs_[rows.front()];
    factorising_cost_ += square(count_of(rows)) / 2;
  }
  sums_.resize(static_cast<size_t>(count));
  places_.resize(static_cast<size_t>(count));
  load(matrix);
}

void SparseFactors::load(const SparseMatrix& matrix) {
  fixed_values_.assign(rows_.size(), 0);
  fixed_diagonal_.assign(sums_.size(), 0);
  std::vector<int> next = starts_;
  for (int row = 0; row < count_of(fixed_diagonal_); ++row) {
    for (SparseMatrix::InnerIterator entry(matrix, row); entry && entry.index() <= row; ++entry) {
      if (entry.index() == row) {
        fixed_diagonal_[row] = entry.value();
        continue;
      }
      int& place = next[entry.index()];
      while (rows_[place] != row) ++place;
      fixed_values_[place] = entry.value();
    }
  }
}

void SparseFactors::add(const std::vector<OuterProduct>& products) {
  const OuterProductSum sum(products, count_of(diagonal_));
  std::vector<double> by_row(diagonal_.size());
  for (int column = 0; column < count_of(diagonal_); ++column) {
    if (sum.is_zero_in(column)) continue;
    sum.for_each_part(column, [&](int row, double value) { by_row[row] += value; });
    diagonal_[column] += std::exchange(by_row[column], 0);
    for (int place = starts_[column]; place < starts_[column + 1]; ++place)
      values_[place] += std::exchange(by_row[rows_[place]], 0);
  }
}

/// What some columns of one supernode take from a later column, into `sums_`: from its diagonal, and then from each row
/// below. That is the last `count` of their rows.
void SparseFactors::sum_updates(int first, int end, int count) {
  double* sums = sums_.data();
  std::fill_n(sums, count, 0.0);
  const auto tail_of = [&](int column) { return values_.data() + starts_[column + 1] - count; };
  int column = first;
  // Four at a time, as the loop is otherwise bound by its stores.
  for (; column + 4 <= end; column += 4) {
    const std::array<const double*, 4> tails{tail_of(column), tail_of(column + 1), tail_of(column + 2),
                                             tail_of(column + 3)};
    std::array<double, 4> scales{};
    for (int k = 0; k < 4; ++k) scales[k] = tails[k][0] * diagonal_[column + k];
    for (int i = 0; i < count; ++i)
      sums[i] +=
          (scales[0] * tails[0][i] + scales[1] * tails[1][i]) + (scales[2] * tails[2][i] + scales[3] * tails[3][i]);
  }
  for (; column < end; ++column) {
    const double* tail = tail_of(column);
    const double scale = tail[0] * diagonal_[column];
    for (int i = 0; i < count; ++i) sums[i] += scale * tail[i];
  }
}

/// Finishes the columns of one supernode, and takes them from all later ones. Returns false at a pivot of 0.
bool SparseFactors::eliminate(int first, int end) {
  for (int column = first; column < end; ++column) {
    const int count = count_of(rows_of(column));
    sum_updates(first, column, count + 1);
    const double pivot = diagonal_[column] -= sums_[0];
    if (pivot == 0) return false;
    double* values = values_.data() + starts_[column];
    for (int i = 0; i < count; ++i) values[i] = (values[i] - sums_[i + 1]) / pivot;
  }
  const std::span<const int> below = rows_of(end - 1);
  for (int target = 0, supernode_end = 0; target < count_of(below); ++target) {
    const int column = below[target];
    const int* rows_end = rows_.data() + starts_[column + 1];
    // Counted from its end, a row has the same place in every column of a supernode.
    if (column >= supernode_end) {
      supernode_end = supernode_ends_[column];
      const int* row = rows_.data() + starts_[column];
      for (int i = target + 1; i < count_of(below); ++i) {
        while (*row != below[i]) ++row;
        places_[i] = static_cast<int>(row - rows_end);
      }
    }
    sum_updates(first, end, count_of(below) - target);
    diagonal_[column] -= sums_[0];
    double* values_end = values_.data() + starts_[column + 1];
    for (int i = target + 1; i < count_of(below); ++i) values_end[places_[i]] -= sums_[i - target];
  }
  return true;
}

bool SparseFactors::factorise(const std::vector<OuterProduct>& products) {
  values_ = fixed_values_;
  diagonal_ = fixed_diagonal_;
  add(products);
  is_factorised_ = true;
  for (size_t i = 1; i < supernodes_.size() && is_factorised_; ++i)
    is_factorised_ = eliminate(supernodes_[i - 1], supernodes_[i]);
  return is_factorised_;
}

/// The rows of a column are all tied to each other, so the first term's column tells for the rest.
bool SparseFactors::has_room_for(std::span<const Term> terms) const {
  const std::span<const int> rows = rows_of(terms.front().unknown);
  return std::all_of(terms.begin() + 1, terms.end(),
                     [&](const Term& term) { return std::binary_search(rows.begin(), rows.end(), term.unknown); });
}

/// The entries of a vector at a column and at each of its rows. The later columns of its supernode each have a tail of
/// those, so the loops over them need no indices.
void SparseFactors::gather(int column, const double* vector) {
  sums_[0] = vector[column];
  double* next = sums_.data() + 1;
  for (const int row : rows_of(column)) *next++ = vector[row];
}

void SparseFactors::scatter(int column, double* vector) const {
  vector[column] = sums_[0];
  const double* next = sums_.data() + 1;
  for (const int row : rows_of(column)) vector[row] = *next++;
}

/// Method C1 of Gill, Golub, Murray and Saunders, along one path of the elimination tree.
bool SparseFactors::apply(const OuterProduct& change, std::vector<double>& left_over) {
  for (const Term& term : change.terms) left_over[term.unknown] = term.factor;
  double weight = change.weight;
  for (int first = change.terms.front().unknown;;) {
    const int end = supernode_ends_[first];
    gather(first, left_over.data());
    for (int column = first; column < end; ++column) {
      const double lead = std::exchange(sums_[column - first], 0);
      const double pivot = diagonal_[column] + weight * square(lead);
      if (!(pivot > least_share_left * diagonal_[column])) return false;
      const double share = weight * lead / pivot;
      weight *= diagonal_[column] / pivot;
      diagonal_[column] = pivot;
      double* rest = sums_.data() + column - first + 1;
      double* values = values_.data() + starts_[column];
      for (int i = 0, count = count_of(rows_of(column)); i < count; ++i) {
        rest[i] -= lead * values[i];
        values[i] += share * rest[i];
      }
    }
    scatter(first, left_over.data());
    if (rows_of(end - 1).empty()) return true;
    first = rows_of(end - 1).front();
  }
}

bool SparseFactors::update(const std::vector<OuterProduct>& changes) {
  if (!is_factorised_) return false;
  double cost = 0;
  for (const OuterProduct& change : changes) {
    assert(has_room_for(change.terms));
    cost += update_costs_[change.terms.front().unknown];
    if (cost > most_share_of_factorising * factorising_cost_) return false;
  }
  std::vector<double> left_over(update_costs_.size());
  return std::all_of(changes.begin(), changes.end(),
                     [&](const OuterProduct& change) { return apply(change, left_over); });
}

Eigen::VectorXd SparseFactors::solve(Eigen::VectorXd right) {
  const auto entries_of = [&](int column) {
    return Eigen::Map<const Eigen::VectorXd>(values_.data() + starts_[column], count_of(rows_of(column)));
  };
  const auto gathered_below = [&](int column, int first) {
    return Eigen::Map<Eigen::VectorXd>(sums_.data() + column - first + 1, count_of(rows_of(column)));
  };
  for (size_t i = 1; i < supernodes_.size(); ++i) {
    const int first = supernodes_[i - 1];
    gather(first, right.data());
    for (int column = first; column < supernodes_[i]; ++column)
      gathered_below(column, first) -= entries_of(column) * sums_[column - first];
    scatter(first, right.data());
  }
  for (size_t i = supernodes_.size() - 1; i > 0; --i) {
    const int first = supernodes_[i - 1];
    gather(first, right.data());
    for (int column = supernodes_[i] - 1; column >= first; --column) {
      double& own = sums_[column - first];
      right[column] = own = own / diagonal_[column] - entries_of(column).dot(gathered_below(column, first));
    }
  }
  return right;
}

}  // namespace bakewell
