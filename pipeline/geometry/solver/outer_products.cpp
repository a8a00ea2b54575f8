#include "geometry/solver/outer_products.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace bakewell {

OuterProductSum::OuterProductSum(const std::vector<OuterProduct>& products, int column_count)
    : starts_(static_cast<size_t>(column_count) + 1) {
  for (const OuterProduct& product : products) {
    assert(std::is_sorted(product.terms.begin(), product.terms.end(),
                          [](const Term& a, const Term& b) { return a.unknown < b.unknown; }));
    for (const Term& term : product.terms) ++starts_[term.unknown + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  tails_.resize(static_cast<size_t>(starts_.back()));
  std::vector<int> ends = starts_;
  for (const auto& [terms, weight] : products) {
    for (size_t i = 0; i < terms.size(); ++i) tails_[ends[terms[i].unknown]++] = {terms.subspan(i), weight};
  }
}

}  // namespace bakewell
