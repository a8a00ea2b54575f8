#pragma once

#include <vector>
#include "formats/fbx/records.h"

namespace bakewell {

/// One number through time, blended between its keys as the FBX SDK does.
class FbxCurve {
 public:
  explicit FbxCurve(double constant = 0) : keys_{{.value = constant}} {}
  /// `constant` is for a record with no keys. Throws FormatError.
  FbxCurve(const FbxRecord& record, double seconds_a_tick, double constant);

  double at(double time_s) const;
  bool is_constant() const { return keys_.size() == 1; }
  /// Its keys' times, and a moment beside each jump. None if it is constant.
  std::vector<double> times_s() const;
  /// Whether it goes on changing before its first key or after its last.
  bool extrapolates() const { return !is_constant() && (before_.kind != 'C' || after_.kind != 'C'); }

 private:
  /// A Bézier handle. Its weight is the share of the span that it reaches.
  struct Tangent {
    double slope = 0;
    double weight = 1.0 / 3;
  };

  struct Key {
    double time_s = 0;
    double value = 0;
    int64_t flags = 0;
    Tangent in;
    Tangent out;
  };

  struct Extrapolation {
    char kind = 'C';
    double repeats = -1;  ///< Below 0 for no end.
  };

  void read_attributes(const FbxRecord& record);
  void solve_tangents(size_t key, const double* data);
  double automatic_slope(size_t key, double bias_percent) const;
  double between_keys(double time_s) const;
  double extrapolated(double time_s, const Extrapolation& rule) const;

  std::vector<Key> keys_;
  Extrapolation before_;
  Extrapolation after_;
};

}  // namespace bakewell
