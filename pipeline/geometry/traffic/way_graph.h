#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/profile/ride.h"
#include "geometry/survey/survey.h"
#include "geometry/traffic/links.h"

namespace bakewell {

/// Where traffic and pedestrians can go, in one part of the world.
struct WayGraph {
  /// Lanes, turns and changes run one way. The others are for walking, and run both.
  enum class Kind { lane, turn, change, footway, corner, crossing };

  struct Node {
    std::string name;  ///< The same in every part that has it.
    Vec3 at;
  };

  /// What an edge for vehicles says to them.
  struct Traffic {
    Modes modes;
    double speed_kph = 0;
    double advised_kph = 0;
    Control control = Control::none;
    std::string signals;  ///< The junction whose phases it obeys.
    Names gives_way_to;
    Names by;                           ///< The roads of the narrows that it crosses.
    std::vector<TurnRestriction> bans;  ///< Those that hold only after certain roads.
  };

  struct Edge {
    Kind kind = Kind::lane;
    std::string id;
    int from = 0;
    int to = 0;
    int road = 0;                    ///< For a turn or a corner, the one that it leads on to.
    int lane = 0;                    ///< From the kerb. For a turn or a change, the one that it leads into.
    std::vector<Vec3> points;        ///< On the finished surface, with both its nodes.
    std::optional<bool> is_marked;   ///< Only of a crossing that is built.
    std::optional<Traffic> traffic;  ///< Nothing for an edge that is walked.
  };

  std::vector<Node> nodes;  ///< Some may belong to no edge of this part.
  std::vector<Edge> edges;
};

/// The graph is drawn in square parts. A part has the turns and corners of the hubs in it, and the links that leave
/// those.
inline constexpr double way_part_m = 128;

/// The parts that may have a hub of that road.
std::vector<Cell> way_parts_of(const Road& road, const std::vector<NamedIntersection>& intersections);

/// The hubs that must be whole for a part to be drawn as the whole graph would have it. Sorted. As roads are added to
/// make them whole, more may be needed.
std::vector<int> hubs_needed_by(Cell part, const std::vector<Road>& roads, const LinkMap& map);

/// The others are 0, so that a change farther along a road leaves the part's inputs the same.
void add_heights_needed_by(Cell part, const LinkMap& map, const CentreHeights& centre_z, RoadSet& roads);

/// `roads` hold all those of the hubs that it needs.
WayGraph draw_way_part(Cell part, const RoadSet& roads, double sideways_m_s2, Survey& survey);

}  // namespace bakewell
