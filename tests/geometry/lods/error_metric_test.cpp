#include "geometry/lods/error_metric.h"

#include <algorithm>
#include "core/groups.h"
#include "geometry/lods/limits.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("A level's error is its distance from level 0, whichever has the part that the other lacks") {
  Model model = make_boulder(24);
  add_authored_level(model, 1, [](Part& part) { swell(part, 0.02); });
  add_authored_level(model, 2, [](Part& part) {
    const Part own = part;
    for (const uint32_t index : own.indices) part.indices.push_back(index + static_cast<uint32_t>(own.vertex_count()));
    for (const float value : own.positions) part.positions.push_back(value + 10);
  });
  const Materials solid;
  CHECK_NEAR(ErrorMetric(model, solid, {}).error_m(model.parts, 1), 0.02, 0.002);
  CHECK_NEAR(ErrorMetric(model, solid, {}).error_m(model.parts, 2), 17.3, 0.5);
  std::swap(model.parts[0].level, model.parts[2].level);
  CHECK_NEAR(ErrorMetric(model, solid, {}).error_m(model.parts, 2), 17.3, 0.5);
}

TEST_CASE("A level that is right at rest and wrong when bent is seen, unless those bones are still") {
  Model model = make_figure(Figure::body);
  add_authored_level(model, 1, [](Part& part) { std::fill(part.joints.begin(), part.joints.end(), 0); });
  const Materials solid;
  const ErrorMetric metric(model, solid, {});
  CHECK(metric.look_of(model.parts, 1).at_rest.silhouette == 1);
  CHECK(metric.look_of(model.parts, 1).bent_silhouette < least_silhouette);
  CHECK(metric.error_m(model.parts, 1) > 0.1);
  Names all_but_hips;
  for (int node = 1; node < count_of(model.nodes); ++node) all_but_hips.push_back(model.nodes[node].name);
  CHECK(ErrorMetric(model, solid, all_but_hips).error_m(model.parts, 1) < 1e-5);
}

TEST_CASE("A level whose morph is wrong is seen, and one that has no morphs is compared without") {
  Model model = make_boulder(16);
  model.parts[0].morphs = {{"swell", 0, model.parts[0].normals}};
  add_authored_level(
      model, 1, [](Part& part) { std::fill(part.morphs[0].positions.begin(), part.morphs[0].positions.end(), 0); });
  const Materials solid;
  CHECK(ErrorMetric(model, solid, {}).error_m(model.parts, 1) > 0.9);
  CHECK(ErrorMetric(model, solid, {}).look_of(model.parts, 1).bent_silhouette < 0.5);
  model.parts[1].morphs.clear();
  CHECK(ErrorMetric(model, solid, {}).error_m(model.parts, 1) < 1e-5);
}

}  // namespace bakewell
