#include "formats/thumbnail_blob.h"

#include "core/serial.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

struct PackedThumbnail {
  int width = 0;
  uint32_t byte_count = 0;
  std::string deflated;
};

}  // namespace

std::string pack_thumbnail(const Thumbnail& thumbnail) {
  const std::vector<uint8_t>& values = thumbnail.values;
  return to_bytes(
      PackedThumbnail{thumbnail.width, static_cast<uint32_t>(values.size()), zlib_compress(bytes_of(values))});
}

Thumbnail unpack_thumbnail(std::string_view blob) {
  const auto packed = from_bytes<PackedThumbnail>(blob);
  Thumbnail thumbnail{packed.width, std::vector<uint8_t>(packed.byte_count)};
  if (!zlib_decompress(packed.deflated, thumbnail.values.data(), thumbnail.values.size()))
    throw FormatError("a thumbnail in the cache is damaged");
  return thumbnail;
}

}  // namespace bakewell
