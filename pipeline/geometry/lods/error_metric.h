#pragma once

#include <optional>
#include <vector>
#include "geometry/lods/appearance.h"
#include "geometry/lods/variants.h"
#include "geometry/meshes/bvh.h"

namespace bakewell {

/// How a LOD looks beside LOD 0, in the worst of its postures and variants.
struct Look {
  struct AtRest {
    double silhouette = 1;
    double paint = 0;
    std::vector<Sphere> lost_details;
    std::vector<Sphere> cuts;
  };

  AtRest at_rest;
  double bent_silhouette = 1;  ///< 1 for a model that does not bend.
  double paint = 0;
  double shading = 0;
  double patch_m = 0;
};

/// Compares LODs with one LOD 0, in each of the model's `test_postures`, and for each layer of its `Variants`.
class ErrorMetric {
 public:
  /// `model` and `materials` must outlive it. The `still` bones are not bent, as some LOD does not animate them.
  ErrorMetric(const Model& model, const Materials& materials, const Names& still, ForEach for_each = in_turn);

  bool has_cards() const { return has_cards_; }
  const Names& still_bones() const { return still_; }

  Look look_of(const std::vector<Part>& parts, int level) const;
  /// The distance within which 99% of a sample of each surface lies from the other, in the worst posture. It is the
  /// Hausdorff distance, less its outliers.
  double error_m(const std::vector<Part>& parts, int level) const;

 private:
  struct Reference {
    Posture posture;
    bool is_at_rest = false;
    size_t layer = 0;
    std::optional<Appearance> appearance;
    std::optional<Bvh> bvh;
    std::vector<glm::vec3> samples;
  };

  Shape shape_for(const Reference& reference, const std::vector<Part>& parts, int level) const;

  const Model& model_;
  Variants variants_;
  Names still_;
  ForEach for_each_;
  bool has_cards_;
  std::vector<Reference> references_;
};

}  // namespace bakewell
