#pragma once

#include "core/loss.h"

namespace bakewell {

/// What a texture's numbers mean, which says how to convert and scale them.
enum class TextureUsage { colour, data, normal };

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
  bool has_alpha = false;      ///< Some of it is not opaque.
  bool has_soft_mask = false;  ///< Its alpha, or else its brightness, is mostly neither clear nor solid.
  Losses losses;               ///< Of any use.
  Losses colour_losses;        ///< Of a use as colour.
};

}  // namespace bakewell
