#pragma once

#include <memory>
#include <optional>
#include "assets/build.h"
#include "formats/worker_messages.h"
#include "kinds/texture/facts.h"
#include "kinds/texture/recipe.h"
#include "kinds/texture/spec.h"
#include "kinds/texture/steps.h"

namespace bakewell {

/// A texture, ready to embed or to point at.
struct PreparedTexture {
  Asset asset;  ///< Its product has the one file, whose blob `check` does not make.

  const OutputFile& file() const { return asset.product.value().files.front(); }
};

/// Decodes, checks and converts each image once a run, however many assets ask for it. Safe on any thread.
class TextureStore {
 public:
  explicit TextureStore(Build& build) : build_(build) {}

  const Computed<InspectedPicture>& inspect(const PictureSource& source);

  /// With its asset added and its findings reported. It has no product if its source cannot be read.
  const PreparedTexture& declared(const Declared<TextureSpec>& texture);

  /// For a mesh. Its sources must have been inspected and found sound. A manifest's `max_size` for one of them holds
  /// here too, and that declared texture is given if it is the same.
  /// Only one that `is_shared` has a file of its own.
  const PreparedTexture& prepare(TextureRecipe recipe, bool is_shared);
  /// The recipe's own, or its declared texture's if that is less. 0 for no limit.
  int most_size_of(const TextureRecipe& recipe);
  /// Of one of a mesh's recipe's sound sources.
  TextureSize published_size(const TextureRecipe& recipe, const PictureSource& source, const std::string& name);

  /// Whether a manifest says what it is for.
  bool has_stated_usage(const PictureSource& source);

  /// Checks an image that no asset uses.
  void check_stray(const std::string& path);

  /// The blob of a small copy, for `unpack_thumbnail`. Its sources must be sound too.
  const Hash& thumbnail(TextureRecipe recipe);
  /// For one that a material uses as that, unless it is judged so where it is declared.
  void judge_normal_map(const Subject& user, const PictureSource& source, const std::string& name);

 private:
  Build& build_;
};

}  // namespace bakewell
