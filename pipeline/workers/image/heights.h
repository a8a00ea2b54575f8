#pragma once

#include "formats/worker_messages.h"

namespace bakewell {

/// These throw FormatError.
ImageReply decode_heights(ImageRequest& request);
ImageReply encode_floats(const ImageRequest& request);

}  // namespace bakewell
