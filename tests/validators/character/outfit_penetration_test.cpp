#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("outfit-penetration gives the levels, and the bone and depth at the worst") {
  const RuleCheck rule("outfit-penetration");
  DressedCharacter man;
  auto& found = man.worn.fit.emplace().penetrations;
  found = {{1, 0.02, 0.01, 0.05, "hips"}};
  CHECK(rule.passes(man.dressed()));
  found = {{1, 0.04, 0.0009, 0.05, "hips"}};
  CHECK(rule.passes(man.dressed()));
  found = {{1, 0.04, 0.001, 0.05, "hips"}, {2, 0.3, 0.01, 0.012, "spine"}};
  CHECK(rule.message(man.dressed()) ==
        "Body 'man' comes through outfit 'shirt' at levels 1 and 2. At level 2 it shows in 30% of what was covered, "
        "by up to 12 mm, near bone 'spine'.");
  CHECK(RuleCheck("outfit-penetration", "0.5").passes(man.dressed()));
  man.facts.spec.forced_lod = 0;
  CHECK(rule.passes(man.dressed()));
}

TEST_CASE("outfit-penetration allows more in a pose, and names its clip") {
  const RuleCheck rule("outfit-penetration");
  DressedCharacter man;
  man.facts.stances = {{"Roll", 0.5}};
  Fit& fit = man.worn.fit.emplace();
  fit.penetrations = {{0, 0.03, 0.01, 0.02, "hand", 0}};
  CHECK(rule.passes(man.dressed()));
  fit.penetrations[0].share = 0.05;
  CHECK(mentions(rule.message(man.dressed()), "In clip 'Roll' at 0.50 s it shows in 5% of what was covered"));
  fit.penetrations.push_back({0, 0.03, 0.01, 0.02, "spine"});
  CHECK(mentions(rule.message(man.dressed()), "at level 0. In the bind pose it shows in 3%"));
  fit.cloth_m2 = 2;
  CHECK(rule.passes(man.dressed()));
}

TEST_CASE("outfit-penetration does not ask for a key that is there") {
  const RuleCheck rule("outfit-penetration");
  DressedCharacter man;
  man.worn.fit.emplace().penetrations = {{1, 0.3, 0.01, 0.05, "hips"}};
  CHECK(rule.finding(man.dressed()).fix.starts_with("Give mesh 'shirt' the key `lods: {match: man}`"));
  man.worn.sets_levels = true;
  CHECK(mentions(rule.finding(man.dressed()).fix, "replace what sets its levels"));
  man.worn.match = "man";
  CHECK_FALSE(mentions(rule.finding(man.dressed()).fix, "lods"));
}

}  // namespace bakewell
