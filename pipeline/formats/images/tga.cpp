#include "formats/images/tga.h"

#include <algorithm>
#include <optional>

#include "core/groups.h"

namespace bakewell {
namespace {

struct TgaHeader {
  static constexpr size_t size = 18;
  enum Kind : uint64_t { palette = 1, colour = 2, grey = 3 };

  explicit TgaHeader(std::string_view bytes)
      : id_bytes(image_number_at(bytes, 0, 1)),
        palette_count(image_number_at(bytes, 1, 1)),
        kind(image_number_at(bytes, 2, 1) & ~uint64_t{8}),
        is_run_length_coded((image_number_at(bytes, 2, 1) & 8U) != 0),
        first_entry(image_number_at(bytes, 3, 2)),
        entries(palette_count * image_number_at(bytes, 5, 2)),
        entry_bits(image_number_at(bytes, 7, 1)),
        width(image_number_at(bytes, 12, 2)),
        height(image_number_at(bytes, 14, 2)),
        pixel_bits(image_number_at(bytes, 16, 1)),
        descriptor(image_number_at(bytes, 17, 1)) {}

  bool makes_sense() const {
    const auto is_depth = [](uint64_t bits) { return contains(std::array<uint64_t, 5>{8, 15, 16, 24, 32}, bits); };
    return palette_count <= 1 && kind >= palette && kind <= grey && is_depth(pixel_bits) && width > 0 && height > 0 &&
           (kind != palette || (entries > 0 && is_depth(entry_bits)));
  }
  uint64_t colour_bits() const { return kind == palette ? entry_bits : pixel_bits; }
  uint64_t alpha_bits() const { return descriptor & 0x0FU; }
  bool starts_at_right() const { return (descriptor & 0x10U) != 0; }
  bool starts_at_top() const { return (descriptor & 0x20U) != 0; }
  bool is_interleaved() const { return (descriptor & 0xC0U) != 0; }

  uint64_t id_bytes;
  uint64_t palette_count;
  uint64_t kind;
  bool is_run_length_coded;
  uint64_t first_entry;
  uint64_t entries;
  uint64_t entry_bits;
  uint64_t width;
  uint64_t height;
  uint64_t pixel_bits;
  uint64_t descriptor;
};

std::array<uint64_t, 4> tga_masks(const TgaHeader& header) {
  const uint64_t bits = header.colour_bits();
  if (bits == 8) return {0xFF, 0xFF, 0xFF, 0};
  if (header.kind == TgaHeader::grey && bits == 16) return {0xFF, 0xFF, 0xFF, 0xFF00};
  if (bits <= 16) return {0x7C00, 0x3E0, 0x1F, bits == 16 && header.alpha_bits() > 0 ? 0x8000U : 0};
  return bits == 24 ? bgr_masks : bgra_masks;
}

/// The last byte of version 2's extension area. Nothing if there is no such area.
std::optional<uint64_t> tga_attributes_type(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr size_t footer_bytes = 26;
  constexpr size_t area_bytes = 495;
  if (bytes.size() < footer_bytes || !bytes.ends_with("TRUEVISION-XFILE.\0"sv)) return std::nullopt;
  const uint64_t area_at = image_number_at(bytes, bytes.size() - footer_bytes, 4);
  if (area_at == 0 || area_at + area_bytes > bytes.size()) return std::nullopt;
  return image_number_at(bytes, area_at + area_bytes - 1, 1);
}

bool has_a_fourth_sample_set(const StoredImage& image) {
  for (size_t at = 3; at < image.whole.size(); at += 4) {
    if (image.whole[at] != 0) return true;
  }
  return false;
}

FourthChannel tga_fourth_channel(const TgaHeader& header, std::string_view bytes, const StoredImage& image) {
  using enum FourthChannel;
  if (const auto type = tga_attributes_type(bytes)) {
    if (*type == 2) return has_a_fourth_sample_set(image) ? data : spare;
    if (*type == 3) return straight;
    return *type == 4 ? premultiplied : spare;
  }
  // Programs do not agree on whether the one bit of 16 means clear or solid.
  if (header.kind != TgaHeader::grey && header.colour_bits() == 16) return spare;
  // Many that write alpha forget to count its bits.
  return header.alpha_bits() > 0 || has_a_fourth_sample_set(image) ? straight : spare;
}

/// In the file's order.
std::vector<uint32_t> tga_pixels(const TgaHeader& header, std::string_view bytes, size_t at) {
  const size_t pixel_bytes = (header.pixel_bits + 7) / 8;
  const size_t count = header.width * header.height;
  std::vector<uint32_t> pixels;
  while (pixels.size() < count) {
    // A packet may run on into the next row.
    const uint64_t packet = header.is_run_length_coded ? image_number_at(bytes, at++, 1) : 0;
    const size_t length = std::min(header.is_run_length_coded ? (packet & 0x7FU) + 1 : count, count - pixels.size());
    const bool repeats = (packet & 0x80U) != 0;
    for (size_t i = 0; i < length; ++i)
      pixels.push_back(static_cast<uint32_t>(image_number_at(bytes, repeats ? at : at + i * pixel_bytes, pixel_bytes)));
    at += repeats ? pixel_bytes : length * pixel_bytes;
  }
  return pixels;
}

}  // namespace

bool has_tga_header(std::string_view bytes) {
  return bytes.size() >= TgaHeader::size && TgaHeader(bytes).makes_sense();
}

StoredImage read_tga(std::string_view bytes) {
  const TgaHeader header(bytes);
  if (!header.makes_sense()) refuse_damaged_image();
  if (header.is_interleaved()) refuse_image_form("a TGA file with interleaved rows");
  StoredImage image{static_cast<int>(header.width), static_cast<int>(header.height)};
  check_picture_size(image.width, image.height, header.colour_bits() == 32 ? 4 : 3, bytes.size());
  const size_t entry_bytes = (header.entry_bits + 7) / 8;
  const size_t palette_at = TgaHeader::size + header.id_bytes;
  const std::string_view palette = image_bytes_at(bytes, palette_at, header.entries * entry_bytes);
  const std::vector<uint32_t> pixels = tga_pixels(header, bytes, palette_at + palette.size());

  const MaskedPixels unpack(tga_masks(header));
  image.whole.reserve(4 * pixels.size());
  for (size_t y = 0; y < header.height; ++y) {
    const uint32_t* row = &pixels[(header.starts_at_top() ? y : header.height - 1 - y) * header.width];
    for (size_t x = 0; x < header.width; ++x) {
      uint64_t pixel = row[header.starts_at_right() ? header.width - 1 - x : x];
      if (header.kind == TgaHeader::palette)
        pixel = image_number_at(palette, (pixel - header.first_entry) * entry_bytes, entry_bytes);
      for (const uint16_t sample : unpack(pixel)) image.whole.push_back(sample);
    }
  }
  image.fourth = tga_fourth_channel(header, bytes, image);
  return image;
}

}  // namespace bakewell
