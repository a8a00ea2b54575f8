#include "os/files.h"
#include "os/listing.h"
#include "tests/fuzz/targets.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Every seed and every find of the fuzzers is taken or refused, whole and cut short") {
  for (const auto& [name, target] : fuzz_targets()) {
    const std::string folder = join_path(BAKEWELL_SOURCE_DIR, "tests/fuzz/inputs/" + name);
    INFO(folder);
    CHECK_FALSE(entries_of(folder).empty());
    for (const std::string& file : entries_of(folder)) {
      INFO(file);
      const std::string bytes = read_file(join_path(folder, file)).value_or("");
      for (size_t eighths = 0; eighths <= 8; ++eighths)
        CHECK_NOTHROW(target(bytes.substr(0, bytes.size() * eighths / 8)));
    }
  }
}

}  // namespace bakewell
