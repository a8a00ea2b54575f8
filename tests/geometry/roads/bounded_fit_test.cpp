#include "geometry/roads/bounded_fit.h"

#include <algorithm>

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A fit leaves no unknown that could be moved to cost less, from any start") {
  constexpr int count = 80;
  for (unsigned seed = 1; seed <= 8; ++seed) {
    INFO("seed " << seed);
    Dice dice(seed);
    std::vector<FitRow> rows;
    for (int i = 0; i < count; ++i) {
      const double ground = dice.between(-5, 5);
      rows.push_back({{{{i, 1}}}, ground, ground, 1});
      rows.push_back({{{{i, 1}, {(i + 1 + dice.below(9)) % count, -1}}}, -0.5, 0.5, 1e8});
    }
    for (const std::vector<double>& start : {std::vector<double>{}, std::vector<double>(count, 3)}) {
      const std::vector<double> unknowns = fit(rows, count, start);
      std::vector<double> forces(count);
      for (const FitRow& row : rows) {
        for (const Term& term : row.form.terms)
          forces[term.unknown] += row.weight * row.excess(row.form.value(unknowns)) * term.factor;
      }
      const auto [least, greatest] = std::minmax_element(forces.begin(), forces.end());
      CHECK(std::max(-*least, *greatest) < 1e-3);
    }
  }
}

}  // namespace bakewell
