#pragma once

#include <string>

#include "assets/build.h"

namespace bakewell {

// People know some assets by an alias and not by their ids, as they know a map's roads by their streets.

/// Gives each id in a text its asset's alias.
std::string with_aliases(const Build& build, const std::string& text);

/// A finding as users are to see it.
struct ShownFinding {
  Finding finding;
  Location found_at;  ///< Where its rule put it.
  // Of its asset, where that has an alias.
  std::string alias;
  std::string feature_file;
};

/// Names its alias, and moves it to its feature.
ShownFinding shown_by_alias(const Build& build, Finding finding);

/// Keeps only the worst of those that are told once for an alias, or once for a file.
Findings folded_by_alias(std::vector<ShownFinding> shown);

bool has_alias(const std::string& alias, const std::string& name);

}  // namespace bakewell
