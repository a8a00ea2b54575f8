// What only Windows has.

#include <future>

#include "os/clock.h"
#include "os/confinement.h"
#include "os/folder_listener.h"
#include "os/listing.h"
#include "os/run_program.h"
#include "os/spellings.h"
#include "os/system.h"
#include "os/temporary_folder.h"
#include "os/windows/command_line.h"
#include "os/windows/win32.h"
#include "tests/support/background.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A drive and a server's share are top folders") {
  CHECK(folder_of("C:/a") == "C:");
  CHECK(folder_of("//nas/art/a") == "//nas/art");
  for (const char* top : {"C:", "//nas/art"}) {
    CHECK(folder_of(top).empty());
    CHECK(normal_path(std::string(top) + "\\a\\..\\..\\") == top);
    CHECK(join_path("D:/project", top) == top);
    CHECK(is_within(join_path(top, "a"), top));
  }
  CHECK(normal_path(R"(\\nas\art\a\.\b)") == "//nas/art/a/b");
  CHECK(share_of(R"(\\NAS\Art\a)") == "//nas/art");
  CHECK(share_of("C:/a").empty());
  CHECK(relative_path("C:/a/b", "C:") == "a/b");
  CHECK(relative_path("D:/a/b", "C:/a") == "D:/a/b");
  CHECK(relative_path("//nas/art/a", "//nas/code/a") == "//nas/art/a");
}

TEST_CASE("Windows is given each path in the form that takes any length") {
  CHECK(system_path("C:/a/../b") == R"(\\?\C:\b)");
  CHECK(system_path("C:") == R"(\\?\C:\)");
  CHECK(system_path("//nas/art/é") == R"(\\?\UNC\nas\art\é)");
  CHECK(path_from_wide(LR"(\\?\UNC\nas\art\a)") == "//nas/art/a");
  CHECK(path_from_wide(LR"(\\NAS\Art\Rock)") == "//nas/art/Rock");
  CHECK(path_from_wide(LR"(\\?\c:\)") == "C:");
}

TEST_CASE("A typed path is spelt as the disk spells it, and a path in content is held to that") {
  const TemporaryFolder folder;
  write_file(folder.path + "/Größe/Rock.obj", "");
  const std::string typed = replace_all(lower_case(folder.path), "/", "\\") + "\\GRÖßE\\rock.OBJ";
  CHECK(absolute_path(typed) == folder.path + "/Größe/Rock.obj");
  CHECK(absolute_path(R"(\\?\)" + typed) == folder.path + "/Größe/Rock.obj");
  CHECK(absolute_path(folder.path + "/größe/New") == folder.path + "/Größe/New");
  Spellings spellings(folder.path);
  CHECK(spellings.is_misspelt("Größe/rock.obj"));
  CHECK_FALSE(spellings.is_misspelt("Größe/Rock.obj"));

  confine({lower_case(folder.path)});
  CHECK_FALSE(is_out_of_reach(folder.path + "/GRÖßE/new"));
  CHECK(is_out_of_reach("C:/windows"));
  confine({});
  CHECK_NOTHROW(write_named_file(absolute_path("NUL"), "text"));
}

TEST_CASE("A confined process asks nothing of a share that its checkout is not on") {
  const TemporaryFolder folder;
  write_file(folder.path + "/a", "");
  // tools/windows/wine.sh makes this share drive C, so only its name can put it out of reach.
  const std::string shared = replace_all(folder.path, "C:", "//nas/c");
  confine({folder.path});
  CHECK(is_out_of_reach(shared + "/a"));
  CHECK(is_out_of_reach(replace_all(shared, "/", "\\") + "\\a"));
  confine({shared});
  // As a worker does.
  confine(confinement_in_force());
  CHECK_FALSE(is_out_of_reach(replace_all(shared, "nas", "NAS") + "/a"));
  confine({});
}

TEST_CASE("A file that another program holds is waited for, and then named") {
  const TemporaryFolder folder;
  const std::string path = folder.path + "/a";
  write_file(path, "old");
  set_mode_of(path, 0);
  auto scanner = std::async(std::launch::async, [&] {
    sleep_for(0.1);
    set_mode_of(path, 0644);
  });
  write_file(path, "new");
  scanner.get();

  set_mode_of(path, 0);
  CHECK_THROWS_AS(write_file(path, "newer"), FileInUse);
  CHECK_THROWS_AS(remove_file(path), FileInUse);
  CHECK(cause_of_refusal([&] { read_file(path); }) == "another program has it open");
  set_mode_of(path, 0444);
  {
    const Handle indexer = open_entry(wide_path(path), GENERIC_READ);
    CHECK_THROWS_AS(write_file(path, "newer"), FileInUse);
  }
  CHECK(read_file(path) == "new");
  CHECK(entries_of(folder.path) == Names{"a"});
}

TEST_CASE("A read-only file stays so when another name of it is removed") {
  const TemporaryFolder folder;
  write_file(folder.path + "/a", "text");
  set_mode_of(folder.path + "/a", 0444);
  link_file(folder.path + "/a", folder.path + "/b");
  remove_file(folder.path + "/b");
  CHECK((GetFileAttributesW(wide_path(folder.path + "/a").c_str()) & FILE_ATTRIBUTE_READONLY) != 0);
}

TEST_CASE("A bare name is never taken from the project's folder") {
  const TemporaryFolder folder;
  write_file(folder.path + "/git.exe", "");
  write_file(folder.path + "/tools/git.cmd", "");
  CHECK_FALSE(find_program("git", folder.path, ".;;tools"));
  CHECK(find_program("git", folder.path, "C:\\none;\"" + folder.path + "\\tools\"") == folder.path + "/tools/git.cmd");
  CHECK(find_program("./git", folder.path, "") == folder.path + "/git.exe");
}

TEST_CASE("A batch file gets its arguments as text, or is not started") {
  const TemporaryFolder folder;
  write_file(folder.path + "/my tools/say.bat", "@echo %1 %2\r\n");
  CHECK(run_program({"my tools/say.bat", "plain", "a & b"}, folder.path, 60).output == "plain \"a & b\"\r\n");
  CHECK(run_program({"my tools/say.bat", "%PATH%"}, folder.path, 60).failure.starts_with("is a batch file"));
  CHECK(mentions(run_program({folder.path + "/my tools/say.bat"}, "//nas/c", 60).failure, "a server's folder"));
}

TEST_CASE("One watch of a tree hears the folders below it, and leaves them free to be renamed") {
  const TemporaryFolder folder;
  FolderListener listener(true);
  REQUIRE(listener.listen_to(folder.path));
  const auto await_news_of = [&](const std::string& path) {
    for (listener.wait(); !contains(listener.take_paths().value_or(Names{}), folder.path + path);) listener.wait();
  };
  make_folders(folder.path + "/new");
  await_news_of("/new");
  CHECK(listener.listen_to(folder.path + "/new"));
  write_file(folder.path + "/new/é", "");
  await_news_of("/new/é");
  make_folders(folder.path + "/.state");
  await_news_of("/.state");
  write_file(folder.path + "/.state/own", "");
  make_folders(folder.path + "/last");
  for (Names heard; !contains(heard, folder.path + "/last");) {
    listener.wait();
    heard = listener.take_paths().value();
    CHECK_FALSE(contains(heard, folder.path + "/.state/own"));
  }
  CHECK_NOTHROW(move_file(folder.path + "/new", folder.path + "/renamed"));
}

}  // namespace bakewell
