#pragma once

#include "formats/images/picture.h"

namespace bakewell {

/// Colours are blended as light, which keeps their brightness, and each counts by its opacity.
Picture resized(Picture picture, int width, int height, TextureUsage usage);

}  // namespace bakewell
