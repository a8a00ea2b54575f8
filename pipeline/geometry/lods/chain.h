#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/groups.h"
#include "geometry/lods/limits.h"
#include "geometry/meshes/skeleton.h"
#include "geometry/meshes/skinning.h"
#include "geometry/raster/materials.h"

namespace bakewell {

inline constexpr int most_automatic_levels = 6;

/// What a mesh's levels should be. If it generates none, the authored ones are kept.
struct ChainRecipe {
  std::vector<double> ratios;
  std::map<int, Names> drop_bones;
  std::optional<int> engine_levels;
  // Each of these three stands in for `ratios`, and leaves out a level that would repeat the one before.
  std::vector<double> errors_m;
  std::vector<double> triangles;
  bool is_automatic = false;
  Names protect;                         ///< Patterns for the nodes, materials and bones that lose detail last.
  std::optional<int> impostor_material;  ///< Adds a last level of cards that wear it.

  bool generates() const { return !ratios.empty() || !errors_m.empty() || !triangles.empty() || is_automatic; }
};

struct LodFacts {
  int triangles = 0;
  int wanted_triangles = 0;
  double ratio = 1;
  double error_m = 0;
  double screen_size = 1;  ///< Switch to this level when the mesh is smaller than this share of the screen's height.
  Names weighted_bones;
  Names dropped_bones;  ///< Those that it does not animate, when it is a body.
  enum class Origin { authored, generated, impostor };
  Origin origin = Origin::authored;
  double silhouette = 1;         ///< The share of level 0's that it keeps.
  double bent_silhouette = 1;    ///< The same, in the worse of two poses.
  Stake stake = Stake::nothing;  ///< Why it stops short of its target, if it does.
  bool is_skinned = false;
  // These three are of the worst posture.
  double paint = 0;    ///< The share of what is seen that has the wrong colour.
  double shading = 0;  ///< The share that has the wrong normal.
  double patch_m = 0;  ///< The width of the patches in which either is wrong.
};

struct ChainFacts {
  std::vector<LodFacts> levels;  ///< As the game has them, so with any that the engine makes.
  int own_levels = 0;            ///< Those that are in the model.
  Skeleton skeleton;             ///< Empty for a plain prop.
  double size_m = 0;             ///< The longest side of level 0's bounds.
  bool has_cards = false;
  Names idle_protection;  ///< The patterns of `protect` that cover nothing.
};

/// What a chain is made with, beside its model and its recipe.
struct ChainSetting {
  Materials materials;
  Names material_names;
  const Model* body = nullptr;  ///< It has its levels, and those of a model that it wears are kept outside them.
  ForEach for_each = in_turn;
};

/// Generates the levels, or keeps the authored ones, and moves weights off the bones that each drops.
ChainFacts build_chain(Model& model, const ChainRecipe& recipe, const ChainSetting& setting = {});

/// Only what gives a model's levels their shape and their bones.
Model bare_levels(const Model& model);

/// The share of the screen's height below which a level's error is under a pixel, and is under the finer level's.
double screen_size_for(double size_m, double error_m, double finer_screen_size);

/// The recipe for a mesh that must stay in step with that one.
ChainRecipe matching_recipe(const ChainFacts& other);

}  // namespace bakewell
