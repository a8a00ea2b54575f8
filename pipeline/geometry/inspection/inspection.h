#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "geometry/inspection/shells.h"
#include "geometry/inspection/uv_layout.h"
#include "geometry/raster/materials.h"

namespace bakewell {

/// Of a bus. What is higher may hang over a lane.
inline constexpr double vehicle_height_m = 3;

struct ScaledNode {
  std::string name;
  std::array<double, 3> scale{};  ///< With its parents', less any that makes up for a unit. None is negative.
  bool is_mirrored = false;
};

/// What one material covers.
struct MaterialCover {
  std::string material;
  int image = -1;  ///< Of its colour map.
  double area_m2 = 0;
  double uv_area = 0;  ///< In that map, tiling included.
};

/// What a studio's conventions ask about a model, as its artist made it. But for the two lists of names, it is of what
/// is drawn at level 0.
struct Inspection {
  Names nodes;
  Names materials;  ///< Of all that is drawn, at any level.
  std::array<double, 3> low{};
  std::array<double, 3> high{};
  std::vector<ScaledNode> scaled_nodes;
  std::map<std::string, int> uv_sets;  ///< By node, the fewest that any of its parts has.
  std::map<std::string, std::vector<int>>
      blank_uv_sets;                  ///< By node, those of them that have every corner at the origin.
  std::vector<MaterialCover> covers;  ///< Parts with no material have one with no name.
  /// Of what lies below `vehicle_height_m`, the point that is farthest in each of eight directions, in X and Z.
  std::vector<std::array<double, 2>> footprint;

  int fewest_uv_sets() const;
};

/// What takes longer to find, and is found only when something asks for it. It is of what is drawn at level 0.
struct Soundness {
  std::map<std::string, SurfaceFaults> unsound_nodes;
  std::vector<UvLayout> uv_layouts;  ///< For each set that all have, the worst of any node.
};

Soundness examine_model(const Model& model);
/// Those behind its `unsound_nodes`, in the model's space.
std::map<FaceFault, std::vector<Triangle>> faulty_triangles_of(const Model& model);

/// `surfaces` and `material_names` are by material.
Inspection inspect_model(const Model& model, const std::vector<SurfaceMaterial>& surfaces, const Names& material_names);

}  // namespace bakewell
