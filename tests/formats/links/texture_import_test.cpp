#include "formats/links/texture_import.h"

#include "core/text.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A Unity texture has the desktop's settings only where those override the default") {
  const std::string meta = R"(guid: 1
TextureImporter:
  mipmaps:
    enableMipMap: 0
    sRGBTexture: 0
  textureFormat: 1
  maxTextureSize: 2048
  textureType: 1
  platformSettings:
  - buildTarget: DefaultTexturePlatform
    maxTextureSize: 1024
    textureFormat: -1
    textureCompression: 0
    overridden: 0
  - buildTarget: Standalone
    maxTextureSize: 256
    textureFormat: 25
    textureCompression: 1
    overridden: WHETHER
  - buildTarget: Android
    maxTextureSize: 64
    overridden: 1
)";
  const TextureImport usual = unity_texture_import(replace_all(meta, "WHETHER", "0")).value();
  CHECK((usual.most_size == 1024 && usual.unity_format == 0 && usual.compression == TextureImport::Compression::none));
  CHECK((!usual.has_mipmaps && usual.is_srgb == false && usual.is_normal_map() == true));
  const TextureImport own = unity_texture_import(replace_all(replace_all(meta, "WHETHER", "1"), "\n", "\r\n")).value();
  CHECK((own.most_size == 256 && own.unity_format == 25));
  CHECK(!unity_texture_import("guid: 1\nModelImporter:\n"));

  const TextureImport old =
      unity_texture_import("\nTextureImporter:\n  linearTexture: 1\n  textureFormat: -3\n  textureType: 5\n").value();
  CHECK((old.is_srgb == false && old.compression == TextureImport::Compression::none));
}

TEST_CASE("Godot 3 and 4 have other keys for one texture's settings") {
  const std::string start = "[remap]\nimporter=\"texture\"\n[params]\ncompress/mode=2\n";
  const TextureImport three = godot_texture_import(start + "flags/mipmaps=true\nflags/srgb=1\nsize_limit=64\n").value();
  const TextureImport four =
      godot_texture_import(start + "mipmaps/generate=true\nprocess/size_limit=64\ncompress/normal_map=2\n").value();
  for (const TextureImport& import : {three, four})
    CHECK((import.has_mipmaps && import.most_size == 64 && import.compression == TextureImport::Compression::usual));
  CHECK((three.is_srgb == true && !three.is_normal_map()));
  CHECK((!four.is_srgb && four.is_normal_map() == false));
  CHECK(!godot_texture_import("[remap]\nimporter=\"scene\"\n"));
}

}  // namespace bakewell
