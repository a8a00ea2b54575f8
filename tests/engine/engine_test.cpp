#include "engine/engine.h"
#include "os/files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Reads the file that `pointer` names.
std::string read_through_pointer(StepContext& step, bool fails) {
  std::optional<SourceFault> fault;
  if (fails) step.mark_failed();
  return step.read_source(step.read_source("pointer", fault).value_or(""), fault).value_or("absent");
}

template <class Number>
Number give_one(StepContext& /*step*/) {
  return 1;
}

std::string repeat_word(StepContext& /*step*/, const std::string& word, int count, TimeLimit /*limit*/) {
  return joined(Names(count, word), " ");
}

std::unique_ptr<int> start_counter(const BlobStore& /*blobs*/, int start) { return std::make_unique<int>(start); }

int count_on(StepContext& step, const Prepared<int>& counter, int /*turn*/) { return ++counter.get(step); }

template <class Function>
concept MakesAStep = requires(Function function) {
  Step({"step"}, function);
};

/// One run of an engine with one step.
StepResult follow_pointer(const Scratch& folder, std::string& value, int version = 1, bool fails = false) {
  make_folders(folder.path("state"));
  Engine engine({folder.root(), folder.path("state"), folder.path("blobs")});
  value = engine.run({}, Step({"follow", version}, read_through_pointer), fails).value;
  const StepResult result = engine.records().front().result;
  engine.finish();
  return result;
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

TEST_CASE("A large result comes back from the cache whole, and is computed again if its blob is lost") {
  const Scratch folder;
  std::string value;
  const std::string large(200'000, 'x');
  folder.write("pointer", "a");
  folder.write("a", large);
  CHECK(follow_pointer(folder, value) == StepResult::built);
  CHECK(follow_pointer(folder, value) == StepResult::fresh);
  CHECK(value == large);
  remove_tree(folder.path("blobs"));
  CHECK(follow_pointer(folder, value) == StepResult::built);
  CHECK(value == large);
}

TEST_CASE("A cached result of another shape is a miss") {
  const Scratch folder;
  Engine engine({folder.root(), folder.path("state"), folder.path("blobs")});
  CHECK(engine.run({}, Step({"step"}, give_one<int>)).value == 1);
  CHECK(engine.run({}, Step({"step"}, give_one<double>)).value == 1.0);
}

TEST_CASE("A step can neither capture a value nor change an argument") {
  const auto captures = [value = 1](StepContext&) { return value; };
  STATIC_REQUIRE(MakesAStep<int (*)(StepContext&, const std::string&, int)>);
  STATIC_REQUIRE_FALSE(MakesAStep<decltype(captures)>);
  STATIC_REQUIRE_FALSE(MakesAStep<std::function<int(StepContext&)>>);
  STATIC_REQUIRE_FALSE(MakesAStep<int (*)(StepContext&, Engine&)>);
}

TEST_CASE("Every argument of a step is in its key, but for a time limit") {
  const Scratch folder;
  Engine engine({folder.root(), folder.path("state"), folder.path("blobs")});
  constexpr Step repeat({"repeat"}, repeat_word);
  CHECK(engine.run({}, repeat, "la", 2, {60}).value == "la la");
  CHECK(engine.find({}, repeat, "la", 2, {90}));
  CHECK_FALSE(engine.find({}, repeat, "la", 3, {60}));
  CHECK_FALSE(engine.find({}, repeat, "do", 2, {60}));
}

TEST_CASE("A prepared argument is made once, and is keyed by what it is made from") {
  const Scratch folder;
  Engine engine({folder.root(), folder.path("state"), folder.path("blobs")});
  constexpr Step count({"count"}, count_on);
  const Prepared<int> counter(start_counter, 10);
  CHECK(engine.run({}, count, counter, 0).value == 11);
  CHECK(engine.run({}, count, counter, 1).value == 12);
  CHECK(engine.find({}, count, Prepared<int>(start_counter, 10), 0));
  CHECK_FALSE(engine.find({}, count, Prepared<int>(start_counter, 20), 0));
}

TEST_CASE("A failure is never cached") {
  const Scratch folder;
  std::string value;
  folder.write("pointer", "a");
  CHECK(follow_pointer(folder, value, 1, true) == StepResult::failed);
  CHECK(follow_pointer(folder, value, 1, true) == StepResult::failed);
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
