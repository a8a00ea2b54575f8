#include "geometry/cells/ground_levels.h"

#include <functional>

#include "tests/support/mesh_heights.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

using GroundHeight = std::function<double(Vec2)>;

constexpr int quads_of_test_cell = 40;

CellLayout two_by_two_cells() { return {Layout::cut({81, 81}, 41, true), quads_of_test_cell}; }

GroundPatch patch_of(const GroundHeight& height_m, Cell cell) {
  const auto [first, size] = GroundPatch::window_of(two_by_two_cells(), cell);
  HeightImage image{size.x, size.y};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      image.metres.push_back(static_cast<float>(height_m({1.0 * (first.x + x), 1.0 * (first.y + y)})));
  }
  return {two_by_two_cells(), cell, image};
}

/// Its levels, and then its proxy.
std::vector<MeshHeights> meshes_of(const GroundPatch& patch, const Viewing& viewing = {}) {
  GroundLevels ground = mesh_ground(patch, two_by_two_cells().terrain, viewing);
  ground.levels.push_back(ground.proxy);
  std::vector<MeshHeights> meshes;
  for (const GroundMesh& level : ground.levels)
    meshes.emplace_back().add(ground_positions(level, two_by_two_cells().terrain, {}), level.indices);
  return meshes;
}

double knolls(Vec2 at) { return 3 * std::sin(at.x / 7) * std::cos(at.y / 5) + 0.2 * std::sin(at.x + 2 * at.y); }

/// A level road, 2 m wide, along a line.
Piece strip_of_road(Vec2 from, Vec2 to, double z) {
  const Vec2 aside = right_of(unit(to - from));
  Piece piece{.faces = {{{0, 1, 2}}, {{0, 2, 3}}}};
  for (const Vec2 corner : {from - aside, to - aside, to + aside, from + aside})
    piece.vertices.push_back({{at_height(corner, z)}});
  return piece;
}

}  // namespace

TEST_CASE("Each level of the ground is within its error of every sample, and has fewer triangles than the last") {
  const std::vector<MeshHeights> meshes = meshes_of(patch_of(knolls, {0, 0}));
  std::vector<Detail> details = Viewing{}.ground_levels();
  details.push_back(Viewing{}.proxy());
  for (size_t level = 0; level < meshes.size(); ++level) {
    double worst_m = 0;
    for_each_cell({{0, 0}, {40, 40}}, 1, [&](Cell sample) {
      const Vec2 at{1.0 * sample.x, 1.0 * sample.y};
      worst_m = std::max(worst_m, std::abs(meshes[level].at(at).value() - knolls(at)));
    });
    CHECK(worst_m < details[level].error_m + 0.002);
    CHECK(worst_m > details[level].error_m / 2);
    if (level > 0) CHECK(meshes[level].triangle_count() < meshes[level - 1].triangle_count());
  }
}

TEST_CASE("Level ground is two triangles") {
  CHECK(meshes_of(patch_of([](Vec2 at) { return 0.1 * at.x; }, {0, 0})).front().triangle_count() == 2);
}

TEST_CASE("Every level of a cell has the same rim as every level of its neighbour, whatever crosses it") {
  Dice dice(GENERATE(1U, 2U, 3U));
  const Piece road = strip_of_road({20, dice.between(5, 15)}, {60, dice.between(5, 15)}, 3.5);
  const auto with_a_lake = [](Vec2 at) { return distance(at, {42, 30}) < 4 ? std::nan("") : knolls(at) / 3; };
  std::vector<MeshHeights> meshes;
  for (const Cell cell : {Cell{0, 0}, {1, 0}}) {
    GroundPatch patch = patch_of(with_a_lake, cell);
    patch.add_road(road, 0.1, 6);
    patch.add_seat({39.5, 20.5});
    append(meshes, meshes_of(patch));
  }
  const Box seam{{40, 0}, {40, 25}};
  REQUIRE(meshes[0].vertices_in(seam).size() > 4);
  for (const MeshHeights& mesh : meshes) CHECK(mesh.vertices_in(seam) == meshes[0].vertices_in(seam));
}

TEST_CASE("No level of the ground covers a road in a cutting, even between samples") {
  Dice dice(GENERATE(1U, 2U, 3U, 4U, 5U, 6U));
  const Vec2 from{-5, dice.between(0, 40)};
  const Vec2 to{45, dice.between(0, 40)};
  // Shallower than the coarse levels' errors, so that nothing but the road keeps them out of it.
  const auto cutting = [&](Vec2 at) { return distance_to_segment(from, to, at) < 2.5 ? -0.2 : 0.5; };
  GroundPatch patch = patch_of(cutting, {0, 0});
  const Viewing coarse{.range_m = 3000, .error_m = 0.8};
  const auto highest_on_road = [&](const MeshHeights& mesh) {
    double highest_z = -infinity;
    for (int step = 0; step < 1000; ++step) {
      const Vec2 at = mix(from, to, dice.between(0, 1)) + right_of(unit(to - from)) * dice.between(-1, 1);
      highest_z = std::max(highest_z, mesh.at(at).value_or(-infinity));
    }
    return highest_z;
  };
  REQUIRE(highest_on_road(meshes_of(patch, coarse).back()) > 0);
  patch.add_road(strip_of_road(from, to, 0), 0.1, 6);
  for (const MeshHeights& mesh : meshes_of(patch, coarse)) CHECK(highest_on_road(mesh) < -0.09);
}

TEST_CASE("A hole or a void takes just its own quads out of the ground, and a proxy keeps the tunnels' holes shut") {
  GroundPatch patch = patch_of([](Vec2 at) { return at == Vec2{30, 30} ? std::nan("") : 0.0; }, {0, 0});
  patch.add_hole({{10, 10}, {11, 11}});
  const std::vector<MeshHeights> meshes = meshes_of(patch);
  for (const MeshHeights& mesh : meshes) {
    int open_count = 0;
    for_each_cell({{0, 0}, {39, 39}}, 1, [&](Cell quad) { open_count += int{!mesh.at({quad.x + 0.4, quad.y + 0.5})}; });
    const bool is_proxy = &mesh == &meshes.back();
    CHECK(open_count == (is_proxy ? 4 : 5));
    CHECK(mesh.at({10.5, 10.5}).has_value() == is_proxy);
  }
}

TEST_CASE("Level 0 is true to the ground at a road's edge, even along a cell's rim") {
  Piece road = strip_of_road({41.5, 2}, {41.5, 38}, 9);
  for (PieceFace& face : road.faces) face.paving = Paving::slope;
  road.walls = {{0, 1}, {2, 3}};
  for (const Cell cell : {Cell{0, 0}, {1, 0}}) {
    GroundPatch patch = patch_of(knolls, cell);
    patch.add_road(road, 0.1, 6);
    const MeshHeights ground = meshes_of(patch)[0];
    for (int y = 3; y < 38; ++y)
      CHECK_NEAR(ground.at({40, 1.0 * y}).value(), knolls({40, 1.0 * y}), footing_error_m + 0.002);
  }
}

TEST_CASE("Level 0 is true to the ground where a prop stands") {
  GroundPatch patch = patch_of(knolls, {0, 0});
  const Viewing coarse{.error_m = 0.5};
  const auto off_m = [&] { return std::abs(meshes_of(patch, coarse)[0].at({17, 23}).value() - knolls({17, 23})); };
  REQUIRE(off_m() > footing_error_m + 0.002);
  patch.add_seat({17.2, 23.2});
  CHECK(off_m() < footing_error_m + 0.002);
}

}  // namespace bakewell
