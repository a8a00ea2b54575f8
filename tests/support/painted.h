#pragma once

#include <string>

#include "tests/support/scratch.h"

namespace bakewell {

/// Writes a triangle as an OBJ file, and a material library beside it whose colour map is at `texture`.
void write_painted(const Scratch& project, const std::string& path, const std::string& texture, double size_m = 1);
/// A square PNG file of one grey.
std::string grey_png(int grey, int side = 8);

}  // namespace bakewell
