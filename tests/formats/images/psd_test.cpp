#include "formats/images/psd.h"
#include "tests/support/image_files.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Of one pixel.
struct PsdFile {
  int mode = 3;
  int channels = 4;
  std::string samples;  ///< With the word that says how they are packed.
  int depth = 8;
  bool has_transparency = false;
  std::string palette;
  std::string resources;

  StoredImage read() const {
    const auto section = [](const std::string& bytes) { return big_endian(bytes.size(), 4) + bytes; };
    return read_psd("8BPS" + big_endian(1, 2) + std::string(6, '\0') + big_endian(channels, 2) + big_endian(1, 4) +
                    big_endian(1, 4) + big_endian(depth, 2) + big_endian(mode, 2) + section(palette) +
                    section(resources) + section(has_transparency ? section("\xFF\xFF") : "") + samples);
  }
  Rgba pixel() const { return colours_of(read()).at(0); }
};

std::string psd_resource(int id, const std::string& data) {
  return "8BIM" + big_endian(id, 2) + big_endian(0, 2) + big_endian(data.size(), 4) + data;
}

}  // namespace

TEST_CASE("A Photoshop file's first saved mask is its fourth channel, and any more are named") {
  CHECK(PsdFile{3, 4, byte_string({0, 0, 200, 160, 140, 128})}.pixel() == Rgba{200, 160, 140, 128});
  CHECK(PsdFile{3, 5, byte_string({0, 0, 200, 160, 140, 128, 9})}.read().losses.size() == 1);
}

TEST_CASE("A Photoshop file's transparency is freed of its white matte, if it has one") {
  CHECK(PsdFile{3, 4, byte_string({0, 0, 255, 191, 127, 128}), 8, true}.pixel() == Rgba{255, 128, 0, 128});
  CHECK(PsdFile{3, 4, byte_string({0, 0, 100, 60, 20, 128}), 8, true}.pixel() == Rgba{100, 60, 20, 128});
  CHECK(PsdFile{4, 5, byte_string({0, 0, 255, 0, 0, 100, 128}), 8, true}.pixel() == Rgba{100, 0, 0, 128});
}

TEST_CASE("A Photoshop file may be deep and packed, or indexed") {
  CHECK(PsdFile{1, 1, byte_string({0, 1, 0, 2, -1, 90}), 16}.pixel() == Rgba{90, 90, 90, 255});
  const std::string palette = std::string(256, '\1') + std::string(256, '\2') + std::string(256, '\3');
  CHECK(PsdFile{2, 1, byte_string({0, 0, 7}), 8, false, palette, psd_resource(1047, big_endian(7, 2))}.pixel() ==
        Rgba{1, 2, 3, 0});
}

TEST_CASE("A Photoshop file with no flattened picture, or in Lab colour, is refused as that") {
  const PsdFile unflattened{.resources = psd_resource(1057, big_endian(1, 4) + big_endian(0, 2))};
  CHECK(mentions(cause_of_refusal([&] { unflattened.read(); }), "Maximize Compatibility"));
  CHECK(mentions(cause_of_refusal([] { PsdFile{9}.read(); }), "Lab colour"));
}

}  // namespace bakewell
