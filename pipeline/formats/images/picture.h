#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/images/stored_image.h"
#include "formats/picture_facts.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// A texture as it is published: RGBA, whose colours are not multiplied by its alpha.
struct Picture {
  using Pixel = std::array<uint16_t, 4>;
  static constexpr size_t alpha = 3;

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
  bool is_deep = false;        ///< Its source has more than 8 bits of each value to keep.
  bool alpha_is_data = false;  ///< Else it is opacity.
  Losses losses;

  bool has_alpha() const;
};

uint16_t sample_of_share(double share);
inline double share_of_sample(uint16_t sample) { return static_cast<double>(sample) / full_sample; }
inline uint8_t byte_of_sample(uint16_t sample) { return static_cast<uint8_t>((sample + 128) / 257); }

Picture picture_of(const StoredImage& stored, TextureUsage usage);

/// Sets those that only its pixels can tell.
void add_pixel_facts(const Picture& picture, PictureFacts& facts);

/// Of two of one size. A missing one leaves its channel at 1, so that the material's own factor holds.
Picture packed(const std::optional<Picture>& first, const std::optional<Picture>& second, Packing packing);

}  // namespace bakewell
