#pragma once

#include <optional>
#include <string_view>

namespace bakewell {

/// What Unity or Godot is told to make of an image, for a desktop build.
struct TextureImport {
  enum class Purpose : char {
    surface,
    normal_map,
    single_channel,
    other,  ///< Such as a sprite or a lightmap.
  };
  enum class Compression : char { none, usual, high_quality };
  /// What becomes of a side that is no power of two.
  enum class Rounding : char { none, nearest, up, down };

  Purpose purpose = Purpose::surface;
  Compression compression = Compression::usual;
  Rounding rounding = Rounding::none;
  std::optional<bool> is_srgb;  ///< Nothing where the shader decides.
  bool keeps_alpha = true;
  bool makes_alpha = false;  ///< From the image's brightness.
  bool has_mipmaps = true;
  bool is_cube = false;
  bool is_readable = false;      ///< Scripts may read it, so the engine keeps a second copy.
  int most_size = 0;             ///< 0 for no limit.
  int unity_format = 0;          ///< The number of the format that was chosen for it. 0 for none.
  bool refuses_normals = false;  ///< Otherwise Godot makes it a normal map once it sees it used as one.

  /// Nothing where that is left to the engine, or makes no difference.
  std::optional<bool> is_normal_map() const {
    if (purpose == Purpose::normal_map) return true;
    return refuses_normals ? std::optional(false) : std::nullopt;
  }
};

/// Unity's, for an image that it has yet to see.
inline constexpr TextureImport usual_unity_import{
    .rounding = TextureImport::Rounding::nearest, .is_srgb = true, .most_size = 2048};
inline constexpr TextureImport usual_godot_import{.compression = TextureImport::Compression::none,
                                                  .has_mipmaps = false};

/// From a .meta file. Nothing if it is not a texture's.
std::optional<TextureImport> unity_texture_import(std::string_view meta);
/// From an .import file of Godot 3 or 4. Nothing if it is not a texture's.
std::optional<TextureImport> godot_texture_import(std::string_view import);

}  // namespace bakewell
