#pragma once

#include <vector>

#include "geometry/roads/profile/profile_problem.h"
#include "geometry/solver/bounded_fit.h"

namespace bakewell {

/// All that is asked of one problem, by how much it matters, and the unknowns that serve it best.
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
    enum class Kind { ride, headroom, cover };
    Kind kind;
    int station;
    double tolerance;
    std::pair<int, int> crossing{};  ///< Tells the headrooms of one pair of roads from another's.
    size_t row = 0;
  };

  explicit QuadraticProgram(int unknown_count) : unknown_count_(unknown_count) {}

  void add_objective(LinearForm form, double low, double high, double weight);
  void add_hard_constraint(LinearForm form, double low, double high, double weight, HardConstraint limit);
  void add_soft_constraint(LinearForm form, double low, double high, double weight, SoftConstraint wish);

  /// Solves for the rows so far. Returns false if it stopped at a rough fit that is far outside a limit.
  bool fit(bool stops_at_trouble = false);
  void fit_roughly();
  /// Lets go of the wishes that cannot be met, or that break a limit, and solves again.
  void settle_wishes();

  double value_of(const LinearForm& form) const { return form.value(unknowns_); }
  std::vector<Violation> violations() const;
  std::vector<int> stations_missing(SoftConstraint::Kind kind) const;

 private:
  double miss_of(size_t row) const;
  void ask_only_what_fits();

  int unknown_count_;
  std::vector<FitRow> rows_;
  std::vector<HardConstraint> limits_;
  std::vector<SoftConstraint> wishes_;
  std::vector<double> unknowns_;
};

}  // namespace bakewell
