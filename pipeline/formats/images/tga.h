#pragma once

#include <string_view>

#include "formats/images/stored_image.h"

namespace bakewell {

/// The format has no signature, so this is whether its header makes sense.
bool has_tga_header(std::string_view bytes);

/// Throws FormatError.
StoredImage read_tga(std::string_view bytes);

}  // namespace bakewell
