#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "geometry/solver/bounded_fit.h"

namespace bakewell {

/// A row that residuals its form towards one value.
struct Residual {
  const LinearForm* form = nullptr;
  double target = 0;
  double weight = 0;

  friend bool operator==(const Residual&, const Residual&) = default;
};

/// Solves least squares again and again, for some residuals that stay and others that come and go.
///
/// To order the unknowns and lay out the matrix costs more than to factorise it, so both are kept while they serve.
/// So are the factors, while few residuals change.
class NormalEquations {
 public:
  NormalEquations(const std::vector<Residual>& lasting, int unknown_count);
  NormalEquations(const NormalEquations&) = delete;
  NormalEquations& operator=(const NormalEquations&) = delete;
  ~NormalEquations();

  /// The forms of `passing` are in the order of one list. Nothing if the residuals leave some unknown free.
  std::optional<std::vector<double>> solve(const std::vector<Residual>& passing);
  /// Half the slope and half the curvature of the cost of the lasting residuals, on setting out from one point to
  /// another.
  std::pair<double, double> lasting_cost_along(const std::vector<double>& from, const std::vector<double>& to) const;

 private:
  class Solver;
  std::unique_ptr<Solver> solver_;
};

}  // namespace bakewell
