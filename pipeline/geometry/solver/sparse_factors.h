#pragma once

#include <Eigen/SparseCore>
#include <span>
#include <vector>

#include "geometry/solver/bounded_fit.h"

namespace bakewell {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// The L D Lᵀ factors of a symmetric matrix, which can follow small changes to it. Eigen's own cannot, and are not
/// supernodal.
class SparseFactors {
 public:
  /// Adds `weight` times the outer product of its terms, which are in rising order of their unknowns.
  struct Change {
    std::vector<Term> terms;
    double weight = 0;
  };

  /// Call whenever the matrix has other entries than before. Only its upper triangle is read, in its own order.
  void lay_out(const SparseMatrix& matrix);
  /// Returns false if it is singular.
  bool factorise(const SparseMatrix& matrix);
  /// Returns false if to factorise again is quicker, or is the only way. It must then be done.
  bool update(const std::vector<Change>& changes);
  Eigen::VectorXd solve(Eigen::VectorXd right) const;

 private:
  std::span<const int> rows_of(int column) const {
    return {rows_.data() + starts_[column], rows_.data() + starts_[column + 1]};
  }
  void find_pattern(const SparseMatrix& matrix);
  void load(const SparseMatrix& matrix);
  bool eliminate(int first, int end);
  void sum_updates(int first, int end, int count);
  bool adds_no_entry(const Change& change) const;
  bool apply(const Change& change, std::vector<double>& left_over);

  // L by columns, less its diagonal of ones.
  std::vector<int> starts_;
  std::vector<int> rows_;
  std::vector<double> values_;
  std::vector<double> diagonal_;
  /// The first column of each supernode, and then the count of columns. Its columns have the same rows below it.
  std::vector<int> supernodes_;
  bool is_factorised_ = false;
  std::vector<double> sums_;  ///< Room for one column.
  std::vector<int> places_;   ///< Likewise.
                              /// For each column, the entries that a change which starts there must visit.
  std::vector<double> update_costs_;
  double factorising_cost_ = 0;
};

}  // namespace bakewell
