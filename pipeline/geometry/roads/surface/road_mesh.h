#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/roads/markings/markings.h"
#include "geometry/roads/surface/defects.h"
#include "geometry/roads/surface/piece.h"
#include "geometry/terrain/ground.h"

namespace bakewell {

struct RoadVertex {
  Vec3 at;
  Vec3 normal;
  Vec2 uv;
  friend auto operator<=>(const RoadVertex&, const RoadVertex&) = default;
};

inline constexpr const char* paved_verge_material = "verge_paved";

std::string material_of_face(const PieceFace& face, Structure structure);

/// Triangles by material, three vertices each, wound so that in glTF's axes they face outwards.
using RoadMesh = std::map<std::string, std::vector<RoadVertex>>;

/// Stands kerbs on the pieces, hangs skirts from them down to the carved ground, and lays the paint.
/// No skirt hangs into any of `tunnels`.
RoadMesh finish_road_mesh(const std::vector<Piece>& pieces, const Marks& marks, double paint_lift_m,
                          const RoadLimits& limits, Ground& carved, const std::vector<Piece>& tunnels = {});

/// The gaps between the ground and the skirts that `finish_road_mesh` hangs.
Defects measure_daylight(const std::vector<Piece>& pieces, const RoadLimits& limits, Ground& carved,
                         const std::vector<Piece>& tunnels);

/// The least height of a carriageway, kerb or footway over the carved ground.
struct Clearance {
  double least_m = infinity;
  Vec2 at;
  bool bridge = false;
};

Clearance measure_clearance(const std::vector<Piece>& pieces, const RoadLimits& limits, Ground& carved);

}  // namespace bakewell
