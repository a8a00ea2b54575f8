#pragma once

#include <cstdint>
#include <map>
#include <vector>
#include "formats/fbx/scene.h"

namespace bakewell {

/// One slider of a blend shape. It passes through several shapes if it has in-betweens, and each is a morph target.
struct FbxMorphChannel {
  const FbxObject* object = nullptr;
  std::vector<const FbxObject*> shapes;
  std::vector<double> full_percents;    ///< The slider's value at each shape.
  std::vector<double> vertex_percents;  ///< Blender's mask of its one shape, if it has one.

  double rest_percent() const;
  std::vector<double> weights_at(double percent) const;
};

std::vector<FbxMorphChannel> read_morph_channels(const FbxScene& scene, const FbxObject& geometry);

/// Adds morph targets to a part whose vertices are a geometry's control points.
void add_morphs(const std::vector<FbxMorphChannel>& channels, double metres_a_unit, Part& points);

/// Adds a skin to the model, and its weights to a part whose vertices are a geometry's control points, if the geometry
/// has a skin that moves any. `nodes` gives the number of each bone.
void add_skin(const FbxScene& scene, const FbxObject& geometry, const std::map<const FbxObject*, int>& nodes,
              Model& model, Part& points);

}  // namespace bakewell
