#include "formats/links/texture_import.h"

#include <algorithm>

#include "formats/links/sidecar_values.h"

namespace bakewell {
namespace {

using Compression = TextureImport::Compression;
using Purpose = TextureImport::Purpose;

int number_in_meta(std::string_view text, const std::string& key, int usual) {
  return whole_number_or(value_in_meta(text, key), usual);
}

/// Empty if that platform has none.
std::string_view unity_platform_settings(std::string_view meta, const std::string& platform) {
  constexpr std::string_view key = " buildTarget: ";
  const size_t at = meta.find(std::string(key) + platform);
  return at == std::string_view::npos ? "" : meta.substr(at, meta.find(key, at + 1) - at);
}

Purpose purpose_in_meta(std::string_view meta) {
  switch (number_in_meta(meta, "textureType", 0)) {
    case 1:
      return Purpose::normal_map;
    case 10:
      return Purpose::single_channel;
    // Before 5.5, -1 was a plain texture and 5 one with advanced settings.
    case -1:
    case 0:
    case 5:
      return number_in_meta(meta, "externalNormalMap", 0) == 1 ? Purpose::normal_map : Purpose::surface;
    default:
      return Purpose::other;
  }
}

void read_unity_format(std::string_view meta, TextureImport& import) {
  constexpr int old_true_colour = -3;
  const std::string_view desktop = unity_platform_settings(meta, "Standalone");
  const bool is_overridden = !desktop.empty() && number_in_meta(desktop, "overridden", 1) == 1;
  const std::string_view settings = is_overridden ? desktop : unity_platform_settings(meta, "DefaultTexturePlatform");
  import.most_size = number_in_meta(meta, "maxTextureSize", import.most_size);
  import.most_size = std::max(0, number_in_meta(settings, "maxTextureSize", import.most_size));
  // Since 5.5 the format outside the platforms' settings is a leftover.
  const bool is_old = meta.find(" sRGBTexture: ") == std::string_view::npos;
  const int format = number_in_meta(settings.empty() && is_old ? meta : settings, "textureFormat", -1);
  import.unity_format = std::max(0, format);
  const int compression = number_in_meta(settings.empty() ? meta : settings, "textureCompression", 1);
  if (compression == 0 || format == old_true_colour) import.compression = Compression::none;
  if (compression == 2) import.compression = Compression::high_quality;
}

}  // namespace

std::optional<TextureImport> unity_texture_import(std::string_view meta) {
  if (meta.find("\nTextureImporter:") == std::string_view::npos) return std::nullopt;
  const int type = number_in_meta(meta, "textureType", 0);
  TextureImport import = usual_unity_import;
  import.purpose = purpose_in_meta(meta);
  import.refuses_normals = import.purpose != Purpose::normal_map;
  constexpr int sprite_type = 8;
  const int rounding = std::clamp(number_in_meta(meta, "nPOTScale", 1), 0, 3);
  import.rounding = static_cast<TextureImport::Rounding>(type == sprite_type ? 0 : rounding);
  import.is_srgb = number_in_meta(meta, "sRGBTexture", 1 - int{value_in_meta(meta, "linearTexture") == "1"}) == 1;
  const int alpha_usage = number_in_meta(meta, "alphaUsage", 1);
  import.keeps_alpha = alpha_usage == 1;
  import.makes_alpha = alpha_usage == 2 || number_in_meta(meta, "grayScaleToAlpha", 0) == 1;
  import.has_mipmaps = number_in_meta(meta, "enableMipMap", 1) == 1;
  import.is_cube = number_in_meta(meta, "textureShape", 1) == 2;
  import.is_readable = number_in_meta(meta, "isReadable", 0) == 1;
  read_unity_format(meta, import);
  return import;
}

std::optional<TextureImport> godot_texture_import(std::string_view import) {
  if (value_in_import(import, "importer") != "\"texture\"") return std::nullopt;
  const auto number = [&](const char* key, const char* key_in_godot_3 = "") {
    const std::string value = value_in_import(import, key);
    return whole_number_or(value.empty() ? value_in_import(import, key_in_godot_3) : value, 0);
  };
  constexpr int vram_compressed = 2;
  constexpr int basis_universal = 4;
  TextureImport texture = usual_godot_import;
  if (const int mode = number("compress/mode"); mode == vram_compressed || mode == basis_universal) {
    const bool is_fine = mode == basis_universal || number("compress/high_quality", "compress/bptc_ldr") == 1;
    texture.compression = is_fine ? Compression::high_quality : Compression::usual;
    // It only chooses the compression.
    if (number("compress/normal_map") == 1) texture.purpose = Purpose::normal_map;
    texture.refuses_normals = number("compress/normal_map") == 2;
  }
  // Only Godot 3 has it. Unless it is on, the shader decides.
  if (whole_number_or(value_in_import(import, "flags/srgb"), 0) == 1) texture.is_srgb = true;
  texture.has_mipmaps = number("mipmaps/generate", "flags/mipmaps") == 1;
  texture.most_size = std::max(0, number("process/size_limit", "size_limit"));
  return texture;
}

}  // namespace bakewell
