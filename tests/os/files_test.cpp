#include "os/files.h"

#include "os/clock.h"
#include "os/confinement.h"
#include "os/listing.h"
#include "os/open_file.h"
#include "os/real_files.h"
#include "os/temporary_folder.h"
#include "tests/support/background.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A file of any name and depth is written, listed, read and removed") {
  const TemporaryFolder folder;
  const std::string part(100, 'p');
  Names paths{"Größe/道路 🚌.obj", "aux.png", "dot.", part + "/" + part + "/" + part + "/" + part + ".obj"};
  for (const std::string& path : paths) write_file(join_path(folder.path, path), path + "\r\n\x1a");
  sort_unique(paths);
  CHECK(glob_files(folder.path, "**") == paths);
  for (const std::string& path : paths) CHECK(read_file(join_path(folder.path, path)) == path + "\r\n\x1a");
  CHECK(real_path(join_path(folder.path, paths.back())) == join_path(real_path(folder.path), paths.back()));
  CHECK_FALSE(is_file(folder.path + "/dot"));
  remove_tree(folder.path);
  CHECK_FALSE(is_taken(folder.path));
}

TEST_CASE("A typed pattern stands for its files in any letter case, and a pattern of assets stays") {
  const TemporaryFolder folder;
  for (const char* path : {"a.fbx", "art/b.fbx", "art/C.FBX", "art/d.obj", "art/old/e.fbx"})
    write_file(join_path(folder.path, path), "");
  CHECK(with_file_patterns_expanded(folder.path, {"*.fbx", "art/*.fbx"}) == Names{"a.fbx", "art/C.FBX", "art/b.fbx"});
  CHECK(with_file_patterns_expanded(folder.path, {folder.path + "/art/*.obj"}) == Names{folder.path + "/art/d.obj"});
  const Names others{"art/*", "*.glb", "./a.fbx"};
  CHECK(with_file_patterns_expanded(folder.path, others) == others);
}

TEST_CASE("What is no file is absent, and is no failure") {
  const TemporaryFolder folder;
  write_file(folder.path + "/a", "text");
  for (const char* path : {"b", "b/c", "a/c", "*", "a:stream", "a::$DATA", ""}) {
    INFO(path);
    CHECK_FALSE(read_file(join_path(folder.path, path)));
  }
  CHECK_FALSE(is_taken(""));
  CHECK(entries_of(folder.path + "/a").empty());
  CHECK(entries_of(folder.path + "/b").empty());
  CHECK_NOTHROW(remove_file(folder.path + "/b/c"));
  CHECK_THROWS_AS(write_file(folder.path + "/a/b", ""), MachineError);
}

TEST_CASE("A file's stamp changes with each save, and its id stays through a move") {
  const TemporaryFolder folder;
  const std::string path = folder.path + "/a";
  const FileStamp first = write_file(path, "one", folder.path);
  CHECK(stamp_of(path) == first);
  CHECK(std::abs(wall_clock_ns() - first.changed_ns) < 60'000'000'000);
  CHECK(write_file(path, "two", folder.path) != first);
  const auto id = id_of_file(path);
  move_file(path, folder.path + "/inner/b");
  CHECK(id_of_file(folder.path + "/inner/b") == id);
  CHECK(id_of_file(folder.path + "/inner") != id);

  std::string part(2, '\0');
  OpenFile(folder.path + "/inner/b").read(1, part.data(), 2);
  CHECK(part == "wo");
  CHECK_THROWS_AS(OpenFile(folder.path + "/inner/b").read(2, part.data(), 2), FormatError);
}

TEST_CASE("A read-only file is read, replaced and removed like any other") {
  const TemporaryFolder folder;
  const std::string path = folder.path + "/inner/a";
  const auto write_read_only = [&] {
    write_file(path, "old");
    set_mode_of(path, 0444);
  };
  write_read_only();
  CHECK(read_file(path) == "old");
  write_file(path, "new");
  CHECK(read_file(path) == "new");
  write_read_only();
  remove_file(path);
  CHECK_FALSE(is_taken(path));
  write_read_only();
  remove_tree(folder.path + "/inner");
  CHECK(entries_of(folder.path).empty());
}

TEST_CASE("A link shows its target, and removing it leaves the target alone") {
  const TemporaryFolder folder;
  write_file(folder.path + "/real/inner/a", "text");
  link_file(folder.path + "/real", folder.path + "/mirror/whole");
  link_file(folder.path + "/real/inner/a", folder.path + "/mirror/one");
  CHECK(glob_files(folder.path + "/mirror", "**") == Names{"one", "whole/inner/a"});
  CHECK(read_file(folder.path + "/mirror/one") == "text");
  remove_tree(folder.path + "/mirror");
  CHECK(glob_files(folder.path, "**") == Names{"real/inner/a"});
}

TEST_CASE("A confined process reaches its checkout, and neither what is beside it nor git's own files") {
  const TemporaryFolder folder;
  for (const char* path : {"/checkout/a", "/checkout/.git/config", "/checkout2/a"}) write_file(folder.path + path, "");
  confine({folder.path + "/checkout"});
  for (const char* path : {"/checkout/a", "/checkout/new/b", "/checkout2/../checkout/a"})
    CHECK_FALSE(is_out_of_reach(folder.path + path));
  for (const char* path :
       {"/checkout2/a", "/checkout/../checkout2/a", "/checkout/.git/config", "/checkout/.GIT/config"})
    CHECK(is_out_of_reach(folder.path + path));
  if (is_on_linux()) {
    make_folders(folder.path + R"(/checkout/x\y\z)");
    link_file(R"(x\y\z/../../checkout2/a)", folder.path + "/checkout/link");
    CHECK(is_out_of_reach(folder.path + "/checkout/link"));
  }
  confine({});
}

}  // namespace bakewell
