#include "os/folder_listener.h"

#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A listener tells which paths it has heard of, and whether it hears a folder") {
  const Scratch folder;
  folder.write("inner/first", "");
  FolderListener listener;
  CHECK_FALSE(listener.listen_to(folder.path("absent")));
  REQUIRE(listener.listen_to(folder.root()));
  REQUIRE(listener.listen_to(folder.path("inner")));
  // It would never return if a change before the wait were lost.
  folder.link("inner/a", "first");
  listener.wait();
  CHECK(listener.take_paths() == Names{folder.path("inner/a")});

  listener.stop_listening_to(folder.path("inner"));
  folder.link("inner/b", "first");
  folder.link("c", "first");
  CHECK(listener.take_paths() == Names{folder.path("c")});

  for (int link = 0; link < 5000; ++link) folder.link(std::to_string(link), "first");
  CHECK_FALSE(listener.take_paths());
}

}  // namespace bakewell
