#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("outfit-penetration gives the levels, and the bone and depth at the worst") {
  const RuleCheck rule("outfit-penetration");
  DressedCharacter man;
  man.facts.penetrations = {{0, 1, {0.02, 0.01, 0.05, "hips"}}};
  CHECK(rule.passes(man.dressed()));
  man.facts.penetrations = {{0, 1, {0.04, 0.0009, 0.05, "hips"}}};
  CHECK(rule.passes(man.dressed()));
  man.facts.penetrations = {{0, 1, {0.04, 0.001, 0.05, "hips"}}, {0, 2, {0.3, 0.01, 0.012, "spine"}}};
  CHECK(rule.message(man.dressed()) ==
        "Body 'man' comes through outfit 'shirt' at levels 1 and 2. At level 2 it shows in 30% of what was covered, "
        "by up to 12 mm, near bone 'spine'.");
  CHECK(RuleCheck("outfit-penetration", "0.5").passes(man.dressed()));
  man.facts.spec.forced_lod = 0;
  CHECK(rule.passes(man.dressed()));
}

}  // namespace bakewell
