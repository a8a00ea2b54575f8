#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "core/text.h"
#include "geometry/roads/plan/intersections.h"

namespace bakewell {

/// A length of one road between two hubs, in one direction. Numbers `2n` and `2n + 1` are the two ways along the same.
struct Link {
  int road = 0;
  double from_m = 0;
  double to_m = 0;
  int from_hub = 0;
  int to_hub = 0;

  bool runs_forward() const { return to_m > from_m; }
  double length_m() const { return std::abs(to_m - from_m); }
  double chainage_m(double along_m) const { return from_m + (runs_forward() ? along_m : -along_m); }
};

inline int reverse_of(int link) { return link % 2 == 0 ? link + 1 : link - 1; }

/// Roads, cut wherever they meet at grade. A hub is such a place, or a dead end.
struct LinkMap {
  std::vector<Link> links;
  std::vector<std::vector<int>> leaving;  ///< For each hub, its links in clockwise order.

  std::vector<int> hubs_of_intersections;

  /// The next to the left, for someone who arrives along `link`.
  int leftmost_after(int link) const;
};

/// Some of a world's roads, in the order of their names.
struct RoadSet {
  std::vector<Road> roads;
  std::vector<std::vector<double>> centre_z;  ///< For each road, at each frame.
  std::vector<Intersection> intersections;    ///< At grade. A road that is not in the set is numbered -1.
};

/// `named` are the intersections of each of `roads`. Those with a road that is not `in_use` are left out. For each that
/// is left in, `absent` gains the name of its road that is not among them, or an empty name.
std::vector<Intersection> number_intersections(const std::vector<Road>& roads,
                                               const std::vector<std::vector<NamedIntersection>>& named,
                                               const std::function<bool(const std::string&)>& in_use, Names& absent);

/// A hub is whole only if all its roads are in the set.
LinkMap map_links(const std::vector<Road>& roads, const std::vector<Intersection>& intersections);

}  // namespace bakewell
