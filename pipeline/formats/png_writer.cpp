#include "formats/png_writer.h"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace bakewell {
namespace {

constexpr int compression_level = 2;

std::string big_endian(size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

/// Each row as its difference from the row above: PNG's filter 2.
std::string filtered_rows(const HeightImage& image) {
  std::string rows;
  rows.reserve(2 * image.samples.size() + static_cast<size_t>(image.height));
  for (int y = 0; y < image.height; ++y) {
    rows += '\2';
    for (int x = 0; x < image.width; ++x) {
      const unsigned here = image.at(x, y);
      const unsigned above = y > 0 ? image.at(x, y - 1) : 0U;
      rows += static_cast<char>((here >> 8U) - (above >> 8U));
      rows += static_cast<char>(here - above);
    }
  }
  return rows;
}

std::string carved_mark() { return chunk("tEXt", std::string("Comment") + '\0' + "Carved by Bakewell"); }

}  // namespace

bool is_marked_as_carved(std::string_view png) {
  return png.substr(0, 256).find(carved_mark()) != std::string_view::npos;
}

std::string write_png(const HeightImage& image, bool mark_as_carved) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::string rows = filtered_rows(image);
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));
  const std::string header = big_endian(static_cast<size_t>(image.width)) +
                             big_endian(static_cast<size_t>(image.height)) + std::string{16, 0, 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + (mark_as_carved ? carved_mark() : "") + chunk("IDAT", packed) +
         chunk("IEND", "");
}

std::string deflate_version() { return LIBDEFLATE_VERSION_STRING; }

}  // namespace bakewell
