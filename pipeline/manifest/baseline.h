#pragma once

#include <map>
#include <string>
#include <vector>
#include "core/finding.h"

namespace bakewell {

inline constexpr const char* baseline_file = "bakewell-baseline.json";

/// The findings that a project has accepted.
class Baseline {
 public:
  static Baseline read(const std::string& text, Findings& mistakes);
  static std::string text_accepting(const Findings& findings);

  /// Whether it accepts the finding, which uses up one entry. If it would but for a figure that has grown, the
  /// finding's message says so.
  bool take(Finding& finding);

 private:
  using Figures = std::map<std::string, double>;

  int version_ = 2;
  /// By fingerprint, the figures of each finding, the mildest first.
  std::map<std::string, std::vector<Figures>> accepted_;
};

}  // namespace bakewell
