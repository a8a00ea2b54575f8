#include "tests/support/image_files.h"
#include "core/serial.h"

namespace bakewell {

std::string byte_string(const std::vector<int>& bytes) {
  std::string text;
  for (const int byte : bytes) text += static_cast<char>(byte);
  return text;
}

std::string big_endian(size_t number, int size) {
  std::string bytes;
  for (int byte = size - 1; byte >= 0; --byte) bytes += static_cast<char>(number >> 8 * byte);
  return bytes;
}

std::string bmp_header(int width, int height, int bits, int coding, const std::vector<uint32_t>& table) {
  const auto pixels_at = static_cast<uint32_t>(54 + 4 * table.size());
  return "BM" + to_bytes(0U, 0U, pixels_at, 40U, width, height, uint16_t{1}, static_cast<uint16_t>(bits), coding) +
         std::string(20, '\0') + std::string(bytes_of(table));
}

std::string dds_header(int width, int height, uint32_t flags, const std::string& code,
                       const std::array<uint32_t, 5>& bits_and_masks) {
  return "DDS " + to_bytes(124U, 0x1007U, height, width) + std::string(56, '\0') + to_bytes(32U, flags) + code +
         std::string(4 - code.size(), '\0') + to_bytes(bits_and_masks, 0x1000U) + std::string(16, '\0');
}

std::string dds_dx10_header(int width, int height, uint32_t format, uint32_t layers, uint32_t alpha_mode) {
  return dds_header(width, height, 4, "DX10") + to_bytes(format, 3U, 0U, layers, alpha_mode);
}

std::vector<Rgba> pixels_of(const Picture& picture) {
  std::vector<Rgba> pixels;
  pixels.reserve(picture.pixels.size());
  for (const auto& [red, green, blue, alpha] : picture.pixels)
    pixels.push_back({byte_of_sample(red), byte_of_sample(green), byte_of_sample(blue), byte_of_sample(alpha)});
  return pixels;
}

std::vector<Rgba> colours_of(const StoredImage& image) { return pixels_of(picture_of(image, TextureUsage::colour)); }

}  // namespace bakewell
