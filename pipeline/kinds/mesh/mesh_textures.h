#pragma once

#include <map>
#include <vector>
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"
#include "kinds/mesh/texture_uses.h"
#include "kinds/texture/store.h"

namespace bakewell {

/// The textures of one mesh, found on the disk and prepared.
class MeshTextures {
 public:
  MeshTextures(Build& build, const Declared<MeshSpec>& mesh, const std::vector<TextureUse>& uses);

  /// The mesh's files with their images embedded, or pointing at the shared ones. `check` leaves them as they are,
  /// and a dry run gives none unless they are cached.
  std::vector<OutputFile> link(const std::vector<OutputFile>& files) const;

  /// The blob of the `Thumbnail` of one of the uses, or all zeros if it was not found.
  Hash thumbnail(size_t use) const;

  /// Of those that are published.
  std::map<std::string, TextureRecipe> recipes_by_uri() const;
  /// Of those that were found, even for a mesh that is not published.
  std::map<std::string, TextureRecipe> found_recipes_by_uri() const;
  /// Of those whose alpha is more than a cut-out.
  Names see_through_uris() const;
  /// One that Bakewell has made for the mesh.
  void add(const TextureUse& use) { links_.push_back(prepare(use)); }

  /// Each is an asset that the mesh needs. Shared ones are published with the mesh.
  void add_needs(Asset& mesh_asset) const;

  Names missing;                                  ///< By file name, with the cause where there is a file.
  std::map<std::string, GuessedTexture> guesses;  ///< By the stored path.
  Names looked_at;                                ///< Each path that it read or looked for.
  std::vector<Read> reads;
  Losses losses;
  std::vector<TextureSize> sizes;  ///< Of each image that was found, once.
  std::map<int, TextureSize> sizes_by_use;
  bool is_imported_by_unity = false;  ///< It is known only if some texture is missing.

 private:
  struct Link {
    std::string uri;                           ///< That the files have now.
    const PreparedTexture* texture = nullptr;  ///< Null if it is left out.
    bool is_see_through = false;
    TextureRecipe recipe;  ///< With the sources that were found.
  };

  /// Null, and the source is cleared, if it cannot be found or read.
  const PictureFacts* locate(PictureSource& source, const std::string& name, const TextureUse& use);
  bool is_replaced_by_unity(const TextureUse& use);
  void note_absent(const std::string& name, const TextureUse& use);
  Link prepare(const TextureUse& use);
  void note_sizes(const TextureUse& use, const TextureRecipe& found);
  void note_losses(const Losses& of_image, const std::string& name);

  Build& build_;
  const Declared<MeshSpec>& mesh_;
  std::vector<Link> links_;
};

}  // namespace bakewell
