#include "formats/height_file.h"
#include "os/files.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Each of PNG's row filters is undone") {
  // The values are those that Pillow reads.
  const auto file =
      read_grey_png(read_file(join_path(BAKEWELL_SOURCE_DIR, "tests/fuzz/inputs/heights/filters16.png")).value_or(""));
  CHECK(file.value_or(HeightFile{}).image.samples == std::vector<uint16_t>{77, 39655, 13441, 10357, 60036, 17965, 30738,
                                                                           54459, 51966, 46286, 54819, 31881, 21691,
                                                                           36522, 20683});
}

}  // namespace bakewell
