#include "formats/images/dds.h"
#include "core/serial.h"
#include "tests/support/image_files.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Rgba dds_pixel(const std::string& bytes) { return colours_of(read_dds(bytes, {})).at(0); }

}  // namespace

TEST_CASE("A DDS file's pixels are read by their DXGI format") {
  CHECK(dds_pixel(dds_dx10_header(1, 1, 91) + byte_string({20, 60, 100, 7})) == Rgba{100, 60, 20, 7});
  CHECK(dds_pixel(dds_dx10_header(1, 1, 88) + byte_string({20, 60, 100, 7})) == Rgba{100, 60, 20, 255});
  CHECK(dds_pixel(dds_dx10_header(1, 1, 49) + byte_string({200, 128})) == Rgba{200, 128, 232, 255});
  CHECK(dds_pixel(dds_dx10_header(1, 1, 51) + byte_string({-127, 0})) == Rgba{0, 128, 128, 255});
  // A quarter of the light is 137 in sRGB.
  CHECK(dds_pixel(dds_dx10_header(1, 1, 10) + to_bytes(uint64_t{0x3C00'0000'3C00'3400})) == Rgba{137, 255, 0, 255});
  CHECK(dds_pixel(dds_dx10_header(1, 1, 26) + to_bytes(0x340U | 0x1E0U << 22U)) == Rgba{137, 0, 255, 255});
  CHECK(dds_pixel(dds_dx10_header(1, 1, 41) + to_bytes(0.25F)) == Rgba{137, 137, 137, 255});
}

TEST_CASE("A DDS file's alpha is what its mode says") {
  const auto in_mode = [](uint32_t mode) {
    return dds_dx10_header(1, 1, 28, 1, mode) + byte_string({100, 60, 20, 128});
  };
  CHECK(dds_pixel(in_mode(1)) == Rgba{100, 60, 20, 128});
  CHECK(dds_pixel(in_mode(2)) == Rgba{199, 120, 40, 128});
  CHECK(dds_pixel(in_mode(3)) == Rgba{100, 60, 20, 255});
  CHECK(read_dds(in_mode(4), {}).fourth == FourthChannel::data);
}

TEST_CASE("An older DDS file's pixels are read by their masks") {
  CHECK(dds_pixel(dds_header(1, 1, 0x40, "", {32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}) +
                  byte_string({20, 60, 100, 0})) == Rgba{100, 60, 20, 255});
  CHECK(dds_pixel(dds_header(1, 1, 0x20001, "", {16, 0xFF, 0, 0, 0xFF00}) + byte_string({90, 7})) ==
        Rgba{90, 90, 90, 7});
  CHECK(dds_pixel(dds_header(1, 1, 0x20000, "", {8, 0xFF000000}) + byte_string({90})) == Rgba{90, 90, 90, 255});
}

TEST_CASE("A DDS file's further layers are named, and so is a format that is not read") {
  CHECK(read_dds(dds_dx10_header(1, 1, 61, 2) + "ab", {}).losses.size() == 1);
  CHECK(mentions(cause_of_refusal([] { read_dds(dds_dx10_header(4, 4, 134), {}); }), "ASTC"));
  CHECK(mentions(cause_of_refusal([] { read_dds(dds_header(4, 4, 4, "ETC1"), {}); }), "'ETC1'"));
  CHECK(mentions(cause_of_refusal([] { read_dds(dds_header(4, 4, 4, "DXT1") + "short", {}); }), "cut short"));
}

}  // namespace bakewell
