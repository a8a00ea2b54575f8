#include "formats/images/image_format.h"
#include "tests/support/image_files.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("An image's format goes by its content") {
  CHECK(image_format_of("a.png", bmp_header(1, 1, 24)) == ".bmp");
  CHECK(image_format_of("a.dds", write_tga({{1, 2, 3, 4}}, 1)) == ".tga");
  CHECK(image_format_of("a.tiff", byte_string({'M', 'M', 0, '*'})) == ".tif");
  CHECK(mentions(cause_of_refusal([] { image_format_of("a.png", "\xABKTX 20\xBB"); }), "a KTX 2 file"));
  CHECK(mentions(cause_of_refusal([] { image_format_of("a.jpg", "....ftypavif"); }), "AVIF"));
}

TEST_CASE("A JPEG file that engines do not read is told by its frame") {
  const auto with_frame = [](int marker, int bits) {
    return byte_string({0xFF, 0xD8, 0xFF, marker, 0, 3, bits, 0xFF, 0xD9});
  };
  CHECK(jpeg_form_of(with_frame(0xC2, 8)).is_usual);
  CHECK_FALSE(jpeg_form_of(with_frame(0xC9, 8)).is_usual);
  CHECK(mentions(cause_of_refusal([&] { jpeg_form_of(with_frame(0xC1, 12)); }), "12-bit"));
  CHECK(mentions(cause_of_refusal([&] { jpeg_form_of(with_frame(0xC3, 8)); }), "lossless"));
}

}  // namespace bakewell
