#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("character-lod-pinned gives the cost of a pin, and what it hides") {
  const RuleCheck rule("character-lod-pinned");
  DressedCharacter man;
  CHECK(rule.passes(man.dressed()));
  man.facts.spec.forced_lod = 0;
  CHECK(rule.message(man.dressed()) ==
        "It is pinned to level 0, so it draws 2000 triangles at any distance, where about 200 would do far away.");
  man.shirt.levels.resize(1);
  CHECK(rule.message(man.dressed()).ends_with("The pin hides the wrong level count of shirt."));
  man.facts.body.levels.resize(1);
  CHECK(rule.passes(man.dressed()));
}

}  // namespace bakewell
