#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.h"
#include "formats/picture_facts.h"
#include "kinds/texture/recipe.h"

namespace bakewell {

struct InspectedPicture {
  std::optional<SourceFault> fault;
  PictureFacts facts;
};

Computed<InspectedPicture> run_inspection(Engine& engine, const AssetId& asset, const PictureSource& source);

// These take recipes that are settled, of sources that were inspected and found sound.

/// The blob of the published file. `first` and `second` are the facts of the recipe's sources.
Hash run_conversion(Engine& engine, const AssetId& asset, const TextureRecipe& recipe, const PictureFacts& first,
                    const PictureFacts& second);
/// The blob of a `Thumbnail`.
Hash run_thumbnail(Engine& engine, const AssetId& asset, const TextureRecipe& recipe);

// What those two store, with no cache.
std::string texture_bytes(StepContext& step, const TextureRecipe& recipe, bool is_copied, int64_t pixels);
std::string thumbnail_bytes(StepContext& step, const TextureRecipe& recipe);

}  // namespace bakewell
