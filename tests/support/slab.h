#pragma once

#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// A carriageway of two faces, which rises from one height to another towards the east.
inline Piece slab(const Box& area, double west_z, double east_z, bool has_skirts = false) {
  Piece piece{.faces = {{{0, 1, 2}}, {{0, 2, 3}}}};
  for (const Vec3& corner : {at_height(area.low, west_z), Vec3{area.high.x, area.low.y, east_z},
                             at_height(area.high, east_z), Vec3{area.low.x, area.high.y, west_z}})
    piece.vertices.push_back({{corner}});
  for (int corner = 0; corner < 4 && has_skirts; ++corner)
    piece.walls.push_back({corner, (corner + 1) % 4, PieceWall::Kind::skirt, Paving::carriageway});
  return piece;
}

}  // namespace bakewell
