#include "tests/support/rule_check.h"
#include "world/terrain_readings.h"

namespace bakewell {

TEST_CASE("survey-suspect finds sawing heights and a lone plateau, but not a slope or a plain") {
  const RuleCheck rule("survey-suspect");
  const auto survey = [](double (*height_m)(Vec2)) {
    TerrainReadings terrain{.ground_z = height_m};
    for (int step = 0; step < 40; ++step) {
      const Vec2 at{step * 2.0, 0};
      terrain.readings.push_back({at, height_m(at), IdKind("tile")("land/x0_y0")});
    }
    return terrain;
  };
  CHECK(rule.passes(survey([](Vec2 at) { return at.x / 2; })));
  CHECK(rule.passes(survey([](Vec2) { return 10.0; })));
  const auto teeth = [](Vec2 at) { return floor_int(at.x / 10) % 2 == 0 ? 10.0 : 17.0; };
  CHECK(rule.message(survey(teeth)).starts_with("Its readings saw between 17.0 m and 10.0 m near (40.0, 0.0)"));
  const auto plateau = [](Vec2 at) { return distance(at, {40, 0}) < 50 ? 17.0 : 10.0; };
  CHECK(
      rule.message(survey(plateau)).starts_with("40 readings around (40.0, 0.0), on tile/land/x0_y0, are all 17.00 m"));
}

}  // namespace bakewell
