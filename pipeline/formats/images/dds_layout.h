#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/images/stored_image.h"

namespace bakewell {

/// How the pixels of a DDS file are stored.
struct DdsLayout {
  enum class Samples { whole, signed_whole, halves, floats, palette, blocks, signed_blocks };
  /// Normal maps are often moved into the channels that a block holds best.
  enum class Swizzle { none, red_in_alpha, pair_in_alpha_and_green };

  Samples samples = Samples::whole;
  size_t bits = 32;                 ///< Of a pixel.
  std::array<uint64_t, 4> masks{};  ///< Of red, green, blue and alpha, but for floats and blocks.
  uint32_t block_format = 0;        ///< Its number in DXGI_FORMAT, which is the unsigned one for signed blocks.
  bool is_grey_and_alpha = false;
  FourthChannel fourth = FourthChannel::straight;
  Swizzle swizzle = Swizzle::none;
};

inline constexpr size_t dds_header_bytes = 128;
inline constexpr size_t dds_dx10_header_bytes = 148;

bool has_dx10_header(std::string_view bytes);

/// Throws FormatError, with the form's name, at one that Bakewell does not read.
DdsLayout dds_layout_of(std::string_view bytes);

}  // namespace bakewell
