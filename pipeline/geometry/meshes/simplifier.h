#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "geometry/meshes/instances.h"

namespace bakewell {

/// Simplifies all of a model's level 0 as one mesh, so that triangles go where they matter least, and so that the
/// joins between parts and materials are seams, which stay closed. Each level is made from the last.
class Simplifier {
 public:
  /// `instances` must outlive it.
  Simplifier(const Model& model, const Instances& instances);

  /// Gets as near as it can without tearing a seam, and never to nothing. Each instance counts.
  void reduce_to(size_t triangles);

  /// The parts as they now are, optimised, but for any that have vanished.
  std::vector<Part> parts() const;

  /// Of the vertices that remain, the share that lie on a seam of UVs, materials or parts.
  double seam_share() const;

  /// Whether the linked meshoptimizer can weigh normals, UVs, skins and morphs.
  static bool weighs_attributes();
  static std::string library_version();

 private:
  void add_attributes(const Model& model, const Part& part, double extent_m);
  void protect_seams();
  std::vector<uint32_t> simplified(size_t triangles, float most_error) const;
  std::vector<uint32_t> gentlest(size_t triangles, std::vector<uint32_t> utmost) const;

  void reduce_distinct_to(size_t triangles);
  size_t drawn_triangles() const;

  const Instances& instances_;
  const std::vector<Part>& parts_;
  std::vector<uint32_t> first_vertex_;  ///< Of each part.
  std::vector<uint32_t> part_of_;
  Floats positions_;
  Floats attributes_;
  Floats attribute_weights_;
  std::vector<uint32_t> same_place_;  ///< For each vertex, the first at its position.
  std::vector<uint8_t> on_seam_;
  std::vector<uint32_t> indices_;
  bool is_reduced_ = false;
  bool skinned_ = false;
  bool morphs_ = false;
  bool coloured_ = false;
};

}  // namespace bakewell
