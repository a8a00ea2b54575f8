#pragma once

#include <span>
#include <vector>

#include "geometry/solver/bounded_fit.h"

namespace bakewell {

/// `weight` times the outer product of some terms, which are in rising order of their unknowns.
struct OuterProduct {
  std::span<const Term> terms;
  double weight = 0;
};

/// The lower triangle of a sum of outer products, a column at a time.
class OuterProductSum {
 public:
  OuterProductSum(const std::vector<OuterProduct>& products, int column_count);

  bool is_zero_in(int column) const { return starts_[column] == starts_[column + 1]; }

  /// Calls `add(row, value)` for each part of each entry of that column.
  template <class Add>
  void for_each_part(int column, const Add& add) const {
    for (int number = starts_[column]; number < starts_[column + 1]; ++number) {
      const auto [terms, weight] = tails_[number];
      const double scale = weight * terms.front().factor;
      for (const Term& term : terms) add(term.unknown, scale * term.factor);
    }
  }

 private:
  std::vector<int> starts_;
  std::vector<OuterProduct> tails_;  ///< By column: each product that has a term there, from that term on.
};

}  // namespace bakewell
