#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "geometry/meshes/skeleton.h"

namespace bakewell {

/// The surface that one bone carries.
struct BoneSurface {
  double area_m2 = 0;
  double height_m = 0;  ///< Of its middle.
};

/// Some of a model's surface at level 0, in the bind pose.
struct Coverage {
  std::map<int, BoneSurface> by_bone;  ///< A rigid part is carried by the bone above it, or else by its node's parent.
  std::array<double, 3> low{};
  std::array<double, 3> high{};
  bool is_skinned = false;

  double area_m2() const;
  double height_m() const { return high[1] - low[1]; }
  void add(const Coverage& more);
};

/// All the parts that have one node's name, less its level.
struct MeshPiece {
  std::string name;
  Coverage coverage;
};

/// What is needed to tell a body from a garment, and which go together. All is empty for a plain prop.
struct Anatomy {
  Skeleton skeleton;
  std::vector<MeshPiece> pieces;
  bool has_clips = false;

  Coverage coverage() const;
};

Anatomy anatomy_of(const Model& model);

/// Whether a skinned surface reaches over nearly all of its skeleton, as a body does and a shirt does not. A very few
/// bones tell nothing, so any surface spans those.
bool spans_skeleton(const Coverage& coverage, const Skeleton& skeleton);

/// The names of the pieces that are worn over the others, or in their place.
Names garment_pieces(const Anatomy& anatomy);

}  // namespace bakewell
