#pragma once

#include <optional>
#include <string>
#include "core/hash.h"
#include "formats/picture_facts.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// An image file, or an image from inside a model.
struct PictureSource {
  std::string path;  ///< For one from inside a model, only an extension that tells its format.
  Hash blob;         ///< All zeros for a file.

  bool exists() const { return !path.empty(); }
  bool is_file() const { return blob == Hash{}; }
  friend auto operator<=>(const PictureSource&, const PictureSource&) = default;
};

/// How to make one published image.
struct TextureRecipe {
  PictureSource first;
  PictureSource second;
  Packing packing = Packing::whole;
  TextureUsage usage = TextureUsage::colour;
  int most_size = 0;  ///< 0 for no limit.

  friend auto operator<=>(const TextureRecipe&, const TextureRecipe&) = default;
};

/// Without whatever makes no difference to those images, so that uses which give the same bytes share one file.
TextureRecipe settled(TextureRecipe recipe, const PictureFacts& first, const PictureFacts& second);

/// Whether a settled recipe gives its source's own bytes.
bool copies_source(const TextureRecipe& recipe, const PictureFacts& first);
/// ".png" or ".jpg".
std::string published_extension(const TextureRecipe& recipe, const PictureFacts& first);

/// The path below `textures/` for a settled recipe that no manifest names: its file's own where it is a copy, and else
/// that with a hash of the recipe.
std::string found_texture_name(const TextureRecipe& recipe, const PictureFacts& first);

/// What an image most likely is, by its file's name alone.
PictureFacts likely_facts(const PictureSource& source);
/// From the words of a file's name, such as `_N` or `_Roughness`. Nothing if it has no such word.
std::optional<TextureUsage> usage_by_name(const std::string& path);

}  // namespace bakewell
