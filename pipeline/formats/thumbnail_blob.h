#pragma once

#include <string>
#include <string_view>
#include "geometry/raster/materials.h"

// A thumbnail as the cache holds it. It is compressed, as it would often be larger than its source.

namespace bakewell {

std::string pack_thumbnail(const Thumbnail& thumbnail);
/// Throws FormatError at anything else.
Thumbnail unpack_thumbnail(std::string_view blob);

}  // namespace bakewell
