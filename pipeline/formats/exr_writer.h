#pragma once

#include <string>

#include "core/groups.h"
#include "formats/height_file.h"

namespace bakewell {

/// An OpenEXR file of an image's `metres`, in one float channel. Its blocks of rows are compressed with `for_each`.
std::string write_exr(const HeightImage& image, const ForEach& for_each = in_turn);

}  // namespace bakewell
