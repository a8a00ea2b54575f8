#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-lod-count takes its severity from the convention") {
  CHECK(RuleCheck::with_convention("mesh-lod-count", "lods: 2").passes(sound_mesh()));
  const Finding finding = RuleCheck::with_convention("mesh-lod-count", "lods: 3, severity: note").finding(sound_mesh());
  CHECK(finding.message == "It has 2 levels, and should have at least 3. That is set at rules.yaml:2.");
  CHECK(finding.severity == Severity::note);
}

}  // namespace bakewell
