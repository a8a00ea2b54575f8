#include <atomic>
#include <thread>

#include "engine/blob_cache.h"
#include "engine/engine.h"
#include "engine/memory_budget.h"
#include "engine/shared_cache.h"
#include "engine/timeline.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Hash copy_source(StepContext& step, const std::string& path) {
  ++*step.borrow<std::atomic<int>*>();
  std::optional<SourceFault> fault;
  return step.store(to_bytes(step.read_source(path, fault).value_or("")));
}

}  // namespace

// On plain threads: ThreadSanitizer cannot see how an uninstrumented TBB hands tasks over.
TEST_CASE("Many threads at once get the right results from one engine, and from its shared cache") {
  const Scratch folder;
  for (int file = 0; file < 10; ++file) folder.write(std::to_string(file), std::string(file + 1, 'x'));
  for (const std::string machine : {"first", "second"}) {
    SharedCache shared(open_store(folder.path("shared"), false), "shared", false, [](const std::string&) {});
    MemoryBudget memory(100);
    Timeline timeline;
    Engine engine({.root = folder.root(),
                   .state_folder = folder.path(machine),
                   .blob_folder = folder.path(machine + "/blobs"),
                   .shared = &shared,
                   .memory = &memory,
                   .timeline = &timeline});
    BlobCache<std::string> texts(engine.blobs(), 3);
    std::atomic<int> right = 0;
    std::atomic<int> computed = 0;
    engine.lend(&computed);
    const auto work = [&] {
      for (size_t item = 0; item < 50; ++item) {
        const AssetId id = IdKind("item")(std::to_string(item));
        const Hash blob = engine.run(id, Step({"copy"}, copy_source), std::to_string(item % 10)).value;
        right += int{texts.get(blob)->size() == item % 10 + 1};
        if (item % 16 == 0) engine.state().save();
      }
    };
    std::vector<std::thread> threads(8);
    for (std::thread& thread : threads) thread = std::thread(work);
    for (std::thread& thread : threads) thread.join();
    engine.finish();
    CHECK(right == 8 * 50);
    CHECK((computed == 0) == (machine == "second"));
  }
}

}  // namespace bakewell
