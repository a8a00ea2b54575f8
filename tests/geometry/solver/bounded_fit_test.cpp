#include "geometry/solver/bounded_fit.h"

#include <algorithm>

#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// On any one unknown. It is 0 at the least cost.
double greatest_force(const std::vector<FitRow>& rows, const std::vector<double>& unknowns) {
  std::vector<double> forces(unknowns.size());
  for (const FitRow& row : rows) {
    for (const Term& term : row.form.terms)
      forces[term.unknown] += row.weight * row.excess(row.form.value(unknowns)) * term.factor;
  }
  const auto [least, greatest] = std::minmax_element(forces.begin(), forces.end());
  return std::max(-*least, *greatest);
}

}  // namespace

TEST_CASE("A fit follows its targets until a bound stops it") {
  const std::vector<double> found =
      fit({{{{{0, 1}}}, 0, 0, 1}, {{{{1, 1}}}, 10, 10, 1}, {{{{0, -1}, {1, 1}}}, -2, 2, 1e8}}, 2);
  CHECK_NEAR(found[0], 4, 1e-4);
  CHECK_NEAR(found[1], 6, 1e-4);
}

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
      rows.back().form.collect();
    }
    for (const std::vector<double>& start : {std::vector<double>{}, std::vector<double>(count, 3)}) {
      CHECK(greatest_force(rows, fit(rows, count, start)) < 1e-3);
    }
  }
}

TEST_CASE("A fit is finished even where a tight limit on curvature makes the search crawl") {
  constexpr int count = 1500;
  Dice dice(1);
  std::vector<FitRow> rows;
  double ground = 0;
  for (int i = 0; i < count; ++i) {
    ground += dice.between(-0.3, 0.3);
    rows.push_back({{{{i, 1}}}, ground, ground, 1});
    if (i + 4 < count) rows.push_back({{{{i, 1}, {i + 2, -2}, {i + 4, 1}}}, -0.005, 0.005, 1e8});
  }
  CHECK(greatest_force(rows, fit(rows, count)) < 1e-3);
}

}  // namespace bakewell
