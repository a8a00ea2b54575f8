#include "geometry/cells/clumps.h"

#include "geometry/cells/proxy.h"
#include "tests/support/mesh_heights.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

FarMesh far_tent(Vec2 at, float height_m, Rgb colour) {
  const FarMesh tent{{{-2, 0, 0, 2, 0, 0, 0, height_m, 0}, {0, 1, 2}}, {colour}, height_m, 16};
  return moved(tent, glm::vec3(at.x, 0, at.y));
}

}  // namespace

TEST_CASE("A proxy keeps the shapes of props that fit, and has none that is too small to see") {
  const std::vector<FarMesh> fitted = fit_props({far_tent({}, 0.5F, {}), far_tent({}, 8, {})}, Viewing{}.proxy(), 100);
  REQUIRE(fitted.size() == 1);
  CHECK(fitted[0].size_m == 8);
  CHECK(fitted[0].colours.size() == 1);
}

TEST_CASE("A forest that does not fit a proxy keeps its height, colour, edge and tower") {
  constexpr Rgb leaf{20, 90, 30};
  Dice dice(1);
  std::vector<FarMesh> props{far_tent({150, 0}, 40, {200, 0, 0})};
  for (int tree = 0; tree < 5000; ++tree)
    props.push_back(far_tent({dice.between(-100, 100), dice.between(-100, 100)}, 8, leaf));
  const std::vector<FarMesh> fitted = fit_props(props, Viewing{}.proxy(), 1000);
  CHECK(fitted[0].shape.positions == props[0].shape.positions);

  MeshHeights canopy;
  int64_t count = 0;
  for (const FarMesh& mesh : fitted) {
    canopy.add(mesh.shape.positions, mesh.shape.indices);
    count += mesh.count;
  }
  CHECK(count == 5001);
  CHECK(canopy.triangle_count() <= 1000);
  CHECK(fitted.back().colours[0] == leaf);
  double sum_m = 0;
  for (int place = 0; place < 100; ++place)
    sum_m += canopy.at({dice.between(-80, 80), dice.between(-80, 80)}).value_or(0);
  CHECK(sum_m / 100 > 6);
  CHECK_FALSE(canopy.at({125, 50}));
}

}  // namespace bakewell
