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
  update_costs_.resize(static_cast<size_t>(count));
  factorising_cost_ = 0;
  for (int column = count - 1; column >= 0; --column) {
    const std::span<const int> rows = rows_of(column);
    update_costs_[column] = rows.empty() ? 0 : count_of(rows) + update_costs_[rows.front()];
    factorising_cost_ += square(count_of(rows)) / 2;
  }
  sums_.resize(static_cast<size_t>(count));
  places_.resize(static_cast<size_t>(count));
}

void SparseFactors::load(const SparseMatrix& matrix) {
  values_.assign(rows_.size(), 0);
  diagonal_.assign(sums_.size(), 0);
  std::vector<int> next = starts_;
  for (int row = 0; row < count_of(diagonal_); ++row) {
    for (SparseMatrix::InnerIterator entry(matrix, row); entry && entry.index() <= row; ++entry) {
      if (entry.index() == row) {
        diagonal_[row] = entry.value();
        continue;
      }
      int& place = next[entry.index()];
      while (rows_[place] != row) ++place;
      values_[place] = entry.value();
    }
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
      supernode_end = *std::upper_bound(supernodes_.begin(), supernodes_.end(), column);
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

bool SparseFactors::factorise(const SparseMatrix& matrix) {
  assert(matrix.cols() + 1 == count_of(starts_));
  load(matrix);
  is_factorised_ = true;
  for (size_t i = 1; i < supernodes_.size() && is_factorised_; ++i)
    is_factorised_ = eliminate(supernodes_[i - 1], supernodes_[i]);
  return is_factorised_;
}

bool SparseFactors::adds_no_entry(const Change& change) const {
  const std::span<const int> rows = rows_of(change.terms.front().unknown);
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
    for (int place = starts_[column]; place < starts_[column + 1]; ++place) {
      left_over[rows_[place]] -= lead * values_[place];
      values_[place] += share * left_over[rows_[place]];
    }
    const std::span<const int> rows = rows_of(column);
    if (rows.empty()) return true;
    column = rows.front();
  }
}

bool SparseFactors::update(const std::vector<Change>& changes) {
  if (!is_factorised_) return false;
  double cost = 0;
  for (const Change& change : changes) {
    cost += update_costs_[change.terms.front().unknown];
    if (cost > most_share_of_factorising * factorising_cost_ || !adds_no_entry(change)) return false;
  }
  std::vector<double> left_over(update_costs_.size());
  return std::all_of(changes.begin(), changes.end(), [&](const Change& change) { return apply(change, left_over); });
}

Eigen::VectorXd SparseFactors::solve(Eigen::VectorXd right) const {
  const int count = count_of(diagonal_);
  for (int column = 0; column < count; ++column) {
    const double known = right[column];
    for (int place = starts_[column]; place < starts_[column + 1]; ++place)
      right[rows_[place]] -= values_[place] * known;
  }
  for (int column = count - 1; column >= 0; --column) {
    double sum = 0;
    for (int place = starts_[column]; place < starts_[column + 1]; ++place) sum += values_[place] * right[rows_[place]];
    right[column] = right[column] / diagonal_[column] - sum;
  }
  return right;
}

}  // namespace bakewell
