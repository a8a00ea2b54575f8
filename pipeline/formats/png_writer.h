#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/terrain/layout.h"

namespace bakewell {

/// A 16-bit greyscale PNG file with no colour, date or software chunks, so equal heights give equal bytes.
std::string write_png(const HeightImage& image, bool mark_as_carved = false);
/// An 8-bit one.
std::string write_png(const std::vector<uint8_t>& samples, int width);
/// With four samples a pixel.
std::string write_rgba_png(const std::vector<uint8_t>& samples, int width);
bool is_marked_as_carved(std::string_view png);

std::string deflate_version();

}  // namespace bakewell
