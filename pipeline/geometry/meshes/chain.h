#pragma once

#include <map>
#include <optional>
#include <vector>

#include "geometry/meshes/skinning.h"

namespace bakewell {

/// What a mesh's levels should be.
struct ChainRecipe {
  std::vector<double> ratios;  ///< Empty to keep the authored levels.
  std::map<int, Names> drop_bones;
  std::optional<int> engine_levels;
};

struct LevelFacts {
  int triangles = 0;
  int wanted_triangles = 0;
  double ratio = 1;
  double error_m = 0;
  double screen_size = 1;  ///< Switch to this level when the mesh is smaller than this share of the screen's height.
  double seam_share = 0;
  Names weighted_bones;
  Names dropped_bones;  ///< Those that it does not animate, when it is a body.
};

struct ChainFacts {
  std::vector<LevelFacts> levels;  ///< As the game has them, so with any that the engine makes.
  int own_levels = 0;              ///< Those that are in the model.
  std::vector<Bone> skeleton;
  double size_m = 0;  ///< The longest side of level 0's bounds.
};

/// Generates the levels, or keeps the authored ones, and moves weights off the bones that each drops.
ChainFacts build_chain(Model& model, const ChainRecipe& recipe);

/// The share of the screen's height below which a level's error is under a pixel, and is under the finer level's.
double screen_size_for(double size_m, double error_m, double finer_screen_size);

/// The recipe for a mesh that must stay in step with that one.
ChainRecipe matching_recipe(const ChainFacts& other);

}  // namespace bakewell
