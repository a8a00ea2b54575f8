#include "geometry/levels/level_maker.h"

#include "tests/support/level_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("A level stops short of its target where it would lose its silhouette") {
  const Model pebbles = make_pebbles(40);
  const Looks solid;
  const Gauge gauge(pebbles, solid, {});
  const LevelMaker maker(pebbles, solid, gauge);
  const MadeLevel level = maker.with_triangles(maker.whole(), 40);
  CHECK(level.stops_short);
  CHECK(level.triangles < maker.whole().triangles * 3 / 4);
  CHECK(gauge.cover_by(level.parts, 0).kept >= least_silhouette);
}

TEST_CASE("Borders between materials stay where they are while the outline is safe") {
  const Model rock = make_chequered_boulder(24);
  const Looks solid;
  const Gauge gauge(rock, solid, {});
  const LevelMaker maker(rock, solid, gauge);
  const MadeLevel level = maker.with_triangles(maker.whole(), maker.whole().triangles * 3 / 4);
  CHECK(level.triangles < maker.whole().triangles);
  for (const Part& part : level.parts) {
    const Part& source = rock.parts[part.material];
    const TriangleTree own(triangles_of({{&source, source.positions}}));
    for (const Triangle& triangle : triangles_of({{&part, part.positions}}))
      CHECK(own.nearest(triangle[0]).squared_distance < 1e-10F);
  }
}

TEST_CASE("A level within a distance has not many more triangles than that needs") {
  const Model rock = make_boulder(32);
  const Looks solid;
  const Gauge gauge(rock, solid, {});
  const LevelMaker maker(rock, solid, gauge);
  for (const double error_m : {0.01, 0.04}) {
    const MadeLevel level = maker.within(maker.whole(), error_m);
    CHECK(gauge.error_m(level.parts, 0) <= error_m);
    CHECK(gauge.error_m(maker.with_triangles(maker.whole(), level.triangles * 2 / 3).parts, 0) > error_m);
  }
}

}  // namespace bakewell
