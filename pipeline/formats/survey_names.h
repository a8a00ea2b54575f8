#pragma once

#include <string>

namespace bakewell {

/// By its ending. An archive is not one.
bool is_raster_file(const std::string& path);

/// Whether it is named as the masks, counts, errors and pictures are that come in one download with heights.
bool is_companion_raster(const std::string& path);

}  // namespace bakewell
