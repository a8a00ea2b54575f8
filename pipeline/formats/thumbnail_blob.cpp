#include "formats/thumbnail_blob.h"

#include <libdeflate.h>

#include <memory>
#include "core/serial.h"

namespace bakewell {
namespace {

struct PackedThumbnail {
  int width = 0;
  uint32_t byte_count = 0;
  std::string deflated;
};

}  // namespace

std::string pack_thumbnail(const Thumbnail& thumbnail) {
  constexpr int fastest_level = 1;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
  const std::vector<uint8_t>& values = thumbnail.values;
  std::string deflated(libdeflate_deflate_compress_bound(deflater.get(), values.size()), '\0');
  deflated.resize(
      libdeflate_deflate_compress(deflater.get(), values.data(), values.size(), deflated.data(), deflated.size()));
  return to_bytes(PackedThumbnail{thumbnail.width, static_cast<uint32_t>(values.size()), std::move(deflated)});
}

Thumbnail unpack_thumbnail(std::string_view blob) {
  const auto packed = from_bytes<PackedThumbnail>(blob);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  Thumbnail thumbnail{packed.width, std::vector<uint8_t>(packed.byte_count)};
  if (libdeflate_deflate_decompress(inflater.get(), packed.deflated.data(), packed.deflated.size(),
                                    thumbnail.values.data(), thumbnail.values.size(), nullptr) != LIBDEFLATE_SUCCESS)
    throw FormatError("a thumbnail in the cache is damaged");
  return thumbnail;
}

}  // namespace bakewell
