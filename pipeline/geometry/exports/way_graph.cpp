#include "geometry/exports/way_graph.h"

#include "geometry/exports/traffic_ways.h"
#include "geometry/exports/walking_ways.h"

namespace bakewell {

WayGraph build_way_graph(const WayNetwork& network, Survey& survey) {
  WayDrawer drawer(network, survey);
  draw_traffic_ways(drawer, network.drive_on_right);
  draw_walking_ways(drawer);
  return drawer.finish();
}

}  // namespace bakewell
