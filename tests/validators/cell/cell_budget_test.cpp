#include "kinds/cell/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("cell-budget judges each figure that a convention limits, and names what it goes on") {
  const CellLoad cell{{.cells = 9,
                       .triangles = 1200,
                       .draws = 40,
                       .bytes = 3 << 20,
                       .triangles_of = {{"the roads", 200}, {"mesh/oak", 1000}}},
                      750,
                      {{0, 0}, {100, 100}}};
  CHECK(RuleCheck("cell-budget").passes(cell));
  CHECK(RuleCheck::with_convention("cell-budget", "triangles: 1200, draws: 40, memory: 3M").passes(cell));
  CHECK(RuleCheck::with_convention("cell-budget", "triangles: 1199, draws: 39, memory: 2M").findings(cell).size() == 3);
  const Finding finding = RuleCheck::with_convention("cell-budget", "triangles: 1000").finding(cell);
  CHECK(mentions(finding.message, "8 other cells within 750 m"));
  CHECK(mentions(finding.message, "goes on mesh/oak"));
  CHECK(finding.at == Vec2{50, 50});
}

}  // namespace bakewell
