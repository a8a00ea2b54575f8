#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("asset-name matches the whole name of a file, and gives the studio's reason") {
  const auto rule = RuleCheck::with_convention("asset-name", "name: 'SM_[A-Z]\\w*', reason: see the bible");
  CHECK(rule.passes(SourceName{"my props/SM_Mug.fbx"}));
  CHECK_FALSE(rule.passes(SourceName{"SM_Mug v2.fbx"}));
  CHECK(rule.message(SourceName{"SM_Props/mug.fbx"}) ==
        "Its file is called 'mug', which does not match SM_[A-Z]\\w*. That is set at rules.yaml:2: see the bible.");
  CHECK(rule.finding(SourceName{"mug.fbx"}).plain_message ==
        "Its file is called 'mug', and its name should be 'SM_', then a capital letter, then any letters, digits or "
        "'_'. That is set at rules.yaml:2: see the bible.");
  CHECK(RuleCheck("asset-name").passes(SourceName{"mug.fbx"}));
}

TEST_CASE("asset-name does not hang on a pattern that could match in very many ways") {
  const auto rule = RuleCheck::with_convention("asset-name", "name: '([a-z]+_?)+'");
  CHECK_FALSE(rule.passes(SourceName{std::string(200, 'a') + " 2.fbx"}));
}

}  // namespace bakewell
