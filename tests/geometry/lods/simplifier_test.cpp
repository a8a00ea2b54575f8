#include "geometry/lods/simplifier.h"

#include <set>
#include "core/geometry.h"
#include "core/hash.h"
#include "engine/task_graph.h"
#include "geometry/lods/error_metric.h"
#include "geometry/meshes/vertices.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

std::vector<Part> simplified(const Model& model, size_t triangles, const Materials& materials = palette_materials(),
                             const ForEach& for_each = in_turn) {
  const WeldedMesh mesh(model, materials);
  Simplifier simplifier(mesh, {}, for_each);
  simplifier.reduce_to(triangles);
  return unweld(mesh, simplifier.result(true));
}

Look look_when_simplified(const Model& model, size_t triangles, const Materials& materials = palette_materials()) {
  const std::vector<Part> parts = simplified(model, triangles, materials);
  CHECK(parts.at(0).triangle_count() <= triangles);
  return ErrorMetric(model, materials, {}).look_of(parts, 0);
}

}  // namespace

TEST_CASE("A flat shield keeps its quarters, though they cost its shape nothing to lose") {
  const Look look = look_when_simplified(make_disc(8, quartered), 24);
  CHECK(look.paint == 0);
  CHECK(look.at_rest.silhouette > 0.98);
}

TEST_CASE("A seam between texels of one colour is crossed for nothing, and none of the palette between them shows") {
  const auto rings_of = [](Swatch other) {
    return make_disc(
        8, [=](double x, double y) { return static_cast<int>(8 * std::hypot(x, y)) % 2 == 0 ? Swatch::white : other; });
  };
  const Look unseen = look_when_simplified(rings_of(Swatch::other_white), 46);
  CHECK(unseen.paint == 0);
  CHECK(unseen.at_rest.silhouette > 0.995);
  CHECK(look_when_simplified(rings_of(Swatch::red), 46).at_rest.silhouette < 0.98);
}

TEST_CASE("UVs are weighed by what is painted on them") {
  // One island, whose middle is drawn out, so that a triangle cannot span it without the map sliding.
  Model disc = make_disc(12, [](double, double) { return Swatch::white; });
  Part& part = disc.parts[0];
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const glm::vec3 place = point_at(part.positions, vertex);
    for (int axis = 0; axis < 2; ++axis)
      part.uv_sets[0][2 * vertex + axis] = 0.5F + 0.45F * place[axis] * glm::length(place);
  }
  Materials chequers{{{.image = 0}}, {{8}}};
  for (int texel = 0; texel < 64; ++texel) {
    const uint8_t value = (texel + texel / 8) % 2 == 0 ? 0 : 255;
    chequers.images[0].values.insert(chequers.images[0].values.end(), {value, value, value, 255});
  }
  const Materials blank{chequers.surfaces, {{1, {255, 255, 255, 255}}}};
  const ErrorMetric metric(disc, chequers, {});
  CHECK(metric.look_of(simplified(disc, 120, chequers), 0).paint <
        metric.look_of(simplified(disc, 120, blank), 0).paint / 3);
}

TEST_CASE("Vertex colours are weighed") {
  Model disc = make_disc(12, [](double, double) { return Swatch::white; });
  Part& part = disc.parts[0];
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const float light = glm::length(point_at(part.positions, vertex)) < 0.45F ? 0.0F : 1.0F;
    part.colours.insert(part.colours.end(), {light, light, light, 1});
  }
  CHECK(look_when_simplified(disc, 120).paint < 0.01);
}

TEST_CASE("The alpha of vertex colours is weighed, though it is not drawn") {
  Model disc = make_disc(12, [](double, double) { return Swatch::white; });
  Part& part = disc.parts[0];
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex)
    part.colours.insert(part.colours.end(),
                        {1, 1, 1, glm::length(point_at(part.positions, vertex)) < 0.45F ? 0.0F : 1.0F});
  Part lod = simplified(disc, 120).at(0);
  // As a colour, it can be measured.
  for (Part* own : {&part, &lod}) {
    for (size_t i = 0; i < own->colours.size(); i += 4) own->colours[i] = own->colours[i + 3];
  }
  const Materials plain;
  CHECK(ErrorMetric(disc, plain, {}).look_of({lod}, 0).paint < 0.02);
}

TEST_CASE("A mesh that is all seams reaches an eighth, and each triangle stays inside one island") {
  constexpr int cells_a_side = 40;
  const Model model = make_patchwork(24, cells_a_side);
  const size_t wanted = model.parts[0].triangle_count() / 8;
  const std::vector<Part> parts = simplified(model, wanted, {});
  const Materials plain;
  CHECK(ErrorMetric(model, plain, {}).error_m(parts, 0) < 0.08);
  const Part& lod = parts.at(0);
  CHECK(lod.triangle_count() <= wanted);
  const auto cell_of = [&](size_t corner) {
    const float* uv = &lod.uv_sets[0][2 * size_t{lod.indices[corner]}];
    return glm::floor(glm::vec2(uv[0], uv[1]) * float{cells_a_side});
  };
  for (size_t corner = 0; corner < lod.indices.size(); ++corner)
    REQUIRE(cell_of(corner) == cell_of(corner - corner % 3));
}

