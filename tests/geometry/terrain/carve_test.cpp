#include <array>
#include <cmath>

#include "geometry/terrain/carve.h"
#include "geometry/terrain/ground.h"
#include "geometry/terrain/seams.h"
#include "geometry/terrain/tiles.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr CarveRules rules{0.2, 50, 8};

/// A level strip, 6 m wide.
RoadBed strip(Vec2 from, Vec2 to, double z) {
  const Vec2 aside = right_of(unit(to - from)) * 3;
  const std::array<Vec3, 4> c{at_height(from - aside, z), at_height(to - aside, z), at_height(to + aside, z),
                              at_height(from + aside, z)};
  return {{{{c[0], c[1], c[2]}}, {{c[0], c[2], c[3]}}}, {{c[0], c[1]}, {c[1], c[2]}, {c[2], c[3]}, {c[3], c[0]}}};
}

}  // namespace

TEST_CASE("The carve lies at formation level, batters at 1 in 2, and leaves the rest alone") {
  const Layout layout = land_layout();
  const HeightImage source = sample_tile(layout, {0, 0}, level_ground);
  for (const double road_z : {5.0, 15.0}) {
    const HeightImage carved = carve_square(source, layout, {0, 0}, strip({20, 50}, {80, 50}, road_z), rules);
    const auto z = [&](int y) { return layout.metres(carved.at(50, y)); };
    CHECK_NEAR(z(50), road_z - 0.2, 0.005);
    CHECK_NEAR(z(54), road_z - 0.2, 0.005);
    CHECK_NEAR(std::abs(z(60) - z(58)), 1.0, 0.01);
    CHECK(carved.at(50, 70) == source.at(50, 70));
  }
}

TEST_CASE("Carving opens no seam where four tiles meet, and leaves clearance under either diagonal") {
  const Layout layout = land_layout(2);
  const auto hill = [](double x, double y) { return 0.3 * (x - y) + 2 * std::sin(x / 9); };
  const RoadBed bed = strip({170, 172}, {230, 226}, 0.5);
  std::vector<HeightImage> tiles;
  std::vector<TileEdges> edges;
  for (int tile = 0; tile < 9; ++tile) {
    const Cell at{tile % 3, tile / 3};
    tiles.push_back(carve_square(sample_tile(layout, at, hill), layout, layout.first_sample(at), bed, rules));
    edges.push_back(edges_of(layout, tiles.back()));
  }
  std::vector<const TileEdges*> pointers(edges.size());
  for (size_t i = 0; i < edges.size(); ++i) pointers[i] = &edges[i];
  CHECK(find_seams(layout, pointers).empty());
  Dice dice(1);
  for (int probe = 0; probe < 300; ++probe) {
    const Vec2 point =
        mix(Vec2{170, 172}, Vec2{230, 226}, dice.between(0, 1)) + right_of(unit({60, 54})) * dice.between(-3, 3);
    const TilePlace place = locate(layout, point).places[0];
    CHECK(interpolate(layout, tiles[layout.tile_index(place.tile)], place)->high_z <= 0.5 - 0.14);
  }
}

TEST_CASE("Only a height format that ends in tile numbers is a tile") {
  CHECK(parse_tile_name("a/old_town_X03_y12.R16").value().cell == Cell{3, 12});
  CHECK(parse_tile_name("a/old_town_x3_y12.png").value().stem == "old_town");
  for (const char* path : {"town_x1_y2.jpg", "town_x1.png", "town_x1_y2_old.png", "town_x_y.png"})
    CHECK_FALSE(parse_tile_name(path).has_value());
}

}  // namespace bakewell
