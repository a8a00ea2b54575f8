#pragma once

#include <array>
#include <vector>

#include "geometry/planar/polygons.h"
#include "geometry/roads/surface/piece.h"

// What carries a bridge, holds up a tunnel or makes a track, in a form from which any level can be meshed.

namespace bakewell {

enum class Member : uint8_t { pier, abutment, parapet, lining, portal, portal_ground, rail, sleeper };

/// Each is also the name of a material.
inline constexpr std::array member_names{"pier",   "abutment",      "parapet", "lining",
                                         "portal", "portal_ground", "rail",    "sleeper"};

inline const char* member_name(Member member) { return member_names[static_cast<size_t>(member)]; }

/// An upright rectangle across a wall.
struct WallSection {
  Vec2 left;
  Vec2 right;
  double low_z = 0;
  double high_z = 0;
};

/// A solid that is swept through two or more sections. A pier is a short one.
struct Wall {
  Member member = Member::pier;
  std::vector<WallSection> sections;
};

/// Its corners go round it.
using GroundQuad = std::array<Vec3, 4>;

struct StructureForm {
  std::vector<Wall> walls;
  std::vector<Piece> ceilings;     ///< The underside of a tunnel's roof.
  double roof_m = 0;               ///< Its thickness.
  std::vector<GroundQuad> ground;  ///< What stands in for the terrain round a portal.

  bool empty() const { return walls.empty() && ceilings.empty(); }
};

/// Where a structure stands on the ground, and nothing else can.
struct Footing {
  Ring outline;
  double top_z = 0;
};

/// A length of bridge between supports.
struct BridgeSpan {
  double length_m = 0;
  double limit_m = 0;
  Vec2 at;
};

/// What the rest of the world needs to know of a structure.
struct StructureFacts {
  std::vector<Footing> footings;
  std::vector<Box> holes;  ///< The cells of terrain that pass through a tunnel.
  BridgeSpan longest_span;
};

struct BuiltStructure {
  StructureForm form;
  StructureFacts facts;
  Piece cover;  ///< The top of a tunnel, and of the ground behind its portals.
};

}  // namespace bakewell
