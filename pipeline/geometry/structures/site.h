#pragma once

#include <optional>
#include <vector>

#include "core/box_index.h"
#include "geometry/structures/form.h"
#include "geometry/terrain/ground.h"

namespace bakewell {

/// A triangle of some road's top, without the height of its kerb.
struct SiteFace {
  std::array<Vec3, 3> corners;
  Vec2 slope;
  Paving paving = Paving::carriageway;
  Structure structure = Structure::none;

  /// Carried on beyond its edges.
  double z_at(Vec2 point) const { return corners[0].z + dot(slope, point - corners[0].xy()); }
  double lowest_z() const { return std::min({corners[0].z, corners[1].z, corners[2].z}); }
};

/// A place on an outline.
struct OutlinePoint {
  Vec3 at;
  Vec2 outward;  ///< Longer than 1 at a corner, so that a wall keeps its thickness there.
  bool is_raised = false;
};

using Outline = std::vector<OutlinePoint>;

/// The roads and the ground round one structure.
class Site {
 public:
  /// `pieces` are all that come near it, its own among them.
  Site(const std::vector<Piece>& pieces, Ground& source_ground, Ground& carved_ground);

  /// Those that touch a convex area, on any level. The area may be a single point.
  std::vector<const SiteFace*> faces_in(const Ring& area) const;
  /// The one there that is on about that level, or null.
  const SiteFace* face_at(Vec3 point) const;
  /// Of the carved ground under a quadrilateral. Nothing if there is none under some of it.
  std::optional<double> lowest_ground_z(const Ring& quad) const;

  /// The open sides of a piece, less any by which traffic leaves it.
  std::vector<OutlineEdge> sides_of(const Piece& piece) const;
  /// Joins up sides. Their ends are mitred to those that follow, whoever owns these. Each `outward` reaches the back
  /// of a wall of that width, or of a thinner one where another carriageway is too near.
  std::vector<Outline> outlines_of(std::vector<OutlineEdge> sides, double width_m) const;

  Ground& source;
  Ground& carved;

 private:
  std::vector<OutlineEdge> all_sides(const std::vector<Piece>& pieces) const;

  std::vector<SiteFace> faces_;
  BoxIndex index_{4};
  EdgeChains mouths_;
  EdgeChains sides_;
};

/// The runs of a structure's mouths, either loose or not.
std::vector<Outline> mouths_of(const std::vector<Piece>& pieces, bool that_are_loose);

/// Its sides lie that far from its centre.
Ring rectangle_about(Vec2 centre, Vec2 heading, double half_length_m, double half_width_m);

}  // namespace bakewell
