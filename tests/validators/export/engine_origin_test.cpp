#include "kinds/road/engine_origin.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("engine-origin is a note while the origin stands, and an error once the land would move it") {
  const RuleCheck rule("engine-origin");
  CHECK(rule.passes(EngineOrigin{{}, Vec2{}}));
  CHECK(rule.finding(EngineOrigin{{680000, 5547000}}).severity == Severity::note);
  const Finding moved = rule.finding(EngineOrigin{{679000, 5547000}, Vec2{680000, 5547000}});
  CHECK(moved.severity == Severity::error);
  CHECK(mentions(moved.message, "1000 m away"));
  CHECK(mentions(moved.fix, "origin: [680000, 5547000]"));
}

}  // namespace bakewell
