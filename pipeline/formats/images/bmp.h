#pragma once

#include <string_view>

#include "formats/images/stored_image.h"

namespace bakewell {

/// Windows' five headers and OS/2's two, with palettes, bit fields and run-length coding. Throws FormatError.
StoredImage read_bmp(std::string_view bytes);

}  // namespace bakewell
