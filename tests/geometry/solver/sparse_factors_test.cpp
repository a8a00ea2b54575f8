#include "geometry/solver/sparse_factors.h"

#include <Eigen/Core>

#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr int factored_count = 40;

using Terms = std::vector<Term>;

void add_product(Eigen::MatrixXd& matrix, const Terms& terms, double weight) {
  for (const Term& a : terms) {
    for (const Term& b : terms) matrix(a.unknown, b.unknown) += weight * a.factor * b.factor;
  }
}

/// Each unknown is tied to the next twelve.
Eigen::MatrixXd banded_matrix(Dice& dice) {
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Identity(factored_count, factored_count);
  for (int a = 0; a < factored_count; ++a) {
    for (int b = a + 1; b < std::min(a + 13, factored_count); ++b)
      add_product(matrix, {{a, dice.between(0.5, 1)}, {b, dice.between(0.5, 1)}}, 1);
  }
  return matrix;
}

void factorise_dense(SparseFactors& factors, const Eigen::MatrixXd& matrix) {
  const SparseMatrix sparse = matrix.sparseView();
  factors.lay_out(sparse);
  REQUIRE(factors.factorise({}));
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
      const Terms terms{{first, 1}, {first + 3, -2}, {first + 11, 1}};
      REQUIRE(factors.update({{terms, weight}}));
      add_product(matrix, terms, weight);
      CHECK((matrix * factors.solve(right) - right).norm() < 1e-7);
    }
  }
}

TEST_CASE("Each factorisation adds its own products to the fixed matrix, and none of the last one's") {
  Dice dice(1);
  const Eigen::MatrixXd fixed = banded_matrix(dice);
  SparseFactors factors;
  factorise_dense(factors, fixed);
  const Eigen::VectorXd right = Eigen::VectorXd::LinSpaced(factored_count, -3, 5);
  for (int first = 0; first < 20; first += 5) {
    const Terms one{{first, 1}, {first + 3, -2}, {first + 11, 1}};
    const Terms other{{first + 3, 4}, {first + 9, 1}};
    REQUIRE(factors.factorise({{one, 300}, {other, 7}}));
    Eigen::MatrixXd matrix = fixed;
    add_product(matrix, one, 300);
    add_product(matrix, other, 7);
    CHECK((matrix * factors.solve(right) - right).norm() < 1e-9);
  }
}

TEST_CASE("Factors have no room for a new entry, and refuse a change that leaves an unknown free") {
  Dice dice(1);
  const Eigen::MatrixXd matrix = banded_matrix(dice);
  SparseFactors factors;
  CHECK_FALSE(factors.update({}));
  factorise_dense(factors, matrix);
  CHECK(factors.has_room_for(Terms{{0, 1}, {12, 1}}));
  CHECK_FALSE(factors.has_room_for(Terms{{0, 1}, {30, 1}}));
  CHECK_FALSE(factors.update({{Terms{{0, 1}}, -matrix(0, 0)}}));
}

}  // namespace bakewell
