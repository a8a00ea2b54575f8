#pragma once

#include <string>
#include <vector>

#include "geometry/traffic/trails.h"

namespace bakewell {

/// A stretch of one road, in the direction of driving.
struct WayLeg {
  int road = 0;
  double from_m = 0;
  double to_m = 0;
};

/// Finds the quickest ways that are lawful for one kind of vehicle. Each throws FormatError where there is none.
class WayFinder {
 public:
  WayFinder(const std::vector<Road>& roads, const std::vector<Intersection>& intersections, TravelMode mode);

  /// From the road nearest to each place to that nearest the next. It turns back only at a dead end.
  std::vector<WayLeg> through(const std::vector<Vec2>& places, bool closed) const;

  struct Street {
    std::string name;
    std::vector<bool> has_road;
  };
  /// Along each in turn, and round any roundabout between. An open way runs between their far ends.
  std::vector<WayLeg> along(const std::vector<Street>& streets, bool closed) const;

 private:
  /// A place on a link.
  struct Stop {
    int link = 0;
    double along_m = 0;
  };
  struct Way {
    double cost_s = infinity;
    std::vector<WayLeg> legs;
    int trail = 0;  ///< At its end.
  };
  struct Search;

  bool is_lawful(int link) const { return law_.modes_on(link).has(mode_); }
  double cost_along_s(int link, double length_m) const;
  /// Infinite for a turn that may not be made.
  double cost_of_turn_s(int from, int to) const;
  std::vector<Stop> stops_near(Vec2 place) const;
  Way way_between(Stop from, int trail, Stop to) const;
  /// `reached` is raised to the count of places that it gets to.
  Way way_from(Stop first, const std::vector<std::vector<Stop>>& stops, size_t& reached) const;
  Search search(int first_trail, const std::vector<Street>& streets) const;
  WayLeg leg_of(int link, double from_m, double to_m) const;

  const std::vector<Road>& roads_;
  TravelMode mode_;
  LinkMap map_;
  LinkLaw law_;
  Trails trails_;
};

}  // namespace bakewell
