#pragma once

#include <set>
#include <vector>

#include "geometry/roads/profile/profile_problem.h"
#include "geometry/solver/bounded_fit.h"

namespace bakewell {

/// The rows of one problem, and the unknowns of least cost. A constraint is a row with a heavy weight, as in a penalty
/// method, so there is always a solution and it shows which constraints conflict.
class QuadraticProgram {
 public:
  /// A row that must hold. It is broken once it is `tolerance` outside its range.
  struct HardConstraint {
    Violation::Kind kind;
    int station;
    double tolerance;
    double unit;  ///< The row's value divided by this is what a message quotes.
    size_t row = 0;
  };

  /// A row that should hold, but is never a reason to refuse a road.
  struct SoftConstraint {
    enum class Kind { ride, headroom, cover, gradient };
    Kind kind;
    int station;
    double tolerance;
    std::pair<int, int> crossing{};  ///< Tells the headrooms of one pair of roads from another's.
    size_t row = 0;
  };

  explicit QuadraticProgram(int unknown_count) : unknown_count_(unknown_count) {}

  void add_objective(LinearForm form, double low, double high, double weight);
  void add_hard_constraint(LinearForm form, double low, double high, double weight, HardConstraint constraint);
  void add_soft_constraint(LinearForm form, double low, double high, double weight, SoftConstraint constraint);

  /// Solves for the rows so far.
  void fit();
  void fit_roughly();
  /// Lets go of the soft constraints that cannot be met, or that break a hard one, and solves again.
  void relax_soft_constraints();

  double value_of(const LinearForm& form) const { return form.value(unknowns_); }
  std::vector<Violation> violations() const;
  std::vector<int> stations_missing(SoftConstraint::Kind kind) const;
  bool has_let_go(SoftConstraint::Kind kind) const { return let_go_.contains(kind); }

 private:
  double miss_of(size_t row) const;
  void ask_only_what_fits();
  void weaken(SoftConstraint::Kind kind, double weight);

  int unknown_count_;
  std::vector<FitRow> rows_;
  std::vector<HardConstraint> hard_;
  std::vector<SoftConstraint> soft_;
  std::set<SoftConstraint::Kind> let_go_;
  std::vector<double> unknowns_;
};

}  // namespace bakewell
