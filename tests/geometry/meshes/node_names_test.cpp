#include "geometry/meshes/node_names.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A plain name asks nothing of any importer, and most names are plain already") {
  CHECK(plain_node_name("trees_12") == "trees_12");
  CHECK(plain_node_name("mill_lane_x3_y4") == "mill_lane_x3_y4");
  CHECK(plain_node_name("parked_vehicle_0") == "parked_vehicle_0_node");
  CHECK(plain_node_name("spare-wheel_3") == "spare-wheel_3_node");
  for (const std::string name : {"UCX_bins_0", "SOCKET_1", "bins$colonly_2", "road_col_7", "wall_lod_3", "a_navmesh"}) {
    INFO(name);
    REQUIRE((is_never_drawn(name) || asks_for_collision(name) || parse_level_name(name)));
    const std::string plain = plain_node_name(name);
    CHECK_FALSE((is_never_drawn(plain) || asks_for_collision(plain) || parse_level_name(plain)));
  }
}

}  // namespace bakewell
