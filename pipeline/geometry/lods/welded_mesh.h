#pragma once

#include <cstdint>
#include <utility>
#include <vector>
#include "core/groups.h"
#include "geometry/lods/instances.h"
#include "geometry/lods/paint.h"

namespace bakewell {

/// A corner of a triangle. It takes its attributes from up to three vertices of the source, which are numbered through
/// all parts. Vertices that are alike in one respect go by the number of the first, so equal numbers are equal values.
struct Wedge {
  uint32_t anchor = 0;   ///< Gives its position, bone weights and morphs. Corners with one anchor never part.
  uint32_t shading = 0;  ///< Gives its normal and tangent.
  uint32_t paint = 0;    ///< Gives its part, UVs, colours and all else.

  friend bool operator==(const Wedge&, const Wedge&) = default;
};

/// How a vertex moves, in figures that change across a surface wherever its bone weights or its morphs do.
struct VertexMotion {
  glm::vec3 bones;
  glm::vec3 morphs;
};

/// All of a model's LOD 0 as one mesh, whose vertices at one place are one point. Its longest side is 1 long.
class WeldedMesh {
 public:
  WeldedMesh(const Model& model, const Materials& materials, const ForEach& for_each = in_turn);

  uint32_t point_of(const Wedge& wedge) const { return vertex_points[wedge.anchor]; }
  const Part& part_of(const Wedge& wedge) const { return instances.parts()[vertex_parts[wedge.paint]]; }
  /// How many times that wedge's part is drawn.
  size_t copies_of(const Wedge& wedge) const { return instances.copy_count(vertex_parts[wedge.paint]); }
  /// A wedge's vertex, as its part and its number there.
  std::pair<const Part&, size_t> source_of(uint32_t vertex) const {
    return {instances.parts()[vertex_parts[vertex]], vertex - first_vertices[vertex_parts[vertex]]};
  }

  Instances instances;
  std::vector<glm::dmat4> worlds;
  Bounds bounds;  ///< In metres. Points are measured from its centre.
  float unit_m = 1;

  std::vector<glm::vec3> points;
  std::vector<Wedge> corners;            ///< Three for each triangle.
  std::vector<uint32_t> first_vertices;  ///< Of each part.

  // For each vertex.
  std::vector<uint32_t> vertex_parts;
  std::vector<uint32_t> vertex_points;
  std::vector<glm::vec3> normals;
  std::vector<VertexPaint> paints;
  std::vector<Contrast> contrasts;    ///< Gathered on the vertices that wedges name.
  std::vector<VertexMotion> motions;  ///< Empty if there is no skin and no morph.

 private:
  void weld_points(const Shape& shape);
  void add_attributes(const Model& model, const Shape& shape, const Materials& materials);
  void add_motions(const Model& model, const Part& part);
  /// For each vertex, its wedge.
  std::vector<Wedge> find_wedges(const ForEach& for_each) const;
  void add_corners(const std::vector<Wedge>& wedges);
};

}  // namespace bakewell
