#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include "core/hash.h"
#include "engine/receipts.h"
#include "geometry/characters/anatomy.h"
#include "geometry/characters/clip_fit.h"
#include "geometry/inspection/inspection.h"
#include "geometry/lods/chain.h"
#include "kinds/texture/facts.h"
#include "kinds/texture/recipe.h"
#include "sources/unfetched_remark.h"

namespace bakewell {

/// What the page makes a mesh's picture and files from.
struct MeshForPage {
  Hash imported;  ///< The blob of its model, with only the authored levels.
  int64_t imported_bytes = 0;
  std::string unpublished_job;  ///< For `files_of_unpublished`. Empty if it has `unlinked_files`.
  std::map<std::string, TextureRecipe> recipes_by_uri;
  Names see_through_uris;
};

struct MeshFacts {
  ChainFacts chain;
  Names missing_textures;  ///< By file name, with the cause where there is a file.
  WeightFaults weight_faults;
  std::map<int, Names> drop_bones;  ///< As its own entry gives them.
  bool is_body = false;
  Hash bare_levels;  ///< The blob of a rigged one's, for fitting outfits. Else all zeros.
  Inspection inspection;
  std::vector<TextureSize> textures;  ///< Those that were found, each once.
  std::map<int, TextureSize> textures_by_image;
  std::map<std::string, TextureRecipe> recipes_by_uri;  ///< As its files have them before they are linked.
  /// Runs a step of its own, so call it only if the answer is needed.
  std::function<Soundness()> soundness = [] { return Soundness{}; };
  Names protect;
  Anatomy anatomy;
  std::vector<KeptClip> kept_clips;
  bool has_dropped_clips = false;
  bool sets_levels = false;           ///< Its entry has a key that makes its levels.
  bool is_imported_by_unity = false;  ///< Where a scene may give it other materials.
  std::vector<OutputFile> unlinked_files;
  MeshForPage for_page;

  /// In whole texels a metre. Nothing for a material with no colour map.
  std::optional<double> texel_density_of(const MaterialCover& cover) const {
    const auto map = textures_by_image.find(cover.image);
    if (map == textures_by_image.end() || !(cover.area_m2 > 0)) return std::nullopt;
    return std::round(std::sqrt(cover.uv_area * map->second.width * map->second.height / cover.area_m2));
  }
};

/// Facts of a texture that is not where its model says, and was found by its name alone.
struct GuessedTexture {
  enum class Place {
    own,  ///< In the model's folder, or below it.
    elsewhere,
    with_another_model,  ///< And the folder that the model names is there, so its own file has most likely been
                         ///< deleted.
  };

  std::string stored_path;
  std::string path;
  Place place = Place::elsewhere;
  Names rivals;  ///< Other files of that name that were as likely, and hold another picture.
};

}  // namespace bakewell
