#include "tests/support/pictures.h"

#include <libdeflate.h>
#include <cstdint>
#include <cstdlib>
#include "core/serial.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

size_t big_endian_at(const std::string& bytes, size_t at) {
  size_t number = 0;
  for (size_t i = at; i < at + 4; ++i) number = 256 * number + static_cast<uint8_t>(bytes.at(i));
  return number;
}

int predicted(int filter, int left, int up, int corner) {
  const int guess = left + up - corner;
  const int nearer = std::abs(guess - up) <= std::abs(guess - corner) ? up : corner;
  const int paeth = std::abs(guess - left) <= std::abs(guess - nearer) ? left : nearer;
  return std::array{0, left, up, (left + up) / 2, paeth}.at(filter);
}

}  // namespace

std::string write_tga(const std::vector<Rgba>& pixels, int width) {
  const auto height = static_cast<uint16_t>(pixels.size() / width);
  constexpr uint8_t from_top_with_alpha = 0x28;
  std::string bytes = std::string("\0\0\2", 3) + std::string(9, '\0') +
                      to_bytes(static_cast<uint16_t>(width), height, uint8_t{32}, from_top_with_alpha);
  for (const auto& [red, green, blue, alpha] : pixels) {
    for (const int value : {blue, green, red, alpha}) bytes += static_cast<char>(value);
  }
  return bytes;
}

std::string nearly_flat_tga(int width, int height, const Rgba& colour) {
  std::vector<Rgba> pixels(static_cast<size_t>(width) * height, colour);
  ++pixels.front()[0];
  return write_tga(pixels, width);
}

std::vector<Rgba> png_pixels(const std::string& png) {
  REQUIRE(png.substr(1, 3) == "PNG");
  const size_t width = big_endian_at(png, 16);
  const size_t channels = png.at(25) == 6 ? 4 : 3;
  std::string packed;
  for (size_t at = 8; at < png.size(); at += big_endian_at(png, at) + 12) {
    if (png.substr(at + 4, 4) == "IDAT") packed += png.substr(at + 8, big_endian_at(png, at));
  }
  std::vector<Rgba> pixels(width * big_endian_at(png, 20), {0, 0, 0, 255});
  const size_t value_bytes = png.at(24) / 8;
  const size_t pixel_bytes = channels * value_bytes;
  const size_t row_bytes = 1 + width * pixel_bytes;
  std::vector<uint8_t> rows(row_bytes * pixels.size() / width);
  libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
  const auto result =
      libdeflate_zlib_decompress(inflater, packed.data(), packed.size(), rows.data(), rows.size(), nullptr);
  libdeflate_free_decompressor(inflater);
  REQUIRE(result == LIBDEFLATE_SUCCESS);
  for (size_t at = 0; at < rows.size(); ++at) {
    const size_t column = at % row_bytes;
    if (column == 0) continue;
    const int left = column > pixel_bytes ? rows[at - pixel_bytes] : 0;
    const int up = at >= row_bytes ? rows[at - row_bytes] : 0;
    const int corner = column > pixel_bytes && at >= row_bytes ? rows[at - row_bytes - pixel_bytes] : 0;
    rows[at] = static_cast<uint8_t>(rows[at] + predicted(rows[at - column], left, up, corner));
    int& value = pixels[at / row_bytes * width + (column - 1) / pixel_bytes][(column - 1) % pixel_bytes / value_bytes];
    value = (column - 1) % value_bytes == 0 ? rows[at] : 256 * value + rows[at];
  }
  return pixels;
}

}  // namespace bakewell
