#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/plan/intersections.h"
#include "geometry/roads/plan/refusal.h"

namespace bakewell {

// What is kept of each road, stage by stage. A record gives other roads by name, and counts stations from the start of
// their road, so no edit elsewhere can change it.

struct StationName {
  std::string road;
  int index = 0;

  friend auto operator<=>(const StationName&, const StationName&) = default;
};

/// Pairs of one road's stations with other stations, which may be its own too.
struct StationPairs {
  /// One own station, with each of a run of others.
  struct Run {
    int own = 0;
    int road = 0;  ///< Which of `roads`.
    int first = 0;
    int last = 0;
  };

  Names roads;
  std::vector<Run> runs;  ///< In the order of the own stations, and then of the others' roads by name.

  /// They must be added in that order.
  void add(int own, const std::string& road, int other);
};

/// The stations that a road's own overlap in plan.
struct Overlaps {
  StationPairs contacts;  ///< They share a surface.
  StationPairs below;     ///< The road passes over them.
  StationPairs above;
};

/// The stations that a junction takes from one road, and the intersections that lie among them.
struct JunctionClaim {
  int first = 0;
  int last = 0;
  std::vector<NamedIntersection> intersections;
};

/// What a road can tell before its junctions are known.
struct Neighbourhood {
  Overlaps candidates;  ///< They would overlap if junctions widened both.
  std::vector<JunctionClaim> claims;
};

/// What a junction takes from one road.
struct JunctionArm {
  std::string road;
  int first = 0;
  int last = 0;
  bool is_major = false;     ///< It is the major road, or carries that on.
  std::string continuation;  ///< The road of its own rank that carries it on, nearly in line. Empty if none does.
};

struct Junction {
  enum class Kind {
    priority,  ///< Minor roads give way.
    merge,
    diverge,
    split,  ///< A two-way road parts round an island.
    signals,
    level_crossing,
    points,  ///< Only railways meet.
  };

  std::string name;
  Vec2 position;
  std::vector<JunctionArm> arms;
  Names roads;  ///< The major road first.
  Kind kind = Kind::priority;

  /// Whether traffic and lines run through it.
  bool flows() const { return kind == Kind::merge || kind == Kind::diverge || kind == Kind::points; }
};

/// What the roads round it ask of one station.
struct StationRole {
  double reach_m = 0;  ///< As in `Station`, like the next two.
  double blend_weight = 1;
  double camber = 0;
  double bank = 0;           ///< The crossfall that its bend asks for.
  double tilt_blend = 0;     ///< From 0 to 1: how far it takes its tilt from a more important road.
  bool on_platform = false;  ///< In or beside a junction, where it may tilt with the hill.
  bool major = false;
  bool gives_way = false;  ///< It is on a minor arm, where traffic is slow.
  bool in_patch = false;
  bool in_cluster = false;  ///< Its height is tied to another road's, so it is solved with the junction clusters.
};

/// A crossing that is not built where it was asked for.
struct StrayCrossing {
  enum class Cause { off_road, no_room, moved };

  CrossingSpec wanted;
  Cause cause = Cause::off_road;
  double distance_m = 0;  ///< From its road, or else to where it is built.
};

/// How one road lies among the others in plan.
struct RoadLayout {
  std::vector<StationRole> roles;
  Overlaps overlaps;
  std::vector<Crossing> crossings;  ///< In order.
  std::vector<StrayCrossing> stray_crossings;
};

}  // namespace bakewell
