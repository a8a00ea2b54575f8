#pragma once

#include <optional>
#include <vector>

#include "geometry/traffic/links.h"

namespace bakewell {

/// What traffic meets at the end of a link.
struct Approach {
  const Passage* passage = nullptr;  ///< Of some road through the junction there. Null where there is none.
  Control control = Control::none;
  bool is_major = true;
  bool is_inside = false;  ///< The link starts in the same junction, or in one that shares its signals.
  std::optional<double> stop_line_m;
};

/// The law of some roads, in terms of their links. The hubs that it is asked about must be whole.
class LinkLaw {
 public:
  LinkLaw(const std::vector<Road>& of_roads, const LinkMap& of_map) : roads(of_roads), map(of_map) {}

  const Road& road_of(int link) const { return roads[map.links[link].road]; }
  /// Facing the way that the link runs.
  Frame frame_on(int link, double along_m) const;

  Modes modes_on(int link) const { return road_of(link).modes(map.links[link].flow()); }
  /// Those that no barrier stops at its start.
  Modes modes_entering(int link) const;
  /// Those that may leave one link for another, wherever they have come from.
  Modes modes_turning(int from, int to) const;
  /// Those that ban a turn, whether always or only after certain roads.
  std::vector<const TurnRestriction*> bans_of(int from, int to) const;
  /// Each is three links or more that may not be driven one after the other.
  std::vector<std::vector<int>> banned_runs(TravelMode mode) const;

  Approach approach_of(int link) const;

  const std::vector<Road>& roads;
  const LinkMap& map;

 private:
  /// With the links that lead to `last` by those roads. Empty if none do.
  std::vector<int> run_ending_in(int last, const Names& earlier_roads) const;
  const Passage* passage_at(int link, double chainage_m) const;
};

}  // namespace bakewell
