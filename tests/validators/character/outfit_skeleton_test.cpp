#include "tests/support/rule_check.h"
#include "tests/validators/character/dressed_character.h"

namespace bakewell {

TEST_CASE("outfit-skeleton compares names, parents and bind poses") {
  const RuleCheck rule("outfit-skeleton");
  DressedCharacter man;
  CHECK(rule.passes(man.dressed()));
  Bone& hand = man.shirt.skeleton[2];
  SECTION("a bind pose") {
    man.worn.fit = Fit{{.moved = {{"spine", 0.004, 0.004}, {"hand", 0.025, 0.02}}}};
    CHECK(mentions(rule.message(man.dressed()),
                   "most at hand by 20.0 mm and 0.0°, which moves its vertices by up to 25.0 mm"));
    CHECK(RuleCheck("outfit-skeleton", "{distance: 0.03}").passes(man.dressed()));
  }
  SECTION("a scale") {
    man.worn.fit =
        Fit{{.moved = {{.name = "hand", .drift_m = 17, .scale = 100}}, .made_size_m = 0.34, .worn_size_m = 34}};
    CHECK(mentions(rule.message(man.dressed()), "0.01 times the scale of the body's, so it is 34 m across when worn"));
  }
  SECTION("no bone at all") {
    man.worn.is_left_behind = true;
    CHECK(rule.finding(man.dressed()).severity == Severity::warning);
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

TEST_CASE("outfit-skeleton says when the names differ only by a prefix") {
  const RuleCheck rule("outfit-skeleton");
  DressedCharacter man;
  for (Bone& bone : man.shirt.skeleton) bone.name.insert(0, "mixamorig1:");
  for (LodFacts& level : man.shirt.levels) level.weighted_bones = {"mixamorig1:hand", "mixamorig1:spine"};
  CHECK(mentions(rule.message(man.dressed()), "the outfit has `mixamorig1:` and the body none"));
  for (Bone& bone : man.facts.body.skeleton) bone.name.insert(0, "mixamorig:");
  CHECK(mentions(rule.message(man.dressed()), "the outfit has `mixamorig1:` and the body `mixamorig:`"));
  man.facts.body.skeleton[2].name = "mixamorig:paw";
  CHECK_FALSE(mentions(rule.message(man.dressed()), "prefix"));
}

}  // namespace bakewell
