#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "geometry/traffic/way_graph.h"

namespace bakewell {

struct Spot {
  Vec3 at;
  Vec2 heading;
};

/// Draws the edges of a graph on the finished surface.
class WayDrawer {
 public:
  struct End {
    int node = 0;
    Spot spot;
  };

  struct Way {
    End start;
    End finish;
    std::string id;
  };

  /// Metres to the right of a link's heading, at a frame that is that far along the link.
  using Offset = std::function<double(const Frame& frame, double along_m)>;

  WayDrawer(const RoadSet& network, LinkMap map, std::vector<bool> owns_hub, Survey& survey);

  const LinkMap& map() const { return map_; }
  /// Whether its edges belong to the part that is being drawn. Other links are drawn only for their nodes.
  bool owns_hub(int hub) const { return owns_hub_[hub]; }
  bool owns_link(int link) const { return owns_hub(map_.links[link].from_hub); }
  const Road& road_of(int link) const { return network_.roads[map().links[link].road]; }
  const std::vector<Road>& roads() const { return network_.roads; }
  const std::string& name_of(int link) const { return map_.link_names[link]; }

  bool is_on(Paving paving, Vec3 point);
  /// How far from the hub that a link leaves it is clear of the other roads there, and of their corners if asked.
  double setback_m(int link, bool of_corners) const;
  std::vector<Spot> line_along(int link, double from_m, double to_m, const Offset& offset_m) const;
  /// The spots between two, on a smooth curve.
  static std::vector<Spot> curve(const Spot& from, const Spot& to);

  End add_node(std::string name, Spot spot);
  /// Fills in the edge's nodes and points.
  void join(WayGraph::Edge edge, const End& from, const End& to, std::vector<Spot> between);
  WayGraph finish() { return std::move(graph_); }

 private:
  /// The paved surface at a place, on the level of that height.
  std::optional<Surface> surface_near(Vec3 point);
  void seat(Spot& spot);

  const RoadSet& network_;
  LinkMap map_;
  std::vector<bool> owns_hub_;
  Survey& survey_;
  WayGraph graph_;
};

}  // namespace bakewell
