#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/text.h"
#include "geometry/roads/network/near_misses.h"
#include "geometry/roads/network/records.h"
#include "geometry/roads/network/wrong_ways.h"
#include "geometry/roads/plan/locks.h"
#include "geometry/roads/plan/road.h"
#include "geometry/roads/profile/headroom.h"
#include "geometry/roads/profile/ride.h"
#include "geometry/roads/surface/defects.h"
#include "geometry/roads/surface/patch.h"
#include "geometry/roads/surface/road_mesh.h"
#include "geometry/roads/surface/warps.h"

namespace bakewell {

/// The only facts of a road that is left out.
struct RoadRefusal {
  enum class Kind { degenerate, no_ground, gradient, overlap, junction };
  Kind kind = Kind::degenerate;
  Vec2 at;
  std::string cause;  ///< Completes "It is left out because ...".
  std::string remedy;
};

/// Of a road that is built only as far as a hole in the ground.
struct RoadCut {
  Vec2 at;
  double lost_m = 0;
  double kept_m = 0;
};

/// Of a road that is settled.
struct RoadFacts {
  /// Where it passes over another.
  struct Overpass {
    AssetId lower_road;
    Vec2 at;
    double clear_m = 0;  ///< From the lower carriageway to the underside of the deck.
  };

  RoadDesign design;
  RoadPlan plan;
  std::vector<double> centre_z;  ///< At each frame.
  std::vector<Overpass> overpasses;
  double wanted_headroom_m = 0;
  std::optional<TunnelRoof> roof;
  VerticalAcceleration acceleration;
  SpeedUnit speed_unit = SpeedUnit::mph;  ///< The project's.

  /// Its own, in that unit.
  double speed() const { return design.type.speed_kph / (speed_unit == SpeedUnit::mph ? kph_per_mph : 1); }
  const char* speed_unit_text() const { return speed_unit == SpeedUnit::mph ? "mph" : "km/h"; }
  const char* speed_key() const { return speed_unit == SpeedUnit::mph ? "speed_mph" : "speed_kph"; }
};

/// Of a sign or signals that someone typed, and that no junction is near; or of any signals at a level crossing.
struct StraySign {
  Sign sign;
  bool is_at_level_crossing = false;
};

/// Of the finished surface of a road or a junction.
struct PavingFacts {
  Clearance clearance;
  FootwayGap footway_gap;  ///< The longest.
  Warp warp;
  Defects defects;
};

struct LockFacts {
  Vec2 start;
  bool is_declared = false;
  bool is_built = false;
  std::optional<LockBreach> breach;
  std::optional<LockBreach> overruled_pin;
};

/// Of a road that an edit has moved away from one that its map joins it to.
struct LostJunction {
  AssetId other_road;
  Vec2 at;
};

/// Of a line of a network that is sound, but is nothing that Bakewell builds.
struct UnbuiltLine {
  Vec2 at;
  std::string cause;
};

/// Of a network's file. Each is a count of features, by a tag.
struct TagCounts {
  std::map<std::string, int> unknown;
  std::map<std::string, int> no_roads;
  std::map<std::string, int> namesakes;  ///< The map's own, with the names of a road's keys.
  std::map<std::string, int> unread;
};

/// Of an entry under a network's `edits` that cannot be applied.
struct IdleEdit {
  std::string target;
  Location where;
  size_t match_count = 0;  ///< Over 1 for one that gives `points` to a whole street.
  std::string suggestion;
  bool is_of_left_out_line = false;
};

/// Of a refused road, without which the network falls apart.
struct NetworkSplit {
  Vec2 at;
  size_t road_count = 0;  ///< Of those that are cut off from the largest part.
  double length_m = 0;
  Names streets;
};

/// "3 waterway and 1 area=yes", the most common first.
inline std::string listed_counts(const std::map<std::string, int>& counts, size_t most = 12) {
  std::multimap<int, std::string, std::greater<>> by_count;
  for (const auto& [tag, count] : counts) by_count.emplace(count, tag);
  Names items;
  for (const auto& [count, tag] : by_count) items.push_back(std::to_string(count) + " " + tag);
  return listed(items, most);
}

inline std::string left_out_because(const std::string& cause) { return "It is left out because " + cause + "."; }

}  // namespace bakewell
