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

TEST_CASE("ik-target-feedback finds two chains that aim at each other, once") {
  const RuleCheck rule("ik-target-feedback");
  DressedCharacter man;
  man.facts.spec.ik = {{.chain = {"spine", "hand"}, .target_bone = "prop"}, {.chain = {"prop"}, .target_bone = "hips"}};
  CHECK(rule.passes(man.dressed()));
  man.facts.spec.ik[1].target_bone = "hand";
  CHECK(rule.message(man.dressed()) ==
        "The chain spine to hand aims at bone 'prop', which moves with the chain prop. That aims at 'hand', which "
        "moves with the first chain's 'hand'.");
}

}  // namespace bakewell
