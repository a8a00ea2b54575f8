#pragma once

#include <string>

#include "core/box_index.h"

// Paths such as `town_x{x}_y{y}.png`, in which `{x:03}` pads the number with zeros to three digits, and `{x+1}` counts
// from 1.

namespace bakewell {

inline constexpr int most_tile_digits = 6;

std::string tile_path(const std::string& pattern, Cell tile);
/// With its bare `{x}` and `{y}` padded to that many digits.
std::string padded_pattern(const std::string& pattern, int digits);
std::string counting_from_0(const std::string& pattern);

}  // namespace bakewell
