#include "kinds/package/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("texture-setting holds each use of a texture against its import settings") {
  using enum TextureSlot::Role;
  const RuleCheck rule("texture-setting");
  const auto used_as = [](const std::vector<TextureSlot::Role>& roles, bool is_normal_map,
                          std::optional<bool> is_srgb) {
    ImportedTexture texture{GameEngine::unity, "a.png", is_normal_map, is_srgb};
    for (const TextureSlot::Role role : roles) texture.users.push_back({{role, "_Slot"}, "A.mat"});
    return texture;
  };
  CHECK(rule.message(used_as({normal}, false, true)) ==
        "A.mat uses it as a normal map, in _Slot, and it is imported as sRGB colour.");
  CHECK(rule.finding(used_as({normal}, false, false)).fix == "Set its Texture Type to Normal map.");
  CHECK(rule.passes(used_as({normal}, true, {})));
  CHECK(mentions(rule.message(used_as({opaque_colour}, true, {})), "imported as a normal map"));
  CHECK(mentions(rule.message(used_as({colour}, false, false)), "with sRGB off"));
  CHECK(mentions(rule.message(used_as({data}, false, true)), "as data"));
  for (const bool is_srgb : {false, true}) CHECK(rule.passes(used_as({colour, data}, false, is_srgb)));
  CHECK(rule.passes(used_as({data}, false, {})));
}

}  // namespace bakewell
