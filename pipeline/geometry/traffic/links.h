#pragma once

#include <cmath>
#include <vector>

#include "core/text.h"
#include "geometry/roads/plan/intersections.h"

namespace bakewell {

/// Intersections this close along a road are one hub.
inline constexpr double same_hub_m = 3;

/// A length of one road between two hubs, in one direction. Numbers `2n` and `2n + 1` are the two ways along the same.
struct Link {
  int road = 0;
  double from_m = 0;
  double to_m = 0;
  int from_hub = 0;
  int to_hub = 0;

  bool runs_forward() const { return to_m > from_m; }
  int flow() const { return runs_forward() ? 1 : -1; }
  double length_m() const { return std::abs(to_m - from_m); }
  double chainage_m(double along_m) const { return from_m + (runs_forward() ? along_m : -along_m); }
};

inline int reverse_of(int link) { return link % 2 == 0 ? link + 1 : link - 1; }

/// Roads, cut wherever they meet at grade. A hub is such a place, a barrier or a dead end.
struct LinkMap {
  std::vector<Link> links;
  std::vector<std::vector<int>> leaving;  ///< For each hub, its links in clockwise order.

  std::vector<int> hubs_of_intersections;
  std::vector<bool> is_junction;  ///< For each hub: whether roads do more there than run on.
  /// For each link: its road, its direction and its place among that road's links. No other road can change it but by
  /// a new junction on this one.
  Names link_names;

  /// The next to the left, for someone who arrives along `link`.
  int leftmost_after(int link) const;
};

/// Some of a world's roads, in the order of their names.
struct RoadSet {
  std::vector<Road> roads;
  std::vector<std::vector<double>> centre_z;  ///< For each road, at each frame.
  std::vector<Intersection> intersections;    ///< At grade. A road that is not in the set is numbered -1.
};

/// `named` are the intersections of each of `roads`. For each that is at grade, `absent` gains the name of its road
/// that is not among them, or an empty name.
std::vector<Intersection> number_intersections(const std::vector<Road>& roads,
                                               const std::vector<std::vector<NamedIntersection>>& named, Names& absent);

/// Where a barrier stands on its road.
double chainage_of_m(const Road& road, const Barrier& barrier);

/// How far from the middle of a junction a turn between two roads starts, along the first.
double turn_room_m(const Road& road, const Road& other);

/// A hub is whole only if all its roads are in the set.
LinkMap map_links(const std::vector<Road>& roads, const std::vector<Intersection>& intersections);

}  // namespace bakewell
