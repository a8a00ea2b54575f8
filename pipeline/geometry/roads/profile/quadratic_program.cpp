#include "geometry/roads/profile/quadratic_program.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace bakewell {
namespace {

constexpr double abandoned_weight = 600;
// The last of what a hard pull gains is a cusp, and no headroom.
constexpr double forced_share = 0.1;
// With room to spare: a rough fit may miss a limit by three times its tolerance, and the exact one still keep it.
constexpr double rough_tolerances = 5;

}  // namespace

void QuadraticProgram::add_objective(LinearForm form, double low, double high, double weight) {
  form.collect();
  if (!form.terms.empty()) rows_.push_back({std::move(form), low, high, weight});
}

void QuadraticProgram::add_hard_constraint(LinearForm form, double low, double high, double weight,
                                           HardConstraint limit) {
  limit.row = rows_.size();
  add_objective(std::move(form), low, high, weight);
  if (rows_.size() > limit.row) limits_.push_back(limit);
}

void QuadraticProgram::add_soft_constraint(LinearForm form, double low, double high, double weight,
                                           SoftConstraint wish) {
  wish.row = rows_.size();
  add_objective(std::move(form), low, high, weight);
  if (rows_.size() > wish.row) wishes_.push_back(wish);
}

bool QuadraticProgram::fit(bool stops_at_trouble) {
  bool has_stopped = false;
  unknowns_ = bakewell::fit(rows_, unknown_count_, unknowns_, [&](const std::vector<double>& rough) {
    const auto is_far_out = [&](const HardConstraint& limit) {
      const FitRow& row = rows_[limit.row];
      return std::abs(row.excess(row.form.value(rough))) > rough_tolerances * limit.tolerance;
    };
    has_stopped = stops_at_trouble && std::any_of(limits_.begin(), limits_.end(), is_far_out);
    return has_stopped;
  });
  return !has_stopped;
}

void QuadraticProgram::fit_roughly() {
  unknowns_ = bakewell::fit(rows_, unknown_count_, unknowns_, [](const std::vector<double>&) { return true; });
}

double QuadraticProgram::miss_of(size_t row) const { return std::abs(rows_[row].excess(value_of(rows_[row].form))); }

std::vector<int> QuadraticProgram::stations_missing(SoftConstraint::Kind kind) const {
  std::vector<int> missing;
  for (const SoftConstraint& wish : wishes_) {
    if (wish.kind == kind && miss_of(wish.row) > wish.tolerance) missing.push_back(wish.station);
  }
  return missing;
}

/// A crossing is as high as its lowest point, so to pull the rest of it farther apart would only bend the roads.
void QuadraticProgram::ask_only_what_fits() {
  std::map<std::pair<int, int>, double> shortfalls_m;
  for (const SoftConstraint& wish : wishes_) {
    if (wish.kind == SoftConstraint::Kind::headroom && miss_of(wish.row) > wish.tolerance)
      shortfalls_m[wish.crossing] = std::max(shortfalls_m[wish.crossing], miss_of(wish.row));
  }
  if (shortfalls_m.empty()) return;
  for (const SoftConstraint& wish : wishes_) {
    if (wish.kind == SoftConstraint::Kind::headroom)
      rows_[wish.row].low -= shortfalls_m[wish.crossing] * (1 + forced_share);
  }
  fit();
}

void QuadraticProgram::settle_wishes() {
  ask_only_what_fits();
  for (const SoftConstraint::Kind kind :
       {SoftConstraint::Kind::ride, SoftConstraint::Kind::cover, SoftConstraint::Kind::headroom}) {
    if (violations().empty()) return;
    if (stations_missing(kind).empty() && kind != SoftConstraint::Kind::headroom) continue;
    bool has_any = false;
    for (const SoftConstraint& wish : wishes_) {
      if (wish.kind == kind) rows_[wish.row].weight = abandoned_weight;
      has_any |= wish.kind == kind;
    }
    if (has_any) fit();
  }
}

std::vector<Violation> QuadraticProgram::violations() const {
  std::vector<Violation> found;
  double least_broken_force = infinity;
  for (const HardConstraint& limit : limits_) {
    const FitRow& row = rows_[limit.row];
    const double value = value_of(row.form);
    const double excess = std::abs(row.excess(value));
    if (excess > 0)
      found.push_back(
          {limit.kind, limit.station, std::abs(value) / limit.unit, excess * row.weight, !(excess <= limit.tolerance)});
    if (!(excess <= limit.tolerance)) least_broken_force = std::min(least_broken_force, excess * row.weight);
  }
  std::erase_if(found, [&](const Violation& violation) { return violation.force < least_broken_force / 3; });
  return found;
}

}  // namespace bakewell
