#include "engine/state.h"
#include <fstream>
#include <iterator>
#include "os/files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A state that outgrows its size forgets the oldest of what is not in use, and is never mapped") {
  const Scratch folder;
  const std::string path = folder.path("state.db");
  const std::string value(100'000, 'x');
  for (int run = 0; run < 40; ++run) {
    State state(path);
    if (run == 0) state.set("always wanted", value);
    REQUIRE(state.get("always wanted"));
    state.set(std::to_string(run), value);
    state.save();
    state.trim(1'000'000);
    REQUIRE(stamp_of(path).value_or(FileStamp{}).size <= 1'000'000);
  }
  State state(path);
  CHECK(state.get("39") == value);
  CHECK(!state.get("5"));
  std::ifstream maps("/proc/self/maps");
  CHECK(!mentions(std::string(std::istreambuf_iterator<char>(maps), {}), path));
}

}  // namespace bakewell
