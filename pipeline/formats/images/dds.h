#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/images/stored_image.h"

namespace bakewell {

/// Is given a DDS file of the plainest kind: one surface of BC1 to BC7 with no mipmaps.
using DecodeBlocks = std::function<StoredImage(std::string plain_dds)>;

/// The largest mipmap of its first surface. Throws FormatError.
StoredImage read_dds(std::string_view bytes, const DecodeBlocks& decode_blocks);

}  // namespace bakewell
