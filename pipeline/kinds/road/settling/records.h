#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/kept_values.h"
#include "engine/rounds.h"
#include "geometry/roads/network/records.h"
#include "geometry/roads/network/station.h"
#include "geometry/roads/plan/coverage.h"
#include "geometry/roads/profile/ground_survey.h"
#include "geometry/roads/surface/segments.h"
#include "world/world.h"

namespace bakewell {

// What the units that settle the roads hand to each other, in the order in which they make it. Each index is by the
// name of a road, unless it says otherwise. stages.cpp says which unit follows which.

inline constexpr RoundIndex<RoadSpec> specs_index{{"road specs"}};

/// By the cell of a `Coverage`: each road that comes into it.
using CoverageIndex = RoundIndex<std::pair<std::string, SquareMask>>;

/// The roads after one stage of planning, and where they lie.
struct PlanIndexes {
  RoundIndex<Kept<Road>> roads;
  CoverageIndex coverage;
};

inline constexpr PlanIndexes drawn_roads{{{"drawn roads"}}, {{"drawn coverage"}}};
inline constexpr PlanIndexes snapped_roads{{{"snapped roads"}}, {{"snapped coverage"}}};
inline constexpr PlanIndexes joined_roads{{{"joined roads"}}, {{"joined coverage"}}};
inline constexpr RoundIndex<Kept<std::vector<NamedIntersection>>> intersections_index{{"intersections"}};
/// Each lies within its joined road's coverage.
inline constexpr RoundIndex<Kept<Road>> fitted_roads_index{{"fitted roads"}};

inline constexpr RoundIndex<Kept<std::vector<StationGround>>> ground_index{{"ground"}};
/// The blocks of terrain that the ground was read from, for the road's receipt.
inline constexpr RoundIndex<Kept<std::vector<Read>>> ground_reads_index{{"ground reads"}};

inline constexpr RoundIndex<Kept<Neighbourhood>> neighbourhoods_index{{"neighbourhoods"}};
/// A junction is under each of its roads.
inline constexpr RoundIndex<Kept<Junction>> junctions_index{{"junctions"}};
inline constexpr RoundIndex<Kept<RoadLayout>> layouts_index{{"layouts"}};

// A key has an entry in these only so that it has a unit.
inline constexpr RoundIndex<bool> to_lay_out_index{{"to lay out"}};
inline constexpr RoundIndex<bool> to_untangle_index{{"to untangle"}};
inline constexpr RoundIndex<bool> to_judge_headroom_index{{"to judge headroom"}};
inline constexpr RoundIndex<bool> to_paint_index{{"to paint"}};

/// The key of a unit whose kind runs in several batches: a letter for the batch, and a cell.
std::string layered_key(int layer, Cell cell);
int layer_of_key(const std::string& key);

/// Some stations of one road in one part.
struct PartStations {
  std::string road;
  std::vector<int> indexes;
};

/// By road, and by station from its start.
using NamedElevations = std::map<std::string, std::map<int, Elevation>>;

// By the layered key of a part.
/// Those from which the ground falls faster than their road may.
inline constexpr RoundIndex<PartStations> tops_index{{"tops"}};
inline constexpr RoundIndex<PartStations> part_stations_index{{"part stations"}};
inline constexpr RoundIndex<Kept<NamedElevations>> part_elevations_index{{"part elevations"}};

/// For each station, before any refit.
inline constexpr RoundIndex<Kept<std::vector<Elevation>>> profiles_index{{"profiles"}};

struct NamedTrouble {
  StationName station;
  bool breaks_a_limit = false;
  int since_layer = -1;  ///< A refit of a later layer that moves the station has dealt with it.
};

/// By the layered key of the refit that is to mend it.
inline constexpr RoundIndex<NamedTrouble> troubles_index{{"troubles"}};

struct Refitted {
  int layer = 0;
  Kept<std::map<int, Elevation>> elevations;  ///< By station from the start of the road.
};

inline constexpr RoundIndex<Refitted> refits_index{{"refits"}};

/// What one road or junction has of one patch.
struct PatchShare {
  std::optional<StoredPiece> flat;
  FootwayGap footway_gap;
  std::vector<ShapingStations> shaping;
  std::vector<std::pair<int, int>> own_frames;  ///< Of a road: the first and the last of each of its segments.
};

// By the id of a road or a junction.
inline constexpr RoundIndex<Kept<PatchShare>> patch_shares_index{{"patch shares"}};
/// Empty for a road.
inline constexpr RoundIndex<std::optional<Kept<Junction>>> to_surface_index{{"to surface"}};

}  // namespace bakewell
