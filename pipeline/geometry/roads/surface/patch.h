#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/planar/polygons.h"
#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// A road or junction that may own part of a patch.
struct PatchOwner {
  AssetId asset;
  Structure structure = Structure::none;
  std::optional<Vec2> junction_at;
};

/// The stretch of a segment that a junction takes.
struct PatchClaim {
  double from_m = 0;
  double to_m = 0;
  int owner = 0;
};

struct PatchSegment {
  Segment segment;
  int owner = 0;
  std::vector<PatchClaim> claims;
};

/// Where a road passes below. Whatever lies in it is the deck of one of the segments.
struct PatchOverhang {
  Ring area;
  int segment = 0;
};

struct PatchPlan {
  std::vector<PatchSegment> segments;  ///< The most important road first.
  std::vector<PatchOwner> owners;
  std::vector<PatchOverhang> overhangs;
  EdgeSizes sizes;
};

/// A length of a street's edge with no footway behind it.
struct FootwayGap {
  double length_m = 0;
  Vec2 at;
};

/// Its pieces are flat, so that no change of heights need pave it again. `drape` lifts each.
struct PatchSurface {
  std::vector<Piece> pieces;             ///< One for each owner, which may be empty.
  std::vector<FootwayGap> footway_gaps;  ///< Likewise.
};

/// Paves the one surface of roads whose cross-sections overlap, and shares it out. Throws GeometryError if it cannot.
PatchSurface pave_patch(const PatchPlan& plan);

}  // namespace bakewell
