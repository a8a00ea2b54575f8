#pragma once

#include <array>
#include <string>
#include <vector>

namespace bakewell {

using Rgba = std::array<int, 4>;

/// A TGA file of those pixels, row by row from the top.
std::string write_tga(const std::vector<Rgba>& pixels, int width);

/// One that is of that colour, but for a first pixel that is a little redder.
std::string nearly_flat_tga(int width, int height, const Rgba& colour);

/// The pixels of an RGB or RGBA PNG file, from 0 to 255 or, if it has 16 bits, to 65535.
std::vector<Rgba> png_pixels(const std::string& png);

}  // namespace bakewell
