#pragma once

#include <array>
#include <string>
#include <vector>

#include "geometry/roads/network/station.h"
#include "geometry/roads/surface/edge_chains.h"
#include "geometry/roads/surface/section_lines.h"
#include "geometry/terrain/carve.h"

namespace bakewell {

struct PieceVertex {
  SurfacePoint point;
  Vec2 uv;
  double kerb_drop_m = 0;
  double slope_lift_m = 0;

  /// How far a face of that paving lies above it.
  double lift_m(Paving paving, double kerb_height_m) const {
    if (paving == Paving::slope) return slope_lift_m;
    return is_raised(paving) ? kerb_height_m - kerb_drop_m : 0;
  }
};

/// Each edge has the face on its right.
struct PieceFace {
  std::array<int, 3> corners{};
  Paving paving = Paving::carriageway;
  std::string surface;
};

/// An edge that something upright hangs from, with its face on the right.
struct PieceWall {
  enum class Kind { kerb_face, skirt };
  int from = 0;
  int to = 0;
  Kind kind = Kind::skirt;
  Paving top = Paving::kerb;  ///< Of that face.
};

/// An edge by which traffic leaves a bridge or a tunnel, or at which any road ends. Its face is on the right.
struct PieceMouth {
  int from = 0;
  int to = 0;
  bool is_loose = false;  ///< No road goes on from it.
};

/// The top of part of one road or junction. Pieces fit edge to edge.
struct Piece {
  std::vector<PieceVertex> vertices;
  std::vector<PieceFace> faces;
  std::vector<PieceWall> walls;
  Structure structure = Structure::none;
  std::vector<PieceMouth> mouths;
  std::vector<PieceWall> brows;  ///< The tops of its slopes, from which nothing hangs.
  double cut_or_fill_m = 0;      ///< The most that its roads are allowed, which sets how far it carves.

  Box bounds() const;
  std::vector<OutlineEdge> mouth_edges(bool that_are_loose) const;
  /// The edges of all but its slopes. The formation ends there.
  std::vector<PieceWall> outline() const;
  /// Adds the faces and edges that come into `within`.
  void add_to(RoadBed& bed, const Box& within) const;
};

/// A run of one road's frames, in plan.
struct Segment {
  RoadType type;
  CrossSection section;
  RoadFrames frames;

  bool starts_road = false;
  bool ends_road = false;
  Structure structure = Structure::none;
  std::array<bool, 2> loose_ends{};  ///< Whether its first frame, and its last, end its road and meet no other.
};

}  // namespace bakewell
