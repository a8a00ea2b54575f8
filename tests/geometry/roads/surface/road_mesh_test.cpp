#include "geometry/roads/surface/road_mesh.h"

#include "tests/support/slab.h"
#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A skirt that stops at a tunnel's roof shows daylight beside the tunnel, and not over it") {
  ShapedGround ground([](Vec2 /*place*/) { return 0.0; });
  const auto shows_daylight = [&](const Box& tunnel_floor) {
    Piece tunnel = slab(tunnel_floor, 0, 0);
    tunnel.structure = Structure::tunnel;
    return measure_daylight({slab({{0, 0}, {10, 6}}, 8, 8, true)}, usual_standards().road_limits, ground, {tunnel})
        .by_kind.contains(DefectKind::daylight);
  };
  CHECK(shows_daylight({{4, -20}, {6, 20}}));
  CHECK_FALSE(shows_daylight({{-1, -20}, {11, 20}}));
}

}  // namespace bakewell
