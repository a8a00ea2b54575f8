#include "kinds/package/games/textures.h"

#include <algorithm>

#include "core/groups.h"
#include "kinds/texture/store.h"
#include "kinds/texture/unread_alpha.h"

namespace bakewell {
namespace {

using Role = TextureSlot::Role;

ImportedTexture settings_of(const ResolvedGame& game, size_t file) {
  const TextureImport& import = game.readings[file].texture.value();
  const std::string& path = game.files[file].path;
  ImportedTexture texture{game.engine, path, import.is_normal_map(), import.is_srgb, game.resolved[file].texture_users};
  // There the switch does nothing.
  const bool holds_floats = glob_matches("*.{exr,hdr}", file_name_of(path));
  if (game.is_in_gamma_space || holds_floats || import.purpose == TextureImport::Purpose::single_channel ||
      (game.engine == GameEngine::unity && texture.is_normal_map == true))
    texture.is_srgb.reset();
  return texture;
}

bool would_pay_for_alpha(const TextureImport& import) {
  return import.keeps_alpha && import.compression == TextureImport::Compression::usual && import.unity_format == 0 &&
         import.purpose == TextureImport::Purpose::surface;
}

}  // namespace

std::optional<GameTexture> texture_to_judge(const Project& project, const ResolvedGame& game, size_t file) {
  const std::optional<TextureImport>& import = game.readings[file].texture;
  if (!import) return std::nullopt;
  const std::string& path = game.files[file].path;
  GameTexture texture{settings_of(game, file)};
  std::vector<TextureUser>& users = texture.import.users;
  // To decode it costs nothing more where it is checked as a texture anyway.
  const bool is_decoded = project.contents.get<TextureContext>().names_by_source.contains(path);
  if (users.size() == 1 && users.front().slot.role == Role::opaque_colour && would_pay_for_alpha(*import) &&
      is_decoded && !game.files[file].is_root)
    texture.opaque_users = {users.front().file};
  std::erase_if(users, [](const TextureUser& user) { return user.slot.role == Role::unknown; });
  texture.is_only_named = users.empty() && texture.import.is_srgb == true &&
                          import->purpose == TextureImport::Purpose::surface &&
                          usage_by_name(path) == TextureUsage::normal;
  if (texture.is_only_named) users.push_back({{Role::normal}});
  return users.empty() ? std::nullopt : std::optional(texture);
}

void check_game_texture(Build& build, const Subject& subject, const GameTexture& texture) {
  const std::string& path = texture.import.path;
  const auto picture = [&]() -> const PictureFacts& { return TextureStore(build).inspect({path}).value.facts; };
  if (!texture.is_only_named || holds_normals(picture())) build.diagnostics.validate(subject, texture.import);
  const bool is_in_unity = texture.import.engine == GameEngine::unity;
  for (const std::string& user : texture.opaque_users)
    note_use_of_alpha(build, {path}, path, {.subject = subject, .user = user, .is_in_unity = is_in_unity});
}

ImportedTexture import_of_package(const std::string& path, const PackagedTexture& packaged) {
  static const Names of_surfaces{"", "TC_BC7", "TC_Default", "TC_Masks", "TC_Normalmap"};
  ImportedTexture texture{GameEngine::unreal, path, packaged.compression == "TC_Normalmap", packaged.is_srgb};
  if (packaged.group == "TEXTUREGROUP_UI" || !contains(of_surfaces, packaged.compression)) return texture;
  std::optional<TextureUsage> usage = usage_by_name(path);
  // A material is as likely to sample one of these as a colour.
  const std::string name = lower_case(file_name_of(path));
  if (usage == TextureUsage::data &&
      (name.find("mask") != std::string::npos || name.find("opacity") != std::string::npos))
    usage.reset();
  if (usage == TextureUsage::colour) texture.users = {{{Role::colour}}};
  if (usage == TextureUsage::data) texture.users = {{{Role::data}}};
  if (usage == TextureUsage::normal) texture.users = {{{Role::normal}}};
  const std::string& compression = packaged.compression;
  if (!usage && (compression == "TC_Normalmap" || compression == "TC_Masks"))
    texture.users = {{{compression == "TC_Masks" ? Role::data : Role::normal, compression}}};
  return texture;
}

}  // namespace bakewell
