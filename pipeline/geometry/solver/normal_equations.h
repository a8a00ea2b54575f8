#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "geometry/solver/bounded_fit.h"
#include "geometry/solver/sparse_factors.h"

namespace bakewell {

/// One row of a list, which is pulled towards one value.
struct Residual {
  int row = 0;
  double target = 0;
  double weight = 0;

  friend bool operator==(const Residual&, const Residual&) = default;
};

/// Solves least squares again and again, for some residuals that stay and others that come and go.
///
/// To order the unknowns and lay out the factors costs several times as much as to compute them, so the layout has
/// room for rows that may come. The factors themselves are kept while few residuals change.
class NormalEquations {
 public:
  /// The rows must outlast it.
  NormalEquations(const std::vector<FitRow>& rows, const std::vector<Residual>& lasting, int unknown_count);

  /// False until the first `make_room_for`.
  bool has_room_for(const std::vector<Residual>& passing);
  /// It keeps the room that it had for others.
  void make_room_for(const std::vector<int>& rows);
  /// `passing` is in the order of its rows, and there is room for it. Nothing if some unknown is left free.
  std::optional<std::vector<double>> solve(const std::vector<Residual>& passing);
  /// Half the slope and half the curvature of the cost of the lasting residuals, on setting out from one point to
  /// another.
  std::pair<double, double> lasting_cost_along(const std::vector<double>& from, const std::vector<double>& to) const;

 private:
  const std::vector<Term>& place_terms(int row);
  std::vector<OuterProduct> products_of(const std::vector<Residual>& residuals, double sign);
  bool update_factors(const std::vector<Residual>& passing);
  void add_right_side(const std::vector<Residual>& residuals, Eigen::VectorXd& right) const;

  const std::vector<FitRow>& rows_;
  SparseMatrix lasting_;  ///< The lower triangle.
  Eigen::VectorXd lasting_right_;
  SparseMatrix widened_;  ///< The same, with a zero wherever there is room for another row.
  std::vector<bool> is_in_widened_;

  /// The order of the unknowns in the factors.
  Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int> places_;
  Eigen::Index entries_when_ordered_ = 0;
  std::vector<std::vector<Term>> placed_terms_;  ///< By row, for those that are known to have room.
  SparseFactors factors_;
  std::vector<Residual> passing_;  ///< That the factors hold.
};

}  // namespace bakewell
