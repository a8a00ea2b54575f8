#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/groups.h"
#include "geometry/roads/network/records.h"
#include "geometry/roads/network/station.h"

namespace bakewell {

/// A run of one road's stations, both ends included, by their numbers in a `Network`.
struct Span {
  int road = 0;
  int first = 0;
  int last = 0;

  bool holds(int station) const { return first <= station && station <= last; }
  friend auto operator<=>(const Span&, const Span&) = default;
};

using Stations = std::vector<int>;

/// Gives that of a station, by its number in a `Network`.
using Elevations = std::function<Elevation(int station)>;

/// Where a `Network` finds the records of a road. Each stage asks only for those of the stages before it.
/// What is given must last as long as the source.
class RoadSource {
 public:
  RoadSource() = default;
  RoadSource(const RoadSource&) = delete;
  RoadSource& operator=(const RoadSource&) = delete;
  virtual ~RoadSource() = default;

  /// Snapped and joined.
  virtual const Road& road(const std::string& name) = 0;
  virtual const std::vector<NamedIntersection>& intersections(const std::string& road) = 0;
  virtual const Neighbourhood& neighbourhood(const std::string& road) = 0;
  /// None if there is no such road.
  virtual std::vector<const Junction*> junctions(const std::string& road) = 0;
  virtual const RoadLayout& layout(const std::string& road) = 0;
};

/// A view of all the roads, which fetches a road's records only when something asks for them. So whatever works through
/// it reads just the roads that it needs, and that is what keeps an edit local.
///
/// Roads and stations are numbered as they are fetched. The numbers mean nothing outside this view, and no result may
/// depend on their order: `sort_by_name` gives one that every view shares. A view is for one thread.
///
/// Where cross-sections overlap, at a junction or for any other reason, the roads form a *patch*, which is one surface
/// and is triangulated as a whole. Elsewhere a road is a plain ribbon. Junctions only say who owns which part of a
/// patch.
class Network {
 public:
  /// An arm of a junction.
  struct Arm {
    Span span;
    const Junction* junction = nullptr;
    const JunctionArm* record = nullptr;
  };

  explicit Network(RoadSource& source) : source_(source) {}

  RoadSource& source() const { return source_; }

  // Of the joined roads.

  int number_of(const std::string& name) const;
  const Road& road(int number) const { return *roads_[number].road; }
  Span whole(int road) const { return roads_[road].span; }
  int road_at(int station) const { return road_at_[station]; }
  const Road& road_of(int station) const { return road(road_at(station)); }
  /// From the start of its road.
  int index_of(int station) const { return station - whole(road_at(station)).first; }
  /// Which of its road's frames it is.
  int frame_number(int station) const { return road_of(station).plan.station_frames[index_of(station)]; }
  const Frame& frame(int station) const { return road_of(station).plan.frames[frame_number(station)]; }
  double gap_m(int a, int b) const { return distance(frame(a).at, frame(b).at); }
  /// The nearest.
  int station_at(Touch touch) const;
  int station_at(const NamedIntersection::Side& side) const { return station_at(touch_of(side)); }
  Touch touch_of(const NamedIntersection::Side& side) const { return {number_of(side.road), side.chainage_m}; }
  StationName name_of(int station) const { return {road_of(station).name, index_of(station)}; }
  int station_named(const StationName& name) const { return whole(number_of(name.road)).first + name.index; }
  Span span_of(const std::string& road, int first_index, int last_index) const;
  void sort_by_name(Stations& stations) const;

  const std::vector<NamedIntersection>& intersections(int road) const {
    return *with_intersections(road).intersections;
  }
  /// Calls `visit` with each intersection that lies at a station, and its other side.
  template <class Visit>
  void for_each_intersection(int station, const Visit& visit) const {
    const std::vector<Link>& links = with_intersections(road_at(station)).links;
    auto link =
        std::partition_point(links.begin(), links.end(), [&](const Link& item) { return item.station < station; });
    for (; link != links.end() && link->station == station; ++link) visit(*link->intersection, *link->other);
  }
  /// Whether it ends its road, and meets no other.
  bool is_loose_end(int station) const;
  /// Of an end: the end of the road that carries it on.
  std::optional<int> runs_on_at(int station) const;

  /// Calls `visit` with each station that is paired with that one. The pairs are of its road.
  template <class Visit>
  void for_each_paired(const StationPairs& pairs, int station, const Visit& visit) const {
    const int own = index_of(station);
    auto run =
        std::partition_point(pairs.runs.begin(), pairs.runs.end(), [&](const auto& item) { return item.own < own; });
    for (; run != pairs.runs.end() && run->own == own; ++run) {
      const Span others = span_of(pairs.roads[run->road], run->first, run->last);
      for (int other = others.first; other <= others.last; ++other) visit(other);
    }
  }
  Stations paired(const StationPairs& pairs, int station) const;

  // Once the junctions are known.

  /// In order along the road.
  const std::vector<Arm>& arms(int road) const;
  /// Null if none takes that station.
  const Junction* junction_at(int station) const;

  // Once the roads are laid out.

  const RoadLayout& layout(int road) const;
  const StationRole& role(int station) const { return layout(road_at(station)).roles[index_of(station)]; }
  const Overlaps& overlaps(int station) const { return layout(road_at(station)).overlaps; }
  Stations contacts(int station) const { return paired(overlaps(station).contacts, station); }
  Station station(int number) const;

 private:
  /// One side of an intersection.
  struct Link {
    int station = 0;
    const NamedIntersection* intersection = nullptr;
    const NamedIntersection::Side* other = nullptr;
  };

  struct Fetched {
    const Road* road = nullptr;
    Span span;
    const std::vector<NamedIntersection>* intersections = nullptr;
    std::vector<Link> links;  ///< By station.
    std::optional<std::vector<Arm>> arms;
    const RoadLayout* layout = nullptr;
  };

  const Fetched& with_intersections(int road) const;

  RoadSource& source_;
  mutable std::deque<Fetched> roads_;
  mutable std::unordered_map<std::string, int> numbers_;
  mutable std::vector<int> road_at_;
};

}  // namespace bakewell
