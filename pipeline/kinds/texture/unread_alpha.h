#pragma once

#include <string>

#include "assets/build.h"
#include "kinds/texture/recipe.h"

namespace bakewell {

/// What one mesh, or the materials of a game, make of an image's alpha.
struct AlphaUse {
  Subject subject;   ///< Whose finding it would be.
  std::string user;  ///< A mesh's id, or a material's file.
  bool reads_alpha = false;
  bool is_sure = true;  ///< Not of a model that an engine imports itself, and may give other materials.
  bool is_in_unity = false;
};

/// In an asset's task, for each use of a sound image. `name` is its user's for it.
void note_use_of_alpha(Build& build, const PictureSource& source, const std::string& name, AlphaUse use);

/// Reports the images whose alpha nothing reads. Only a run of the whole project can tell.
void check_use_of_alpha(Build& build);

}  // namespace bakewell
