#pragma once

#include <string>

#include "formats/images/stored_image.h"

// What OpenImageIO passes over in a PSD file.

namespace bakewell {

/// Throws FormatError, with the form's name, at one whose flattened picture is missing or is not read.
void check_photoshop_form(const std::string& bytes);

/// Puts back the colours under an alpha of 0. Where the picture has no transparency, its first saved channel becomes
/// the fourth, as engines have it. Further ones are named as lost.
void complete_photoshop_image(const std::string& bytes, StoredImage& image);

}  // namespace bakewell
