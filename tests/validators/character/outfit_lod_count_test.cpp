#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("outfit-lod-count wants a level of the outfit for each of the body's") {
  const RuleCheck rule("outfit-lod-count");
  DressedCharacter man;
  CHECK(rule.passes(man.dressed()));
  man.shirt.levels.resize(2);
  CHECK(rule.message(man.dressed()).starts_with("Outfit 'shirt' has 2 LOD levels and body 'man' has 3"));
  CHECK(rule.finding(man.dressed()).subject.where.line == 7);
  man.facts.spec.outfits[0].lod_map = {0, 1, 2};
  CHECK(rule.finding(man.dressed()).fix == "Give it 3 numbers, each from 0 to 1.");
  man.facts.spec.outfits[0].lod_map = {0, 1, 1};
  CHECK(rule.passes(man.dressed()));
  man.facts.spec.forced_lod = 3;
  CHECK(rule.message(man.dressed()) == "It is pinned to level 3, and body 'man' has only 3 levels.");
}

}  // namespace bakewell
