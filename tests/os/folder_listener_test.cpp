#include "os/folder_listener.h"

#include "core/groups.h"
#include "os/temporary_folder.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A listener tells which paths it has heard of, and whether it hears a folder") {
  const TemporaryFolder folder;
  const auto make = [&](const std::string& path) { make_folders(join_path(folder.path, path)); };
  make("inner");
  make("other");
  FolderListener listener(false);
  CHECK_FALSE(listener.listen_to(folder.path + "/absent"));
  REQUIRE(listener.listen_to(folder.path + "/inner"));
  REQUIRE(listener.listen_to(folder.path + "/other"));
  // It would never return if a change before the wait were lost.
  make("inner/a");
  listener.wait();
  CHECK(listener.take_paths() == Names{folder.path + "/inner/a"});

  listener.stop_listening_to(folder.path + "/inner");
  make("inner/b");
  make("other/c");
  listener.wait();
  CHECK(listener.take_paths() == Names{folder.path + "/other/c"});

  for (int number = 0; number < 5000; ++number) make("other/" + std::to_string(number));
  CHECK_FALSE(listener.take_paths());
}

}  // namespace bakewell
