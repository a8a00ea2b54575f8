#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>
#include "geometry/levels/instances.h"
#include "geometry/levels/uv_projector.h"

namespace bakewell {

/// What is left of a simplifier's triangles.
struct Reduction {
  std::vector<uint32_t> indices;
  Floats positions;  ///< Empty unless vertices have moved.
  bool is_reduced = false;
  bool crosses_seams = false;  ///< So its UVs must be found again. Setting it has the next reduction do the same.
};

/// Simplifies all of a model's level 0 as one mesh, so that triangles go where they matter least, and so that the
/// joins between parts and materials stay closed. It keeps UV seams too, until that would cost the shape too much.
class Simplifier {
 public:
  explicit Simplifier(const Model& model);
  Simplifier(const Simplifier&) = delete;
  Simplifier& operator=(const Simplifier&) = delete;
  ~Simplifier() = default;

  Reduction whole() const { return {all_indices_}; }
  /// Gets as near as it can without tearing a join, and never to nothing. Each instance counts.
  Reduction reduced(Reduction from, size_t triangles) const;
  size_t drawn_triangles(const Reduction& reduction) const;

  /// Optimised, but for any that have vanished. `edit` may change each before it is copied to its instances.
  std::vector<Part> parts(const Reduction& reduction, const std::function<void(Part&)>& edit = {}) const;

  /// Of the corners that remain, the share that lie on a join of materials or parts.
  double join_share(const Reduction& reduction) const { return share_on(on_join_, reduction); }

  /// Whether the linked meshoptimizer can weigh normals, UVs, skins and morphs.
  static bool weighs_attributes();
  static std::string library_version();

 private:
  struct Attempt {
    Reduction result;
    float error = 0;  ///< As a share of the model's size.
  };

  void add_attributes(const Model& model, const Part& part, double extent_m);
  void find_seams();
  static double share_on(const std::vector<uint8_t>& marks, const Reduction& reduction);
  Attempt simplified(const Reduction& from, size_t triangles, float most_error, bool crosses_seams) const;
  Reduction gentlest(const Reduction& from, size_t triangles, Reduction utmost) const;
  Reduction best_reduction(const Reduction& from, size_t triangles) const;
  Reduction reduced_distinct(Reduction from, size_t triangles) const;
  Part part_of(const Reduction& reduction, size_t number, std::vector<uint32_t> indices) const;

  Instances instances_;
  const std::vector<Part>& parts_ = instances_.parts();
  std::vector<glm::dmat4> worlds_;
  std::vector<uint32_t> first_vertex_;  ///< Of each part.
  std::vector<uint32_t> part_of_;
  Floats positions_;
  Floats attributes_;
  Floats attribute_weights_;
  std::vector<uint32_t> same_place_;  ///< For each vertex, the first at its position.
  std::vector<uint8_t> on_join_;
  std::vector<uint8_t> on_seam_;  ///< Joins too.
  std::vector<uint32_t> all_indices_;
  mutable std::map<size_t, UvProjector> projectors_;  ///< By part, once they are needed.
  bool skinned_ = false;
  bool morphs_ = false;
  bool coloured_ = false;
};

}  // namespace bakewell
