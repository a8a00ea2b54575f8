#pragma once

#include <string>

#include "assets/build.h"

namespace bakewell {

// People know a map's roads by their streets' names, and not by their ids.

/// Gives each id in a text its asset's street.
std::string with_street_names(const Build& build, const std::string& text);

/// Names each finding's street, moves it to its feature, and folds those that are told once for a street.
void show_by_street(const Build& build, Findings& findings);

bool is_on_street(const Asset& asset, const std::string& name);

}  // namespace bakewell
