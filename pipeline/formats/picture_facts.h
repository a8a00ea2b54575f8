#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/loss.h"
#include "core/paths.h"
#include "core/text.h"

namespace bakewell {

/// What a texture's numbers mean, which says how to convert and scale them.
enum class TextureUsage {
  colour,  ///< Its alpha is opacity, unless its file says otherwise.
  data,
  normal,
  colour_and_data,  ///< Its alpha is something else, such as gloss, or is not used.
};

inline bool is_colour(TextureUsage usage) {
  return usage == TextureUsage::colour || usage == TextureUsage::colour_and_data;
}

/// What decoding an image found.
struct PictureFacts {
  int width = 0;
  int height = 0;
  bool is_ready = false;  ///< A PNG or JPEG file that glTF takes as it is.
  bool is_jpeg = false;
  bool is_float = false;
  bool lacks_z = false;  ///< A normal map of two channels, as BC5 is.
  bool is_grey = false;
  bool is_uniform = false;
  bool has_alpha = false;         ///< Some of it is not opaque.
  bool has_soft_mask = false;     ///< Its alpha, or else its brightness, is mostly neither clear nor solid.
  Losses losses;                  ///< Of any use.
  Losses colour_losses;           ///< Of a use as colour.
  std::array<double, 4> means{};  ///< Of red, green, blue and alpha, from 0 to 1.
  double unit_length_share = 0;   ///< Of its pixels, when each is read as a normal.
  int channels = 0;               ///< That its file stores, less a spare one.
  bool has_idle_alpha = false;    ///< It was saved with an alpha channel, which is opaque all over.
};

/// Over a whole normal map the normals lean as much one way as the other, so red and green have one known mean.
inline bool is_mean_near(double mean, double wanted) {
  constexpr double most_lean = 0.08;
  return std::abs(mean - wanted) <= most_lean;
}

/// In any of the ways that games store one.
inline bool holds_normals(const PictureFacts& picture) {
  constexpr double level = 0.5;
  constexpr double least_unit_share = 0.8;
  const auto& [red, green, blue, alpha] = picture.means;
  if (picture.is_grey) return false;
  const bool is_in_tangent_space =
      is_mean_near(green, level) && (is_mean_near(red, level) || is_mean_near(alpha, level));
  return is_in_tangent_space || picture.unit_length_share >= least_unit_share;
}

/// Scaled down until neither side is over `most_size`, unless that is 0.
inline std::pair<int, int> fitted_size(int width, int height, int most_size) {
  const int longest = std::max(width, height);
  if (most_size == 0 || longest <= most_size) return {width, height};
  const auto scaled = [&](double side) {
    return std::max(1, static_cast<int>(std::lround(side * most_size / longest)));
  };
  return {scaled(width), scaled(height)};
}

/// Of the files that are taken for textures where no manifest names them.
inline constexpr const char* image_pattern = "*.{png,jpg,jpeg,tga,bmp,tif,tiff,exr,hdr,dds,webp}";

/// Some engines take these as they are. Beside an image of the same name, one is only that image's working file.
inline constexpr const char* layered_image_pattern = "*.{psd}";

inline bool is_layered_image_file(const std::string& path) {
  return glob_matches(layered_image_pattern, file_name_of(path));
}
inline bool is_image_file(const std::string& path) {
  return glob_matches(image_pattern, file_name_of(path)) || is_layered_image_file(path);
}

}  // namespace bakewell
