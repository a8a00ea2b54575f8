#pragma once

#include <Eigen/SparseCholesky>
#include <vector>

#include "geometry/solver/bounded_fit.h"

namespace bakewell {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// The L D Lᵀ factors of a symmetric matrix, which can follow small changes to it. Eigen's own cannot.
class SparseFactors {
 public:
  /// Adds `weight` times the outer product of its terms, which are in rising order of their unknowns.
  struct Change {
    std::vector<Term> terms;
    double weight = 0;
  };

  /// Call whenever the matrix has other entries than before. Only its upper triangle is read, in its own order.
  void lay_out(const SparseMatrix& matrix) { cholesky_.analyzePattern(matrix); }
  /// Returns false if it is singular.
  bool factorise(const SparseMatrix& matrix);
  /// Returns false if to factorise again is quicker, or is the only way. It must then be done.
  bool update(const std::vector<Change>& changes);
  Eigen::VectorXd solve(Eigen::VectorXd right) const;

 private:
  bool adds_no_entry(const Change& change) const;
  bool apply(const Change& change, std::vector<double>& left_over);

  Eigen::SimplicialLDLT<SparseMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>> cholesky_;
  SparseMatrix lower_;  ///< Less its diagonal of ones.
  Eigen::VectorXd diagonal_;
  /// For each column, the entries that a change which starts there must visit.
  std::vector<double> update_costs_;
  double factorising_cost_ = 0;
};

}  // namespace bakewell
