#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("outfit-bone-starved names the levels at which the body drops a weighted bone") {
  const RuleCheck rule("outfit-bone-starved");
  DressedCharacter man;
  man.facts.body.levels[2].dropped_bones = {"prop"};
  CHECK(rule.passes(man.dressed()));
  man.facts.body.levels[2].dropped_bones = {"hand", "prop"};
  CHECK(rule.message(man.dressed()).ends_with("does not animate at level 2 (hand)."));
  man.facts.spec.forced_lod = 1;
  CHECK(rule.passes(man.dressed()));
}

}  // namespace bakewell
