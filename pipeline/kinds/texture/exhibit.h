#pragma once

#include "geometry/raster/materials.h"
#include "kinds/texture/recipe.h"
#include "report/exhibit.h"

namespace bakewell {

/// An image, with all that is needed to make it at any size.
struct ShownImage {
  TextureRecipe recipe;  ///< Not settled.
  PictureFacts first;
  PictureFacts second;
  std::vector<Read> reads;
};

/// The recipe's sources must be sound.
ShownImage shown_image(Build& build, const TextureRecipe& recipe);

/// As a PNG or JPEG file, as large as it is published or the maker allows.
Attachment texture_attachment(const ShownImage& image);
Thumbnail small_copy_of(AttachmentMaker& maker, const ShownImage& image);

void exhibit_texture(Build& build, const Asset& asset, ExhibitWriter& writer);

}  // namespace bakewell
