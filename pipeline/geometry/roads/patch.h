#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/roads/piece.h"
#include "geometry/roads/polygons.h"

namespace bakewell {

/// A road or junction that may own part of a patch.
struct PatchOwner {
  AssetId asset;
  Structure structure = Structure::none;
  std::optional<Vec2> junction_at;
};

/// The stretch of a strand that a junction takes.
struct PatchClaim {
  double from_m = 0;
  double to_m = 0;
  int owner = 0;
};

struct PatchStrand {
  Strand strand;
  int owner = 0;
  std::vector<PatchClaim> claims;
};

/// Where a road passes below. Whatever lies in it is the deck of one of the strands.
struct PatchOverhang {
  Ring area;
  int strand = 0;
};

struct PatchPlan {
  std::vector<PatchStrand> strands;  ///< The most important road first.
  std::vector<PatchOwner> owners;
  std::vector<PatchOverhang> overhangs;
  double kerb_width_m = 0;
};

/// A length of a street's edge with no footway behind it.
struct FootwayGap {
  double length_m = 0;
  Vec2 at;
};

struct PatchSurface {
  std::vector<Piece> pieces;                  ///< One for each owner, which may be empty.
  std::vector<FootwayGap> footway_gaps;       ///< Likewise.
  std::vector<std::vector<double>> centre_z;  ///< For each strand, at each rib.
};

/// Builds the one surface of roads whose profiles overlap, and shares it out. Throws GeometryError if it cannot.
PatchSurface build_patch(const PatchPlan& plan);

}  // namespace bakewell
