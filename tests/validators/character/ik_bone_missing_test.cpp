#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("ik-bone-missing suggests the nearest name, at the line of the chain") {
  const RuleCheck rule("ik-bone-missing");
  DressedCharacter man;
  man.facts.spec.ik = {{.chain = {"spine", "hand"}, .target_bone = "prop", .where = {"people.yaml", 9}}};
  CHECK(rule.passes(man.dressed()));
  man.facts.spec.ik[0].target_bone = "porp";
  CHECK(rule.message(man.dressed()) == "The body has no bone 'porp'. Did you mean 'prop'?");
  CHECK(rule.finding(man.dressed()).subject.where.line == 9);
}

}  // namespace bakewell
