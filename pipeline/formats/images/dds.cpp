#include "formats/images/dds.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <map>
#include <utility>

#include "core/geometry.h"
#include "core/serial.h"
#include "formats/images/dds_layout.h"

namespace bakewell {
namespace {

using DdsSamples = DdsLayout::Samples;

std::vector<BitField> fields_of(const DdsLayout& layout) {
  const auto [red, green, blue, alpha] = layout.masks;
  if (layout.is_grey_and_alpha) return {BitField(red), BitField(alpha)};
  std::vector<BitField> fields{BitField(red), BitField(green), BitField(blue), BitField(alpha)};
  while (fields.size() > 1 && fields.back().bits() == 0) fields.pop_back();
  return fields;
}

/// The floats of 10 and 11 bits are halves with no sign and fewer digits.
float half_in(const BitField& field, uint64_t pixel) {
  return glm::unpackHalf1x16(static_cast<uint16_t>(field.number_in(pixel) << std::max(0, 15 - field.bits())));
}

void read_masked(std::string_view surface, const DdsLayout& layout, StoredImage& image) {
  const std::string_view palette = image_bytes_at(surface, 0, layout.samples == DdsSamples::palette ? 4 * 256 : 0);
  const size_t pixel_bytes = layout.bits / 8;
  const std::string_view pixels = image_bytes_at(surface, palette.size(), image.pixel_count() * pixel_bytes);
  const std::vector<BitField> fields = fields_of(layout);
  image.channels = count_of(fields);
  image.is_deep = std::any_of(fields.begin(), fields.end(), [](const BitField& field) { return field.bits() > 8; });
  for (size_t at = 0; at < pixels.size(); at += pixel_bytes) {
    uint64_t pixel = image_number_at(pixels, at, pixel_bytes);
    if (!palette.empty()) pixel = image_number_at(palette, 4 * pixel, 4);
    for (const BitField& field : fields) {
      if (layout.samples == DdsSamples::halves) {
        image.floats.push_back(half_in(field, pixel));
      } else if (layout.samples == DdsSamples::signed_whole) {
        image.whole.push_back(field.signed_sample_in(pixel));
      } else {
        image.whole.push_back(field.sample_in(pixel));
      }
    }
  }
}

void read_floats(std::string_view surface, const DdsLayout& layout, StoredImage& image) {
  const std::string_view pixels = image_bytes_at(surface, 0, image.pixel_count() * layout.bits / 8);
  image.channels = static_cast<int>(layout.bits / 32);
  image.floats.resize(pixels.size() / sizeof(float));
  std::memcpy(image.floats.data(), pixels.data(), pixels.size());
}

/// Each channel of a block is two ends and six bytes of places between them, so moving the ends moves it all.
void make_blocks_unsigned(std::string& blocks) {
  for (size_t at = 0; at < blocks.size(); at += 8) {
    for (const size_t end : {at, at + 1}) blocks[end] = static_cast<char>(static_cast<uint8_t>(blocks[end]) ^ 0x80U);
  }
}

std::string plain_dds_of(std::string_view surface, const DdsLayout& layout, uint32_t width, uint32_t height) {
  std::string blocks(image_bytes_at(surface, 0, size_t{(width + 3) / 4} * ((height + 3) / 4) * 16 * layout.bits / 8));
  if (layout.samples == DdsSamples::signed_blocks) make_blocks_unsigned(blocks);
  constexpr uint32_t has_sizes_and_format = 0x1007;
  constexpr uint32_t is_texture = 0x1000;
  constexpr uint32_t two_dimensions = 3;
  using Words = std::array<uint32_t, 5>;
  // OpenImageIO 2.4 knows BC1 to BC3 only by their old names.
  const std::map<uint32_t, std::string> old_names{{71, "DXT1"}, {74, "DXT3"}, {77, "DXT5"}};
  const auto old_name = old_names.find(layout.block_format);
  const bool is_dx10 = old_name == old_names.end();
  std::string header = "DDS " + to_bytes(124U, has_sizes_and_format, height, width) + std::string(56, '\0') +
                       to_bytes(32U, 4U) + (is_dx10 ? "DX10" : old_name->second) + to_bytes(Words{}, Words{is_texture});
  if (is_dx10) header += to_bytes(Words{layout.block_format, two_dimensions, 0, 1});
  return header + blocks;
}

void undo_swizzle(DdsLayout::Swizzle swizzle, StoredImage& image) {
  if (swizzle == DdsLayout::Swizzle::none) return;
  assert(image.channels == 4);
  const std::vector<uint16_t> stored = std::exchange(image.whole, {});
  image.channels = swizzle == DdsLayout::Swizzle::red_in_alpha ? 3 : 2;
  for (size_t at = 0; at < stored.size(); at += 4) {
    const std::array samples{stored[at + 3], stored[at + 1], stored[at + 2]};
    image.whole.insert(image.whole.end(), samples.begin(), samples.begin() + image.channels);
  }
}

bool has_further_surfaces(std::string_view bytes) {
  constexpr uint64_t cube_map = 0x200;
  constexpr uint64_t volume = 0x200000;
  const auto word = [&](size_t at) { return image_number_at(bytes, at, 4); };
  const bool is_deep = word(24) > 1;
  if ((word(112) & cube_map) != 0 || ((word(112) & volume) != 0 && is_deep)) return true;
  if (!has_dx10_header(bytes)) return false;
  constexpr uint64_t three_dimensions = 4;
  constexpr uint64_t texture_cube = 4;
  return (word(132) == three_dimensions && is_deep) || (word(136) & texture_cube) != 0 || word(140) > 1;
}

}  // namespace

StoredImage read_dds(std::string_view bytes, const DecodeBlocks& decode_blocks) {
  const DdsLayout layout = dds_layout_of(bytes);
  const auto height = static_cast<uint32_t>(image_number_at(bytes, 12, 4));
  const auto width = static_cast<uint32_t>(image_number_at(bytes, 16, 4));
  check_picture_size(width, height, 3, bytes.size());
  const size_t header_bytes = has_dx10_header(bytes) ? dds_dx10_header_bytes : dds_header_bytes;
  const std::string_view surface = bytes.substr(image_bytes_at(bytes, 0, header_bytes).size());

  StoredImage image{static_cast<int>(width), static_cast<int>(height)};
  if (layout.block_format != 0) {
    image = decode_blocks(plain_dds_of(surface, layout, width, height));
    undo_swizzle(layout.swizzle, image);
  } else if (layout.samples == DdsSamples::floats) {
    read_floats(surface, layout, image);
  } else {
    read_masked(surface, layout, image);
  }
  image.is_pair = image.channels == 2 && !layout.is_grey_and_alpha;
  image.fourth = layout.fourth;
  if (has_further_surfaces(bytes))
    image.losses.push_back({"all but the first face or layer of a cube map, array or volume", "",
                            "Save each as an image of its own, or let the engine import the DDS file."});
  return image;
}

}  // namespace bakewell
