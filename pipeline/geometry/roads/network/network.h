#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/groups.h"
#include "geometry/roads/network/station.h"
#include "geometry/roads/plan/intersections.h"
#include "geometry/roads/plan/refusal.h"

namespace bakewell {

/// A run of one road's stations, both ends included. Stations are numbered through the whole network.
struct Span {
  int road = 0;
  int first = 0;
  int last = 0;
  friend auto operator<=>(const Span&, const Span&) = default;
};

struct Junction {
  enum class Kind {
    priority,  ///< Minor roads give way.
    merge,
    diverge,
    split,  ///< A two-way road parts round an island.
  };

  std::string name;
  Vec2 position;
  std::vector<Span> spans;  ///< What it takes from each road.
  std::vector<int> roads;   ///< The major road first.
  Kind kind = Kind::priority;

  /// Whether traffic and lines run through it.
  bool flows() const { return kind == Kind::merge || kind == Kind::diverge; }
};

/// Two stations, one of which passes over the other.
struct GradeSeparation {
  int upper = 0;
  int lower = 0;
  bool over_carriageway = false;
};

/// What the network as a whole asks of one station.
struct StationRole {
  int road = 0;
  int frame = 0;
  int patch = -1;
  int junction = -1;
  double bank = 0;           ///< The crossfall that its bend asks for.
  bool on_platform = false;  ///< In or beside a junction, where it may tilt with the hill.
  bool major = false;
  bool loose_end = false;
  bool gives_way = false;  ///< It is on a minor arm, where traffic is slow.
  double tilt_blend = 0;   ///< From 0 to 1: how far it takes its tilt from a more important road.
  int runs_on_at = -1;     ///< Of an end: the end of the road that carries it on.
};

/// How a set of roads lie together in plan.
///
/// Where cross-sections overlap, at a junction or for any other reason, the roads form a *patch*, which is one surface
/// and is triangulated as a whole. Elsewhere a road is a plain ribbon. Junctions only say who owns which part of a
/// patch.
struct Network {
  std::vector<Road> roads;
  std::vector<Intersection> intersections;
  std::vector<int> first_station;  ///< Of each road, and then the count of all.
  std::vector<Station> stations;
  std::vector<StationRole> roles;
  std::vector<std::vector<int>> contacts;    ///< For each station, those that it shares a surface with.
  std::vector<GradeSeparation> separations;  ///< In the order of their upper stations.
  std::vector<Junction> junctions;
  std::vector<std::vector<Span>> patches;
  Refusals refusals;  ///< Roads that cannot lie where they do. The rest is void if there are any.

  Span whole(int road) const { return {road, first_station[road], first_station[road + 1] - 1}; }
  const Road& road_of(int station) const { return roads[roles[station].road]; }
  int station_at(Touch touch) const;
  std::span<const GradeSeparation> separations_under(int first, int last) const;
  std::span<const GradeSeparation> separations_under(int station) const { return separations_under(station, station); }
  double gap_m(int a, int b) const { return distance(stations[a].frame.at, stations[b].frame.at); }
};

/// `roads` are sorted by name, and have had their ends snapped and been joined.
Network lay_out_network(std::vector<Road> roads, std::vector<Intersection> intersections, const RoadLimits& limits,
                        const ForEach& for_each = in_turn);

/// Each station within `limit_m` of the seeds, along roads and across `links`, in order and with its distance.
std::vector<std::pair<int, double>> stations_within(const Network& network, const std::vector<int>& seeds,
                                                    double limit_m, const std::vector<std::vector<int>>& links);
/// The same, to look up.
std::map<int, double> distances_from(const Network& network, const std::vector<int>& seeds, double limit_m,
                                     const std::vector<std::vector<int>>& links);

}  // namespace bakewell
