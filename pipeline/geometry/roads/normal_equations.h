#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "geometry/roads/bounded_fit.h"

namespace bakewell {

/// A row that pulls its form towards one value.
struct Pull {
  const LinearForm* form = nullptr;
  double target = 0;
  double weight = 0;

  friend bool operator==(const Pull&, const Pull&) = default;
};

/// Solves least squares again and again, for some pulls that stay and others that come and go.
///
/// To order the unknowns and lay out the matrix costs more than to factorise it, so both are kept while they serve.
/// So are the factors, while few pulls change.
class NormalEquations {
 public:
  NormalEquations(const std::vector<Pull>& lasting, int unknown_count);
  NormalEquations(const NormalEquations&) = delete;
  NormalEquations& operator=(const NormalEquations&) = delete;
  ~NormalEquations();

  /// The forms of `passing` are in the order of one list. Nothing if the pulls leave some unknown free.
  std::optional<std::vector<double>> solve(const std::vector<Pull>& passing);
  /// Half the slope and half the curvature of the cost of the lasting pulls, on setting out from one point to another.
  std::pair<double, double> lasting_cost_along(const std::vector<double>& from, const std::vector<double>& to) const;

 private:
  class Solver;
  std::unique_ptr<Solver> solver_;
};

}  // namespace bakewell
