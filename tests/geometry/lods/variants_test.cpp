#include "geometry/lods/variants.h"

#include "geometry/lods/chain.h"
#include "geometry/lods/error_metric.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A white ball of radius 1, and one of another colour and another count of rings on a node of its own.
Model two_balls(double second_radius_m, double second_x_m = 0) {
  Model balls;
  add_ball(balls, 24, {}, glm::dvec3(1), Swatch::white);
  Model second;
  add_ball(second, 20, {second_x_m, 0, 0}, glm::dvec3(second_radius_m), Swatch::red);
  balls.nodes.push_back({"Second"});
  balls.parts.emplace_back(second.parts[0]).node = 1;
  return balls;
}

}  // namespace

TEST_CASE("Surfaces that show through each other are variants, and a coat or a neighbour is none") {
  const auto layers_of = [](const Model& model) { return Variants(model).layer_count(); };
  CHECK(layers_of(two_balls(1)) == 2);
  CHECK(layers_of(two_balls(1.02)) == 1);
  CHECK(layers_of(two_balls(1, 0.5)) == 1);
}

TEST_CASE("Variants with other triangles and other colours reach their targets") {
  Model balls = two_balls(1);
  const ChainFacts facts = build_chain(balls, {{1, 0.5, 0.125}}, {palette_materials()});
  CHECK(facts.levels[2].triangles <= facts.levels[2].wanted_triangles);
  CHECK(facts.levels[2].paint == 0);
}

TEST_CASE("A variant that lies under another is measured too, by the name of its node") {
  Model discs = make_disc(2, quartered);
  discs.nodes = {{"Bright_LOD0"}, {"Dark_LOD0"}, {"Bright_LOD1"}, {"Dark_LOD1"}};
  const Part dark = make_disc(2, [](double, double) { return Swatch::black; }).parts[0];
  discs.parts = {discs.parts[0], dark, discs.parts[0], dark};
  for (int node = 0; node < 4; ++node) {
    discs.parts[node].node = node;
    discs.parts[node].level = node / 2;
  }
  const Materials palette = palette_materials();
  const ErrorMetric metric(discs, palette, {});
  CHECK(metric.look_of(discs.parts, 1).paint == 0);
  discs.parts[3].uv_sets[0].assign(dark.uv_sets[0].size(), 0.1F);
  CHECK(metric.look_of(discs.parts, 1).paint == 1);
}

}  // namespace bakewell
