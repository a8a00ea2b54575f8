#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-surface measures a warp") {
  const RuleCheck rule("road-surface");
  CHECK(rule.passes(PavingFacts{.warp = {1, 1, {1, 2}, 0.6}}));
  CHECK(rule.message(PavingFacts{.warp = {2.5, 1, {1, 2}, 0.73}}) ==
        "2.5 m² of its carriageway is steeper than 50%. At (1.0, 2.0) it slopes by 73%.");
}

TEST_CASE("road-surface passes each defect up to its limit, and names the other road") {
  const RuleCheck rule("road-surface");
  const auto facts = [](DefectKind kind, double size) {
    return PavingFacts{.defects = {{{kind, {size, {3, 4}, road_id("low")}}}}};
  };
  for (const auto& [kind, most, words] :
       {std::tuple(DefectKind::step, 0.03, "stands 1.50 m above road/low"),
        {DefectKind::kink, 0.03, "a step or a kink of 1.50 m"},
        {DefectKind::pinch, 0.0, "for 1.5 m a wheel has no carriageway"},
        {DefectKind::overlap, 1.0, "1.5 m² of it is laid on road/low"},
        {DefectKind::wall_in_lane, 0.25, "1.5 m of its wall stands in the carriageway of road/low"},
        {DefectKind::daylight, 0.02, "its skirt ends 1.50 m above the ground"}}) {
    CHECK(rule.passes(facts(kind, most)));
    CHECK_FALSE(rule.passes(facts(kind, most + 0.01)));
    CHECK(mentions(rule.message(facts(kind, 1.5)), words));
  }
}

}  // namespace bakewell
