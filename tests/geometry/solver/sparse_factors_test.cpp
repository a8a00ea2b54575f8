#include "geometry/solver/sparse_factors.h"

#include <Eigen/Core>

#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr int factored_count = 40;

void add_change(Eigen::MatrixXd& matrix, const SparseFactors::Change& change) {
  for (const Term& a : change.terms) {
    for (const Term& b : change.terms) matrix(a.unknown, b.unknown) += change.weight * a.factor * b.factor;
  }
}

/// Each unknown is tied to the next twelve.
Eigen::MatrixXd banded_matrix(Dice& dice) {
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Identity(factored_count, factored_count);
  for (int a = 0; a < factored_count; ++a) {
    for (int b = a + 1; b < std::min(a + 13, factored_count); ++b)
      add_change(matrix, {{{a, dice.between(0.5, 1)}, {b, dice.between(0.5, 1)}}, 1});
  }
  return matrix;
}

void factorise_dense(SparseFactors& factors, const Eigen::MatrixXd& matrix) {
  const SparseMatrix sparse = matrix.sparseView();
  factors.lay_out(sparse);
  REQUIRE(factors.factorise(sparse));
}

}  // namespace

TEST_CASE("Updated factors solve the changed matrix, as heavy rows come and go") {
  for (unsigned seed = 1; seed <= 8; ++seed) {
    INFO("seed " << seed);
    Dice dice(seed);
    Eigen::MatrixXd matrix = banded_matrix(dice);
    SparseFactors factors;
    factorise_dense(factors, matrix);
    const Eigen::VectorXd right = Eigen::VectorXd::LinSpaced(factored_count, -3, 5);
    const int first = dice.below(factored_count - 12);
    for (const double weight : {1e6, -1e6}) {
      const SparseFactors::Change change{{{first, 1}, {first + 3, -2}, {first + 11, 1}}, weight};
      REQUIRE(factors.update({change}));
      add_change(matrix, change);
      CHECK((matrix * factors.solve(right) - right).norm() < 1e-7);
    }
  }
}

TEST_CASE("Factors refuse a change that needs a new entry, or that leaves an unknown free") {
  Dice dice(1);
  const Eigen::MatrixXd matrix = banded_matrix(dice);
  SparseFactors factors;
  CHECK_FALSE(factors.update({}));
  factorise_dense(factors, matrix);
  CHECK_FALSE(factors.update({{{{0, 1}, {30, 1}}, 1}}));
  CHECK_FALSE(factors.update({{{{0, 1}}, -matrix(0, 0)}}));
}

}  // namespace bakewell
