#include "geometry/levels/gauge.h"

#include <algorithm>
#include "core/groups.h"
#include "tests/support/level_models.h"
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
  const Looks solid;
  CHECK_NEAR(Gauge(model, solid, {}).error_m(model.parts, 1), 0.02, 0.002);
  CHECK_NEAR(Gauge(model, solid, {}).error_m(model.parts, 2), 17.3, 0.5);
  std::swap(model.parts[0].level, model.parts[2].level);
  CHECK_NEAR(Gauge(model, solid, {}).error_m(model.parts, 2), 17.3, 0.5);
}

TEST_CASE("A level that is right at rest and wrong when bent is seen, unless those bones are still") {
  Model model = make_figure(Figure::body);
  add_authored_level(model, 1, [](Part& part) { std::fill(part.joints.begin(), part.joints.end(), 0); });
  const Looks solid;
  const Gauge gauge(model, solid, {});
  CHECK(gauge.cover_by(model.parts, 1).kept == 1);
  CHECK(gauge.bent_silhouette(model.parts, 1) < least_silhouette);
  CHECK(gauge.error_m(model.parts, 1) > 0.1);
  Names all_but_hips;
  for (int node = 1; node < count_of(model.nodes); ++node) all_but_hips.push_back(model.nodes[node].name);
  CHECK(Gauge(model, solid, all_but_hips).error_m(model.parts, 1) < 1e-5);
}

}  // namespace bakewell
