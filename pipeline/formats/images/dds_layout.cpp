#include "formats/images/dds_layout.h"

#include <fmt/format.h>

#include <map>
#include <string>
#include <utility>

#include "core/groups.h"
#include "core/text.h"

namespace bakewell {
namespace {

constexpr size_t dds_flags_at = 80;
constexpr size_t dds_code_at = 84;

/// DDS_PIXELFORMAT's. The last is NVIDIA's own.
enum DdsFlag : uint64_t {
  has_alpha_mask = 0x1,
  is_alpha_alone = 0x2,
  has_code = 0x4,
  has_palette = 0x20,
  is_rgb = 0x40,
  is_luminance = 0x20000,
  is_signed = 0x80000,
  is_normal_map = 0x80000000
};

/// The sRGB and typeless twins of a format hold the same bytes.
std::vector<std::pair<std::vector<uint64_t>, DdsLayout>> dxgi_layouts() {
  using enum DdsLayout::Samples;
  using Masks = std::array<uint64_t, 4>;
  constexpr Masks rgba16{0xFFFF, 0xFFFF0000, 0xFFFF00000000, 0xFFFF000000000000};
  constexpr Masks rg16{0xFFFF, 0xFFFF0000};
  constexpr Masks rgba8{0xFF, 0xFF00, 0xFF0000, 0xFF000000};
  return {{{1, 2}, {floats, 128}},
          {{5, 6}, {floats, 96}},
          {{15, 16}, {floats, 64}},
          {{39, 40, 41}, {floats, 32}},
          {{10}, {halves, 64, rgba16}},
          {{34}, {halves, 32, rg16}},
          {{54}, {halves, 16, {0xFFFF}}},
          {{26}, {halves, 32, {0x7FF, 0x3FF800, 0xFFC00000}}},
          {{9, 11, 12}, {whole, 64, rgba16}},
          {{33, 35, 36}, {whole, 32, rg16}},
          {{53, 55, 56, 57}, {whole, 16, {0xFFFF}}},
          {{23, 24, 25}, {whole, 32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
          {{27, 28, 29, 30}, {whole, 32, rgba8}},
          {{48, 49, 50}, {whole, 16, {0xFF, 0xFF00}}},
          {{60, 61, 62, 65}, {whole, 8, {0xFF}}},
          {{85}, {whole, 16, {0xF800, 0x7E0, 0x1F}}},
          {{86}, {whole, 16, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
          {{115}, {whole, 16, {0xF00, 0xF0, 0xF, 0xF000}}},
          {{87, 90, 91}, {whole, 32, bgra_masks}},
          {{88, 92, 93}, {whole, 32, bgr_masks}},
          {{13, 14}, {signed_whole, 64, rgba16}},
          {{37, 38}, {signed_whole, 32, rg16}},
          {{58, 59}, {signed_whole, 16, {0xFFFF}}},
          {{31, 32}, {signed_whole, 32, rgba8}},
          {{51, 52}, {signed_whole, 16, {0xFF, 0xFF00}}},
          {{63, 64}, {signed_whole, 8, {0xFF}}},
          {{70, 71, 72}, {blocks, 4, {}, 71}},
          {{73, 74, 75}, {blocks, 8, {}, 74}},
          {{76, 77, 78}, {blocks, 8, {}, 77}},
          {{79, 80}, {blocks, 4, {}, 80}},
          {{81}, {signed_blocks, 4, {}, 80}},
          {{82, 83}, {blocks, 8, {}, 83}},
          {{84}, {signed_blocks, 8, {}, 83}},
          {{94, 95}, {blocks, 8, {}, 95}},
          {{96}, {blocks, 8, {}, 96}},
          {{97, 98, 99}, {blocks, 8, {}, 98}}};
}

DdsLayout layout_of_dxgi(uint64_t format) {
  for (const auto& [formats, layout] : dxgi_layouts()) {
    if (contains(formats, format)) return layout;
  }
  std::string kind;
  if (format == 67) kind = ", with a shared exponent";
  if (format >= 100 && format <= 110) kind = ", which is YUV video";
  if (format >= 133 && format <= 187) kind = ", which is ASTC";
  refuse_image_form(fmt::format("a DDS file of DXGI format {}{}", format, kind));
}

DdsLayout layout_of_dx10(std::string_view bytes) {
  using enum FourthChannel;
  DdsLayout layout = layout_of_dxgi(image_number_at(bytes, dds_header_bytes, 4));
  constexpr std::array alpha_modes{straight, straight, premultiplied, spare, data};
  const uint64_t mode = image_number_at(bytes, dds_dx10_header_bytes - 4, 4) & 7U;
  if (mode < alpha_modes.size()) layout.fourth = alpha_modes.at(mode);
  return layout;
}

/// Four letters, or a number of Direct3D 9's.
DdsLayout layout_of_code(std::string_view bytes, uint64_t flags) {
  static const std::map<std::string_view, uint64_t> by_letters{
      {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"RXGB", 77}, {"ATI1", 80},
      {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {"BC6H", 95}, {"BC7L", 98}};
  static const std::map<uint64_t, uint64_t> by_number{{36, 11},  {110, 13}, {111, 54}, {112, 34},
                                                      {113, 10}, {114, 41}, {115, 16}, {116, 2}};
  const std::string_view letters = image_bytes_at(bytes, dds_code_at, 4);
  const uint64_t number = image_number_at(bytes, dds_code_at, 4);
  if (by_number.contains(number)) return layout_of_dxgi(by_number.at(number));
  if (!by_letters.contains(letters)) {
    refuse_image_form(number < 256 ? fmt::format("a DDS file of Direct3D 9's format {}", number)
                                   : fmt::format("a DDS file of the format '{}'", printable(std::string(letters))));
  }
  DdsLayout layout = layout_of_dxgi(by_letters.at(letters));
  if (letters == "DXT2" || letters == "DXT4") layout.fourth = FourthChannel::premultiplied;
  if (letters == "RXGB") layout.swizzle = DdsLayout::Swizzle::red_in_alpha;
  if (letters == "DXT5" && (flags & is_normal_map) != 0) layout.swizzle = DdsLayout::Swizzle::pair_in_alpha_and_green;
  return layout;
}

DdsLayout layout_of_masks(std::string_view bytes, uint64_t flags) {
  if ((flags & (is_rgb | is_luminance | is_alpha_alone | is_signed)) == 0)
    refuse_image_form("a DDS file of YUV, or of another kind of pixel than RGB, grey and blocks");
  const auto word = [&](size_t index) { return image_number_at(bytes, dds_code_at + 4 * index, 4); };
  DdsLayout layout{.bits = word(1), .masks = {word(2), word(3), word(4), word(5)}};
  if (layout.bits == 0 || layout.bits > 32 || layout.bits % 8 != 0) refuse_damaged_image();
  auto& [red, green, blue, alpha] = layout.masks;
  if ((flags & is_signed) != 0) {
    layout.samples = DdsLayout::Samples::signed_whole;
    return layout;
  }
  if ((flags & has_alpha_mask) == 0) alpha = 0;
  if ((flags & is_rgb) == 0) {
    // Writers put anything in the masks of grey, so it is all that is not alpha.
    const uint64_t pixel = (uint64_t{1} << layout.bits) - 1;
    if ((alpha & pixel) == pixel) alpha = 0;
    layout.masks = {pixel & ~alpha, 0, 0, pixel & alpha};
  }
  layout.is_grey_and_alpha = green == 0 && blue == 0 && alpha != 0;
  // D3DX has always written these two the wrong way round, and every later tool follows it.
  if (green == 0xFFC00) std::swap(red, blue);
  return layout;
}

}  // namespace

bool has_dx10_header(std::string_view bytes) { return image_bytes_at(bytes, dds_code_at, 4) == "DX10"; }

DdsLayout dds_layout_of(std::string_view bytes) {
  if (has_dx10_header(bytes)) return layout_of_dx10(bytes);
  const uint64_t flags = image_number_at(bytes, dds_flags_at, 4);
  if ((flags & has_code) != 0) return layout_of_code(bytes, flags);
  if ((flags & has_palette) == 0) return layout_of_masks(bytes, flags);
  if (image_number_at(bytes, dds_code_at + 4, 4) == 16) refuse_image_form("a DDS file with a palette and alpha");
  return {.samples = DdsLayout::Samples::palette, .bits = 8, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
}

}  // namespace bakewell
