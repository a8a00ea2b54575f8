#include "os/folder_listener.h"

#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A listener says whether it hears every folder") {
  const Scratch folder;
  FolderListener listener;
  CHECK_FALSE(listener.listen_to({folder.root(), folder.path("absent")}));
  REQUIRE(listener.listen_to({folder.root()}));
  // It would never return if a change before the wait were lost.
  folder.write("a", "one");
  listener.wait();
}

}  // namespace bakewell
