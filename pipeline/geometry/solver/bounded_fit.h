#pragma once

#include <vector>

namespace bakewell {

struct Term {
  int unknown = 0;
  double factor = 0;
};

/// A sum of unknowns, each with a factor, and a constant.
struct LinearForm {
  std::vector<Term> terms;
  double constant = 0;

  double value(const std::vector<double>& unknowns) const;
  /// Adds another form, times a factor.
  void add(const LinearForm& other, double factor);
  /// Leaves one term for each unknown, in rising order.
  void collect();
};

/// Costs `weight` times the square of how far its form lies outside the range. A range of no width is plain least
/// squares.
struct FitRow {
  LinearForm form;
  double low = 0;
  double high = 0;
  double weight = 0;

  /// Negative below the range, and 0 inside it.
  double excess(double value) const { return value < low ? value - low : value > high ? value - high : 0; }
};

/// A rough fit weighs no row more than a hard constraint's least weight, and takes about half the time.
enum class Precision { rough, exact };

/// The unknowns of least total cost. The rows with no width must between them fix every unknown.
/// Each form must be collected. `start` may be the fit of nearly the same rows.
std::vector<double> fit(const std::vector<FitRow>& rows, int unknown_count, const std::vector<double>& start = {},
                        Precision precision = Precision::exact);

}  // namespace bakewell
