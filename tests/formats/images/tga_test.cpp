#include "formats/images/tga.h"
#include "core/serial.h"
#include "tests/support/image_files.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::string tga_header(int kind, int width, int height, int bits, int descriptor) {
  return byte_string({0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, bits, descriptor});
}

}  // namespace

TEST_CASE("A TGA file's fourth byte is what its extension area says, or else alpha if it is counted or used") {
  const auto first_of = [](int alpha_bits, int fourth, const std::string& ending = "") {
    return colours_of(read_tga(tga_header(2, 1, 1, 32, alpha_bits) + byte_string({20, 60, 100, fourth}) + ending))
        .front();
  };
  const auto of_type = [](char type) {
    return std::string(494, '\0') + type + to_bytes(22U, 0U) + "TRUEVISION-XFILE." + '\0';
  };
  CHECK(first_of(0, 0) == Rgba{100, 60, 20, 255});
  CHECK(first_of(0, 128) == Rgba{100, 60, 20, 128});
  CHECK(first_of(8, 0) == Rgba{100, 60, 20, 0});
  CHECK(first_of(8, 128, of_type(0)) == Rgba{100, 60, 20, 255});
  CHECK(first_of(8, 128, of_type(3)) == Rgba{100, 60, 20, 128});
  CHECK(first_of(8, 128, of_type(4)) == Rgba{199, 120, 40, 128});
}

TEST_CASE("A TGA file starts at any corner, and its runs cross its rows") {
  const auto greys = [](int descriptor) {
    std::vector<int> values;
    for (const Rgba& pixel : colours_of(read_tga(tga_header(11, 2, 2, 8, descriptor) + byte_string({0x82, 7, 0, 9}))))
      values.push_back(pixel[0]);
    return values;
  };
  CHECK(greys(0x20) == std::vector{7, 7, 7, 9});
  CHECK(greys(0x00) == std::vector{7, 9, 7, 7});
  CHECK(greys(0x10) == std::vector{9, 7, 7, 7});
}

TEST_CASE("A TGA file's palette may start at any number") {
  const std::string start = byte_string({0, 1, 1, 5, 0, 1, 0, 24, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 20, 60, 100});
  CHECK(colours_of(read_tga(start + '\5')).front() == Rgba{100, 60, 20, 255});
  CHECK(mentions(cause_of_refusal([&] { read_tga(start + '\4'); }), "damaged"));
}

}  // namespace bakewell
