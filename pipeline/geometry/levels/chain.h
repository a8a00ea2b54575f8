#pragma once

#include <map>
#include <optional>
#include <vector>

#include "geometry/levels/looks.h"
#include "geometry/meshes/skinning.h"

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
  std::optional<int> impostor_material;  ///< Adds a last level of cards that wear it.

  bool generates() const { return !ratios.empty() || !errors_m.empty() || !triangles.empty() || is_automatic; }
};

struct LevelFacts {
  int triangles = 0;
  int wanted_triangles = 0;
  double ratio = 1;
  double error_m = 0;
  double screen_size = 1;  ///< Switch to this level when the mesh is smaller than this share of the screen's height.
  double join_share = 0;
  Names weighted_bones;
  Names dropped_bones;  ///< Those that it does not animate, when it is a body.
  enum class Origin { authored, generated, impostor };
  Origin origin = Origin::authored;
  double silhouette = 1;       ///< The share of level 0's that it keeps.
  double bent_silhouette = 1;  ///< The same, in the worse of two poses.
  bool stops_short = false;    ///< To keep its silhouette, or to cover its body.
  bool is_skinned = false;
};

struct ChainFacts {
  std::vector<LevelFacts> levels;  ///< As the game has them, so with any that the engine makes.
  int own_levels = 0;              ///< Those that are in the model.
  std::vector<Bone> skeleton;
  double size_m = 0;  ///< The longest side of level 0's bounds.
  bool has_cards = false;
};

/// Generates the levels, or keeps the authored ones, and moves weights off the bones that each drops.
/// `looks` says what is cut out. With a `body`, which has its levels, those of a skinned model are kept outside them.
ChainFacts build_chain(Model& model, const ChainRecipe& recipe, const Looks& looks = {}, const Model* body = nullptr);

/// Only what gives a model's levels their shape and their bones.
Model bare_levels(const Model& model);

/// The share of the screen's height below which a level's error is under a pixel, and is under the finer level's.
double screen_size_for(double size_m, double error_m, double finer_screen_size);

/// The recipe for a mesh that must stay in step with that one.
ChainRecipe matching_recipe(const ChainFacts& other);

}  // namespace bakewell
