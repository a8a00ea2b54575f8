#include "engine/engine.h"
#include "os/files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// One run of an engine with one step, which reads the file that `pointer` names.
StepResult follow_pointer(const Scratch& folder, std::string& value, int version = 1, bool fails = false) {
  make_folders(folder.path("state"));
  Engine engine({folder.root(), folder.path("state"), folder.path("blobs")});
  value = engine
              .run({}, {"follow", version}, {},
                   [&](StepContext& step) {
                     std::optional<SourceFault> fault;
                     if (fails) step.mark_failed();
                     return step.read_source(step.read_source("pointer", fault).value_or(""), fault).value_or("absent");
                   })
              .value;
  engine.finish();
  return engine.records().front().result;
}

}  // namespace

TEST_CASE("A step depends on what it read, absent files included, and on nothing else") {
  const Scratch folder;
  std::string value;
  folder.write("pointer", "a");
  CHECK(follow_pointer(folder, value) == StepResult::built);
  CHECK(value == "absent");
  folder.write("b", "unread");
  CHECK(follow_pointer(folder, value) == StepResult::fresh);
  folder.write("a", "one");
  CHECK(follow_pointer(folder, value) == StepResult::built);
  folder.write("a", "two");
  CHECK(follow_pointer(folder, value) == StepResult::built);
  folder.write("a", "one");
  CHECK(follow_pointer(folder, value) == StepResult::cached);
  CHECK(value == "one");
  CHECK(follow_pointer(folder, value, 2) == StepResult::built);
}

TEST_CASE("A cached result of another shape is a miss") {
  const Scratch folder;
  Engine engine({folder.root(), folder.path("state"), folder.path("blobs")});
  CHECK(engine.run({}, {"step"}, {}, [](StepContext&) { return 1; }).value == 1);
  CHECK(engine.run({}, {"step"}, {}, [](StepContext&) { return 2.5; }).value == 2.5);
}

TEST_CASE("A failure is never cached") {
  const Scratch folder;
  std::string value;
  folder.write("pointer", "a");
  CHECK(follow_pointer(folder, value, 1, true) == StepResult::failed);
  CHECK(follow_pointer(folder, value) == StepResult::built);
}

TEST_CASE("A state file that is cut short or scribbled on costs only time") {
  const Scratch folder;
  std::string value;
  folder.write("pointer", "a");
  folder.write("a", "the right answer");
  follow_pointer(folder, value);
  const std::string whole = folder.read("state/state.db");
  for (size_t size = 0; size < whole.size(); size += 997) {
    folder.write("state/state.db", whole.substr(0, size));
    follow_pointer(folder, value);
    CHECK(value == "the right answer");
  }
  REQUIRE(mentions(whole, "right"));
  folder.write("state/state.db", replace_all(whole, "right", "wrong"));
  CHECK(follow_pointer(folder, value) == StepResult::built);
  CHECK(value == "the right answer");
}

}  // namespace bakewell
