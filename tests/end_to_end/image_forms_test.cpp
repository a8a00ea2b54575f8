#include "core/encoding.h"
#include "core/serial.h"
#include "tests/support/image_files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Each file is named as a PNG file, which none is.
Run build_image(const Scratch& project, const std::string& bytes, const std::string& keys) {
  project.write("image.png", bytes);
  project.manifest("textures: {t: {source: image.png, " + keys + "}}");
  return project.build();
}

std::vector<Rgba> published(const std::string& bytes, const std::string& keys = "") {
  const Scratch project;
  const Run run = build_image(project, bytes, keys);
  INFO(run.output);
  REQUIRE(run.findings.empty());
  return png_pixels(project.read("out/textures/t.png"));
}

std::string refusal_of_image(const std::string& bytes) {
  return build_image(Scratch(), bytes, "").message("source-unreadable");
}

/// Of 8-bit samples, the last of which is an extra one if there are over three.
std::string one_pixel_tiff(bool is_big_endian, int photometric, int extra, const std::string& samples) {
  const auto number = [&](size_t value, int size) {
    const std::string bytes = big_endian(value, size);
    return is_big_endian ? bytes : std::string(bytes.rbegin(), bytes.rend());
  };
  std::vector<std::pair<size_t, size_t>> tags{
      {256, 1},    {257, 1}, {258, 8}, {262, photometric}, {273, 8}, {277, samples.size()}, {279, samples.size()},
      {338, extra}};
  if (samples.size() == 3) tags.pop_back();
  std::string file = (is_big_endian ? "MM" : "II") + number(42, 2) + number(16, 4) + samples;
  file.resize(16);
  file += number(tags.size(), 2);
  for (const auto& [tag, value] : tags)
    file += number(tag, 2) + number(3, 2) + number(1, 4) + number(value, 2) + number(0, 2);
  return file + number(0, 4);
}

/// 32 pixels a side.
std::vector<Rgba> stripes(const Rgba& even, const Rgba& odd) {
  std::vector<Rgba> pixels(size_t{32} * 32, even);
  for (size_t at = 1; at < pixels.size(); at += 2) pixels[at] = odd;
  return pixels;
}

}  // namespace

TEST_CASE("A TIFF file's fourth channel is what its tag says, in either byte order") {
  for (const bool is_big_endian : {false, true}) {
    const auto with_extra = [&](int extra) {
      return published(one_pixel_tiff(is_big_endian, 2, extra, byte_string({100, 60, 20, 128}))).at(0);
    };
    CHECK(with_extra(0) == Rgba{100, 60, 20, 128});
    CHECK(with_extra(1) == Rgba{199, 120, 40, 128});
    CHECK(with_extra(2) == Rgba{100, 60, 20, 128});
  }
  CHECK(published(one_pixel_tiff(false, 5, 2, byte_string({0, 255, 255, 0, 128}))).at(0) == Rgba{255, 0, 0, 128});
  CHECK(mentions(refusal_of_image(one_pixel_tiff(false, 8, 0, "abc")), "Lab colour"));
}

TEST_CASE("A WebP file keeps the colours under its alpha") {
  CHECK(published(from_base64("UklGRiQAAABXRUJQVlA4TBcAAAAvAQAAEA8wZIM8MgoBBEBBEwejAhH9DwA=")) ==
        std::vector<Rgba>{{200, 100, 50, 0}, {200, 100, 50, 3}});
}

TEST_CASE("A DDS file's blocks may be signed, premultiplied or swizzled") {
  const auto flat = [](int value) { return byte_string({value, value, 0, 0, 0, 0, 0, 0}); };
  const std::string dark_green = to_bytes(uint16_t{0x0400}, uint16_t{0x0400}, 0U);
  CHECK(published(dds_dx10_header(4, 4, 84) + flat(72) + flat(0)).at(0) == Rgba{200, 128, 232, 255});
  CHECK(published(dds_dx10_header(3, 3, 70) + dark_green).at(8) == Rgba{0, 130, 0, 255});
  CHECK(published(dds_header(4, 4, 4, "DXT4") + flat(170) + dark_green).at(0) == Rgba{0, 195, 0, 170});
  CHECK(published(dds_header(4, 4, 0x80000004, "DXT5") + flat(200) + dark_green).at(0) == Rgba{200, 130, 232, 255});
}

TEST_CASE("A cut-out is scaled without darkening, and packed alpha weighs nothing") {
  const std::string grass = write_tga(stripes({60, 200, 40, 255}, {0, 0, 0, 0}), 32);
  const Rgba scaled = published(grass, "max_size: 8").at(27);
  CHECK(std::array{scaled[0], scaled[1], scaled[2]} == std::array{60, 200, 40});
  CHECK_NEAR(scaled[3], 128, 1);
  CHECK_NEAR(published(grass, "max_size: 8, usage: colour_and_data").at(27)[1], 146, 1);
  CHECK(published(write_tga(stripes({9, 90, 200, 0}, {9, 90, 200, 0}), 32), "max_size: 8").at(27) ==
        Rgba{9, 90, 200, 0});
}

TEST_CASE("A mesh's material says whether its colour map is a cut-out") {
  const auto green_with = [](const std::string& statements) {
    const Scratch project;
    project.write("pipeline.yaml", "version: 1\nmesh_textures: shared\n");
    project.write("leaf.tga", write_tga(stripes({60, 200, 40, 255}, {0, 0, 0, 0}), 32));
    project.write("mask.tga", write_tga(stripes({255, 255, 255, 255}, {0, 0, 0, 255}), 32));
    project.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    project.write("a.mtl", "newmtl m\nmap_Kd leaf.tga\n" + statements);
    project.manifest("meshes: {a: {source: a.obj, max_texture_size: 8}}");
    project.build();
    for (const auto& [file, hash] : project.outputs()) {
      if (file.ends_with(".png")) return png_pixels(project.read(file)).at(27)[1];
    }
    return 0;
  };
  CHECK_NEAR(green_with(""), 146, 1);
  CHECK(green_with("map_d leaf.tga") == 200);
  CHECK(green_with("map_d mask.tga") == 200);
}

}  // namespace bakewell
