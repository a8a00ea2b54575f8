#pragma once

#include <Eigen/SparseCore>
#include <span>
#include <vector>

#include "geometry/solver/outer_products.h"

namespace bakewell {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// The L D Lᵀ factors of a fixed symmetric matrix plus some outer products, which can follow small changes to those.
/// Eigen's own cannot, and are not supernodal.
class SparseFactors {
 public:
  /// Takes the fixed matrix. Only its upper triangle is read, in its own order.
  void lay_out(const SparseMatrix& matrix);
  /// Whether the factors have an entry wherever a product of those terms would need one. No other may be added.
  bool has_room_for(std::span<const Term> terms) const;
  /// Returns false if the sum is singular.
  bool factorise(const std::vector<OuterProduct>& products);
  /// Adds more. Returns false if to factorise again is quicker, or is the only way. It must then be done.
  bool update(const std::vector<OuterProduct>& changes);
  Eigen::VectorXd solve(Eigen::VectorXd right);

 private:
  std::span<const int> rows_of(int column) const {
    return {rows_.data() + starts_[column], rows_.data() + starts_[column + 1]};
  }
  void find_pattern(const SparseMatrix& matrix);
  void load(const SparseMatrix& matrix);
  void add(const std::vector<OuterProduct>& products);
  bool eliminate(int first, int end);
  void sum_updates(int first, int end, int count);
  void gather(int column, const double* vector);
  void scatter(int column, double* vector) const;
  bool apply(const OuterProduct& change, std::vector<double>& left_over);

  // L by columns, less its diagonal of ones.
  std::vector<int> starts_;
  std::vector<int> rows_;
  std::vector<double> values_;
  std::vector<double> diagonal_;
  // The fixed matrix, laid out as L is.
  std::vector<double> fixed_values_;
  std::vector<double> fixed_diagonal_;
  /// The first column of each supernode, and then the count of columns. Its columns have the same rows below it.
  std::vector<int> supernodes_;
  std::vector<int> supernode_ends_;  ///< By column.
  bool is_factorised_ = false;
  std::vector<double> sums_;  ///< Room for one column.
  std::vector<int> places_;   ///< Likewise.

  /// For each column, the entries that a change which starts there must visit.
  std::vector<double> update_costs_;
  double factorising_cost_ = 0;
};

}  // namespace bakewell
