#pragma once

#include <string>

#include "formats/picture_facts.h"
#include "kinds/texture/recipe.h"

namespace bakewell {

/// An image as it is published, so after any `max_size`.
struct TextureSize {
  std::string name;  ///< Its file's path, or its name inside a model.
  int width = 0;
  int height = 0;

  /// Block-compressed at a byte a texel, with mipmaps.
  int64_t memory_bytes() const { return int64_t{width} * height * 4 / 3; }
};

struct TextureFacts {
  PictureFacts source;
  TextureSize size;
  TextureRecipe recipe;
};

/// Facts of a declared image that was saved with an alpha channel, and is opaque.
struct IdleAlpha {
  TextureSize size;
};

/// Facts of an image that is not opaque, and that only opaque materials use.
struct UnreadAlpha {
  TextureSize size;
  Names users;
  bool is_in_unity = false;
};

/// Facts of an image that is taken for a normal map.
struct NormalMap {
  std::string name;
  PictureFacts picture;
  bool is_only_named = false;  ///< Nothing but its file's name says so.
};

}  // namespace bakewell
