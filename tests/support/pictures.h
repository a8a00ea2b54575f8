#pragma once

#include <array>
#include <string>
#include <vector>

namespace bakewell {

using Rgba = std::array<int, 4>;

/// A TGA file of those pixels, row by row from the top.
std::string write_tga(const std::vector<Rgba>& pixels, int width);

/// The pixels of an 8-bit RGB or RGBA PNG file.
std::vector<Rgba> png_pixels(const std::string& png);

}  // namespace bakewell
