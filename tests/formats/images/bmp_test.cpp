#include "formats/images/bmp.h"
#include "tests/support/image_files.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A BMP file's rows are padded, and run upward unless its height is negative") {
  const std::string rows = byte_string({20, 60, 100, 0, 1, 2, 3, 0});
  CHECK(colours_of(read_bmp(bmp_header(1, 2, 24) + rows)) == std::vector<Rgba>{{3, 2, 1, 255}, {100, 60, 20, 255}});
  CHECK(colours_of(read_bmp(bmp_header(1, -2, 24) + rows)).front() == Rgba{100, 60, 20, 255});
  CHECK(mentions(cause_of_refusal([&] { read_bmp(bmp_header(1, 3, 24) + rows); }), "cut short"));
}

TEST_CASE("A BMP file's fourth byte is alpha only by its mask, and is named if it is dropped") {
  const auto picture = [](const std::string& bytes) { return picture_of(read_bmp(bytes), TextureUsage::colour); };
  const Picture unused = picture(bmp_header(2, 1, 32) + byte_string({20, 60, 100, 0, 20, 60, 100, 0}));
  CHECK(pixels_of(unused).back() == Rgba{100, 60, 20, 255});
  CHECK(unused.losses.empty());
  const std::string varied = byte_string({20, 60, 100, 0, 20, 60, 100, 128});
  CHECK(picture(bmp_header(2, 1, 32) + varied).losses.size() == 1);
  CHECK(pixels_of(picture(bmp_header(2, 1, 32, 6, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}) + varied)) ==
        std::vector<Rgba>{{20, 60, 100, 0}, {20, 60, 100, 128}});
  CHECK(pixels_of(picture(bmp_header(1, 1, 16, 3, {0xF800, 0x7E0, 0x1F}) + byte_string({0xE0, 0x07}))).front() ==
        Rgba{0, 255, 0, 255});
}

TEST_CASE("A BMP file's palette is read plain or in runs") {
  const std::vector<uint32_t> palette{0x000000, 0xFF0000, 0x0000FF};
  constexpr Rgba red{255, 0, 0, 255};
  constexpr Rgba blue{0, 0, 255, 255};
  CHECK(colours_of(read_bmp(bmp_header(2, 1, 2, 0, palette) + byte_string({0x60}))) == std::vector{red, blue});
  const std::string runs = byte_string({3, 0x12, 0, 3, 0x22, 0x10, 0, 1});
  CHECK(colours_of(read_bmp(bmp_header(6, 1, 4, 2, palette) + runs)) == std::vector{red, blue, red, blue, blue, red});
  CHECK(read_bmp(bmp_header(7, 1, 4, 2, palette) + runs).losses.size() == 1);
}

TEST_CASE("A BMP file that is not read is refused by its form, and a huge one by its size") {
  CHECK(mentions(cause_of_refusal([] { read_bmp(bmp_header(1, 1, 0, 5)); }), "PNG file inside"));
  CHECK(mentions(cause_of_refusal([] { read_bmp(bmp_header(1, 1, 64)); }), "64-bit"));
  CHECK(mentions(cause_of_refusal([] { read_bmp(bmp_header(40'000, 1, 24)); }), "too large"));
}

}  // namespace bakewell
