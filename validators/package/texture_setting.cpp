#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::texture_setting {

using Role = TextureSlot::Role;

/// One engine's words for each mend.
struct Mends {
  const char* make_normal_map;
  const char* make_colour;
  const char* turn_srgb_on;
  const char* turn_srgb_off;
};

const Mends& mends_in(GameEngine engine) {
  static constexpr Mends unreal{"Set its Compression Settings to Normalmap, and turn sRGB off.",
                                "Set its Compression Settings to Default, and turn sRGB on.", "Turn its sRGB on.",
                                "Turn its sRGB off, and sample it as Linear Color or Masks."};
  static constexpr Mends unity{"Set its Texture Type to Normal map.", "Set its Texture Type to Default.",
                               "Turn on its sRGB (Color Texture).", "Turn off its sRGB (Color Texture)."};
  static constexpr Mends godot{"In the Import dock, set Normal Map to Enable, and in Godot 3 Srgb to Disable.",
                               "In the Import dock, set Normal Map to Disable.",
                               "In the Import dock, set Srgb to Detect.", "In the Import dock, set Srgb to Disable."};
  if (engine == GameEngine::unreal) return unreal;
  return engine == GameEngine::unity ? unity : godot;
}

/// Null if there is none.
const TextureUser* user_as(const ImportedTexture& texture, Role role) {
  const auto has_it = [&](const TextureUser& user) { return user.slot.role == role; };
  const auto found = std::find_if(texture.users.begin(), texture.users.end(), has_it);
  return found == texture.users.end() ? nullptr : &*found;
}

void report(RuleContext& context, const TextureUser& user, const char* use, const char* setting, const char* mend) {
  std::string evidence = fmt::format("{} uses it as {}, in {}", user.file, use, user.slot.name);
  if (user.file.empty())
    evidence = user.slot.name.empty() ? fmt::format("It is named as {}", use)
                                      : fmt::format("It is compressed as {}, with {}", use, user.slot.name);
  context.report(fmt::format("{}, and it is imported {}.", evidence, setting), {}, mend).naming({use});
}

void check(const ImportedTexture& texture, RuleContext& context) {
  const Mends& mends = mends_in(texture.engine);
  const TextureUser* normal = user_as(texture, Role::normal);
  const TextureUser* data = user_as(texture, Role::data);
  const TextureUser* colour = user_as(texture, Role::colour);
  if (colour == nullptr) colour = user_as(texture, Role::opaque_colour);

  if (normal != nullptr && texture.is_srgb == true) {
    report(context, *normal, "a normal map", "as sRGB colour", mends.make_normal_map);
  } else if (normal != nullptr && !normal->file.empty() && texture.is_normal_map == false) {
    report(context, *normal, "a normal map", "as a plain picture", mends.make_normal_map);
  } else if (colour != nullptr && texture.is_normal_map == true) {
    report(context, *colour, "colour", "as a normal map", mends.make_colour);
  } else if (colour != nullptr && normal == nullptr && data == nullptr && texture.is_srgb == false) {
    report(context, *colour, "colour", "with sRGB off", mends.turn_srgb_on);
  } else if (data != nullptr && colour == nullptr && texture.is_srgb == true) {
    report(context, *data, "data", "as sRGB colour", mends.turn_srgb_off);
  }
}

const Rule rule(
    {.id = "texture-setting",
     .severity = Severity::warning,
     .finds = "A texture whose import settings in Unreal, Unity or Godot contradict its use, such as sRGB "
              "on a normal map.",
     .harm = "The surface is lit from the wrong side, is too shiny or too dull, or its colours are washed out.",
     .fix = "Change the setting in the engine's editor. If the setting is right, rename the texture, or "
            "put another in that material."},
    check);

}  // namespace bakewell::texture_setting
