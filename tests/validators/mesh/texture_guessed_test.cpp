#include "kinds/mesh/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("texture-guessed is graver the less likely the stand-in is") {
  using enum GuessedTexture::Place;
  const auto finding = [](GuessedTexture::Place place, const Names& rivals = {}) {
    return RuleCheck("texture-guessed").finding(GuessedTexture{"chair/wood.png", "other/wood.png", place, rivals});
  };
  CHECK(finding(own).severity == Severity::note);
  CHECK(finding(own, {"third/wood.png"}).severity == Severity::warning);
  CHECK(finding(elsewhere).severity == Severity::warning);
  CHECK(finding(with_another_model).severity == Severity::error);
  CHECK(finding(elsewhere).message ==
        "There is no chair/wood.png, so other/wood.png stands in for it by its name alone.");
}

}  // namespace bakewell
