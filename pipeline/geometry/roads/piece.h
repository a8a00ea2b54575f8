#pragma once

#include <array>
#include <string>
#include <vector>

#include "geometry/roads/profile.h"
#include "geometry/roads/station.h"
#include "geometry/terrain/carve.h"

namespace bakewell {

struct PieceVertex {
  SurfacePoint point;
  Vec2 uv;
};

/// Each edge has the face on its right.
struct PieceFace {
  std::array<int, 3> corners{};
  Paving paving = Paving::carriageway;
  std::string surface;
};

/// An edge that something upright hangs from, with its face on the right.
struct PieceWall {
  enum class Kind { kerb_face, skirt, raised_skirt };
  int from = 0;
  int to = 0;
  Kind kind = Kind::skirt;
};

/// The top of part of one road or junction. Pieces fit edge to edge.
struct Piece {
  std::vector<PieceVertex> vertices;
  std::vector<PieceFace> faces;
  std::vector<PieceWall> walls;
  Structure structure = Structure::none;

  Box bounds() const;
  /// Adds the faces and edges that come into `within`.
  void add_to(RoadBed& bed, const Box& within) const;
};

/// A run of one road's ribs, with the planes of the stations that shape it.
struct Strand {
  RoadType type;
  CrossSection section;
  Ribs ribs;
  std::vector<Plane> planes;
  bool starts_road = false;
  bool ends_road = false;
  Structure structure = Structure::none;
};

/// Sweeps the profile through a strand that touches no other.
Piece sweep_ribbon(const Strand& strand, double kerb_width_m);

}  // namespace bakewell
