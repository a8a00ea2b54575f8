#include <array>

#include "core/serial.h"
#include "formats/height_file.h"
#include "os/files.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A TIFF file of one tag and no samples.
std::string tagged(uint16_t tag, const std::string& data, size_t item_bytes) {
  return "II" +
         to_bytes(uint16_t{42}, uint32_t{8}, uint16_t{1}, tag, uint16_t{0},
                  static_cast<uint32_t>(data.size() / item_bytes), uint32_t{22}) +
         data;
}

}  // namespace

TEST_CASE("Each of PNG's row filters is undone") {
  // The values are those that Pillow reads.
  const auto file =
      read_grey_png(read_file(join_path(BAKEWELL_SOURCE_DIR, "tests/fuzz/inputs/heights/filters16.png")).value_or(""));
  CHECK(file.value_or(HeightFile{}).image.samples == std::vector<uint16_t>{77, 39655, 13441, 10357, 60036, 17965, 30738,
                                                                           54459, 51966, 46286, 54819, 31881, 21691,
                                                                           36522, 20683});
}

TEST_CASE("A GeoTIFF's matrix and scale are honoured, and a turned grid has no spacing") {
  HeightFile file;
  read_geotiff_tags(tagged(34264, to_bytes(std::array<double, 16>{2, 0, 0, 1000, 0, -2, 0, 5000}), 8), file);
  CHECK(file.place.value_or(Georeference{}).spacing_m == 2);
  CHECK(file.place.value_or(Georeference{}).origin == Vec2{1001, -4999});
  read_geotiff_tags(tagged(34264, to_bytes(std::array<double, 16>{2, 1, 0, 1000, 1, -2, 0, 5000}), 8), file);
  CHECK_FALSE(file.place.value_or(Georeference{1}).spacing_m);

  file = {HeightFile::Kind::signed_samples, {2, 2, {}, {0, 100, 50000, -100}}};
  read_geotiff_tags(
      tagged(42112, R"(<Item name="OFFSET" role="offset">5</Item><Item name="SCALE" role="scale">0.01</Item>)", 1),
      file);
  CHECK(interpret(file, {}).metres == std::vector<float>{5, 6, 505, 4});
}

}  // namespace bakewell
