#pragma once

#include <map>
#include "core/text.h"
#include "formats/classic_material.h"
#include "formats/fbx/scene.h"

namespace bakewell {

/// Adds an FBX file's materials to a model as they are needed.
class FbxMaterials {
 public:
  FbxMaterials(const FbxScene& scene, Model& model) : scene_(scene), model_(model) {}

  /// `material` may be null. A map names its UV set, so the mesh that wears it says what they are called.
  int number_of(const FbxObject* material, const Names& uv_set_names);

 private:
  ClassicMaterial read(const FbxObject& source, const Names& uv_set_names);
  void read_map(const FbxObject& source, const FbxLink& link, const Names& uv_set_names, ClassicMaterial& material);
  int image_of(const FbxObject& texture);

  const FbxScene& scene_;
  Model& model_;
  /// By the UV set that each of its maps has.
  std::map<std::pair<const FbxObject*, std::vector<int>>, int> numbers_;
};

}  // namespace bakewell
