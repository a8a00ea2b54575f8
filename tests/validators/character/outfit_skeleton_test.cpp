#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("outfit-skeleton compares names, parents and bind poses") {
  const RuleCheck rule("outfit-skeleton");
  DressedCharacter man;
  CHECK(rule.passes(man.dressed()));
  Bone& hand = man.shirt.skeleton[2];
  SECTION("a bind pose") {
    hand.position[0] += 0.02;
    CHECK(mentions(rule.message(man.dressed()), "most at hand by 20.0 mm"));
    CHECK(RuleCheck("outfit-skeleton", "{distance: 0.03}").passes(man.dressed()));
  }
  SECTION("a parent") {
    hand.parent = 0;
    CHECK(mentions(rule.message(man.dressed()), "hand (under hips, not spine)"));
  }
  SECTION("a name") {
    man.facts.body.skeleton[2].name = "paw";
    CHECK(mentions(rule.message(man.dressed()), "the body lacks 1 bone: hand"));
  }
}

}  // namespace bakewell
