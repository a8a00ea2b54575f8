#pragma once

#include <string_view>

#include "formats/images/stored_image.h"

namespace bakewell {

/// The flattened picture of a Photoshop file. Where that has no transparency, its first saved channel is the fourth, as
/// engines have it. Throws FormatError.
StoredImage read_psd(std::string_view bytes);

}  // namespace bakewell
