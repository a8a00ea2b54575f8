#include "geometry/roads/profile/quadratic_program.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace bakewell {
namespace {

constexpr double abandoned_weight = 600;
// With no ride at all, two gradients that are each as gentle as they can be would meet in a cusp.
constexpr double steepened_ride_weight = 2e6;
// The last of what a hard pull gains is a cusp, and no headroom.
constexpr double forced_share = 0.1;
}  // namespace

void QuadraticProgram::add_objective(LinearForm form, double low, double high, double weight) {
  form.collect();
  if (!form.terms.empty()) rows_.push_back({std::move(form), low, high, weight});
}

void QuadraticProgram::add_hard_constraint(LinearForm form, double low, double high, double weight,
                                           HardConstraint constraint) {
  constraint.row = rows_.size();
  add_objective(std::move(form), low, high, weight);
  if (rows_.size() > constraint.row) hard_.push_back(constraint);
}

void QuadraticProgram::add_soft_constraint(LinearForm form, double low, double high, double weight,
                                           SoftConstraint constraint) {
  constraint.row = rows_.size();
  add_objective(std::move(form), low, high, weight);
  if (rows_.size() > constraint.row) soft_.push_back(constraint);
}

void QuadraticProgram::fit() { unknowns_ = bakewell::fit(rows_, unknown_count_, unknowns_); }

void QuadraticProgram::fit_roughly() { unknowns_ = bakewell::fit(rows_, unknown_count_, unknowns_, Precision::rough); }

double QuadraticProgram::miss_of(size_t row) const { return std::abs(rows_[row].excess(value_of(rows_[row].form))); }

std::vector<int> QuadraticProgram::stations_missing(SoftConstraint::Kind kind) const {
  std::vector<int> missing;
  for (const SoftConstraint& constraint : soft_) {
    if (constraint.kind == kind && miss_of(constraint.row) > constraint.tolerance)
      missing.push_back(constraint.station);
  }
  return missing;
}

/// A crossing is as high as its lowest point, so to pull the rest of it farther apart would only bend the roads.
void QuadraticProgram::ask_only_what_fits() {
  std::map<std::pair<int, int>, double> shortfalls_m;
  for (const SoftConstraint& constraint : soft_) {
    if (constraint.kind == SoftConstraint::Kind::headroom && miss_of(constraint.row) > constraint.tolerance)
      shortfalls_m[constraint.crossing] = std::max(shortfalls_m[constraint.crossing], miss_of(constraint.row));
  }
  if (shortfalls_m.empty()) return;
  for (const SoftConstraint& constraint : soft_) {
    if (constraint.kind == SoftConstraint::Kind::headroom)
      rows_[constraint.row].low -= shortfalls_m[constraint.crossing] * (1 + forced_share);
  }
  fit();
}

void QuadraticProgram::relax_soft_constraints() {
  ask_only_what_fits();
  const auto is_gradient = [](const SoftConstraint& constraint) {
    return constraint.kind == SoftConstraint::Kind::gradient;
  };
  if (!violations().empty() && std::any_of(soft_.begin(), soft_.end(), is_gradient))
    weaken(SoftConstraint::Kind::ride, steepened_ride_weight);
  for (const SoftConstraint::Kind kind :
       {SoftConstraint::Kind::ride, SoftConstraint::Kind::cover, SoftConstraint::Kind::headroom}) {
    if (violations().empty()) return;
    if (stations_missing(kind).empty() && kind != SoftConstraint::Kind::headroom) continue;
    weaken(kind, abandoned_weight);
  }
}

void QuadraticProgram::weaken(SoftConstraint::Kind kind, double weight) {
  for (const SoftConstraint& constraint : soft_) {
    if (constraint.kind != kind) continue;
    rows_[constraint.row].weight = std::min(rows_[constraint.row].weight, weight);
    let_go_.insert(kind);
  }
  if (has_let_go(kind)) fit();
}

std::vector<Violation> QuadraticProgram::violations() const {
  std::vector<Violation> found;
  double least_broken_force = infinity;
  for (const HardConstraint& constraint : hard_) {
    const FitRow& row = rows_[constraint.row];
    const double value = value_of(row.form);
    const double excess = std::abs(row.excess(value));
    if (excess > 0)
      found.push_back({constraint.kind, constraint.station, std::abs(value) / constraint.unit, excess * row.weight,
                       !(excess <= constraint.tolerance)});
    if (!(excess <= constraint.tolerance)) least_broken_force = std::min(least_broken_force, excess * row.weight);
  }
  std::erase_if(found, [&](const Violation& violation) { return violation.force < least_broken_force / 3; });
  return found;
}

}  // namespace bakewell
