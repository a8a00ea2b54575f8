#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("ik-target-feedback finds a target below its own chain") {
  const RuleCheck rule("ik-target-feedback");
  DressedCharacter man;
  man.facts.spec.ik = {{.chain = {"spine"}, .target_bone = "prop"}};
  CHECK(rule.passes(man.dressed()));
  man.facts.spec.ik[0].target_bone = "hand";
  CHECK(rule.message(man.dressed()).ends_with("aims at bone 'hand', which moves with its own 'spine'."));
}

}  // namespace bakewell
