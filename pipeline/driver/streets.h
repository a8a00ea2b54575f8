#pragma once

#include <string>

#include "assets/build.h"

namespace bakewell {

// People know a map's roads by their streets' names, and not by their ids.

/// Gives each id in a text its asset's street.
std::string with_street_names(const Build& build, const std::string& text);

/// A finding as users are to see it.
struct ToldFinding {
  Finding finding;
  Location found_at;  ///< Where its rule put it.
  // Of its asset, where that has a street.
  std::string street;
  std::string feature_file;
};

/// Names its street, and moves it to its feature.
ToldFinding told_by_street(const Build& build, Finding finding);

/// Keeps only the worst of those that are told once for a street.
Findings folded_by_street(std::vector<ToldFinding> told);

bool is_on_street(const std::string& street, const std::string& name);

}  // namespace bakewell