TEST_CASE("Variants that lie at one place simplify as they do apart") {
  const Model one = make_boulder(16);
  const Materials plain;
  const double error_apart_m = ErrorMetric(one, plain, {}).error_m(simplified(one, 200), 0);
  for (const int node : {0, 1}) {
    Model both = one;
    both.nodes.push_back({"Variant"});
    Part& variant = both.parts.emplace_back(one.parts[0]);
    variant.node = node;
    variant.material = 1;
    CAPTURE(node);
    std::vector<Part> parts = simplified(both, 400);
    REQUIRE(parts.size() == 2);
    for (Part& part : parts) {
      part.node = 0;
      CHECK(part.triangle_count() == 200);
      CHECK(ErrorMetric(one, plain, {}).error_m({part}, 0) < 1.1 * error_apart_m);
    }
  }
}

TEST_CASE("No vertex takes the bone of another that only lies at its place") {
  Model model = make_disc(6, quartered);
  model.nodes.insert(model.nodes.end(), {{"red"}, {"white"}});
  model.skins = {{{1, 2}, {identity_matrix, identity_matrix}}};
  Part& part = model.parts[0];
  part.skin = 0;
  const auto bone_of = [](const Part& own, size_t vertex) { return own.uv_sets[0][2 * vertex] < 0.25F ? 0U : 1U; };
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    part.joints.insert(part.joints.end(), {bone_of(part, vertex), 0, 0, 0});
    part.weights.insert(part.weights.end(), {1, 0, 0, 0});
  }
  const Part lod = simplified(model, 6, {}).at(0);
  CHECK(lod.triangle_count() <= 8);
  for (size_t vertex = 0; vertex < lod.vertex_count(); ++vertex) CHECK(lod.joints[4 * vertex] == bone_of(lod, vertex));
}

TEST_CASE("A morph on a flat face is kept") {
  Model disc = make_disc(12, [](double, double) { return Swatch::white; });
  Part& part = disc.parts[0];
  Floats& offsets = part.morphs.emplace_back(MorphTarget{"bump"}).positions;
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const double from_peak_m = glm::distance(vector_at(part.positions, vertex), {0.4, 0, 0});
    offsets.insert(offsets.end(), {0, 0, static_cast<float>(0.3 * ease(1 - from_peak_m / 0.4))});
  }
  const Materials plain;
  CHECK(ErrorMetric(disc, plain, {}).error_m(simplified(disc, 140), 0) < 0.03);
}

TEST_CASE("A fan of thousands of triangles is simplified") {
  constexpr uint32_t sides = 5000;
  Part cone{.positions = {0, 1, 0}};
  for (uint32_t side = 0; side < sides; ++side) {
    const double angle = 2 * pi * side / sides;
    cone.positions.insert(cone.positions.end(),
                          {static_cast<float>(std::sin(angle)), 0, static_cast<float>(std::cos(angle))});
    cone.indices.insert(cone.indices.end(), {0, side + 1, (side + 1) % sides + 1});
  }
  repair_directions(cone);
  CHECK(look_when_simplified({.nodes = {{"Cone"}}, .parts = {cone}}, 20).at_rest.silhouette > 0.98);
}

TEST_CASE("Whatever is asked, no triangle has two corners at one place or a number that is not finite") {
  Dice dice(5);
  for (int round = 0; round < 20; ++round) {
    // A soup, in which edges have any number of faces.
    Part soup{.uv_sets = {{}}};
    for (int vertex = 0; vertex < 3 * 60; ++vertex) {
      for (int axis = 0; axis < 3; ++axis) soup.positions.push_back(static_cast<float>(dice.below(3)));
      soup.uv_sets[0].insert(soup.uv_sets[0].end(), {static_cast<float>(dice.below(2)), 0});
    }
    soup.indices = every_vertex(soup.vertex_count());
    repair_directions(soup);
    CAPTURE(round);
    const Part lod = simplified({.nodes = {{"Soup"}}, .parts = {soup}}, 1 + dice.below(30)).at(0);
    REQUIRE(all_finite(lod.positions));
    for (const auto& [a, b, c] : triangles_of({{&lod, lod.positions}})) REQUIRE((a != b && b != c && c != a));
  }
}

TEST_CASE("A mesh is simplified alike on any number of threads") {
  const Model rock = make_boulder(64);
  std::set<Hash> results;
  for (const int jobs : {1, 4})
    with_jobs(jobs, [&] { results.insert(hash_values(simplified(rock, 1000, {}, in_parallel))); });
  CHECK(results == std::set{hash_values(simplified(rock, 1000, {}))});
}

}  // namespace bakewell
