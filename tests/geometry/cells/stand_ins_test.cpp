#include "geometry/cells/stand_ins.h"

#include "formats/gltf_materials.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("A prop's simple collision is its own shape in few triangles, and leaves free what is under it") {
  const Model boulder = make_boulder(40);
  const Shape shape = shape_of(boulder, boulder.parts, 0);
  const BareMesh collision = simple_collision(shape, {});
  CHECK(collision.triangle_count() < triangles_of(shape).size() / 5);
  CHECK_NEAR(bounds_of({{nullptr, collision.positions}}).diagonal(), bounds_of(shape).diagonal(), 0.2);

  const Model lamp = make_lamp();
  const Shape lamp_shape = shape_of(lamp, lamp.parts, 0);
  const BareMesh pole = simple_collision(lamp_shape, {});
  const Bounds bounds = bounds_of({{nullptr, pole.positions}});
  CHECK_NEAR(bounds.low.y, bounds_of(lamp_shape).low.y, 0.05);
  CHECK_NEAR(bounds.high.y, bounds_of(lamp_shape).high.y, 0.05);
  for (size_t first = 0; first < pole.indices.size(); first += 3) {
    const auto corner = [&](size_t k) { return point_at(pole.positions, pole.indices[first + k]); };
    const bool is_low = std::min({corner(0).y, corner(1).y, corner(2).y}) < 3;
    if (is_low) CHECK(std::max({corner(0).z, corner(1).z, corner(2).z}) < 0.3);
  }
}

TEST_CASE("Glass has collision, and leaves have none unless a prop has nothing else") {
  Model tree = make_crown(50);
  const Materials materials = cut_out_materials([](double, double) { return true; });
  CHECK(simple_collision(shape_of(tree, tree.parts, 0), materials).triangle_count() > 0);
  tree.parts.push_back({.positions = {0, -5, 0, 1, -5, 0, 0, -4, 0}, .indices = {0, 1, 2}});
  CHECK(simple_collision(shape_of(tree, tree.parts, 0), materials).triangle_count() == 1);
  Materials glass = materials;
  glass.surfaces[0].image = -1;
  CHECK(simple_collision(shape_of(tree, tree.parts, 0), glass).triangle_count() > 1);
}

TEST_CASE("A far prop has a few triangles, in the colours that the prop shows") {
  const Model tree = make_tree();
  const Shape shape = shape_of(tree, tree.parts, 0);
  const FarMesh far = far_prop(shape, {surfaces_of(tree)});
  REQUIRE(far.colours.size() == far.shape.triangle_count());
  CHECK(far.colours.size() >= 8);
  CHECK(far.colours.size() <= 40);
  CHECK_NEAR(bounds_of({{nullptr, far.shape.positions}}).high.y, bounds_of(shape).high.y, 0.6);
  const Rgb top = far.colours.back();
  CHECK(top[1] > top[0] + 20);
}

}  // namespace bakewell
