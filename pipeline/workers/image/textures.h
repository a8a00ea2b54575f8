#pragma once

#include "formats/worker_messages.h"

namespace bakewell {

/// Decodes all of an image, so that damage anywhere in it is found. Throws FormatError.
ImageReply inspect_texture(ImageRequest& request);

/// An 8-bit PNG, or a JPEG from a JPEG, in sRGB for colour and as the plain numbers for all else; or its pixels,
/// for a thumbnail. Throws FormatError.
ImageReply convert_texture(ImageRequest& request);

}  // namespace bakewell
