#include "core/groups.h"
#include "core/paths.h"
#include "os/real_files.h"
#include "os/run_program.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A tracer sees what a program and its children read, look for, list and write") {
  const Scratch folder;
  folder.write("sub/read", "words");
  const std::string root = real_path(folder.root());
  std::map<FileUse::Kind, Names> uses;
  const auto note = [&](const FileUse& use) { uses[use.kind].push_back(relative_path(use.path, root)); };
  const ProgramResult result =
      run_program({"sh", "-c", "(cd sub; cat read | cat) & wait; test -e absent; ls sub > written; exit 3"}, root, 60,
                  {.on_file_use = note});
  CHECK((result.was_traced && result.status == 3 && result.output == "words"));
  CHECK(contains(uses[FileUse::Kind::read], "sub/read"));
  CHECK(contains(uses[FileUse::Kind::read], "absent"));
  CHECK(contains(uses[FileUse::Kind::list], "sub"));
  CHECK(contains(uses[FileUse::Kind::write], "written"));
}

TEST_CASE("A traced program gets its signals, and is stopped at its time limit") {
  const ProgramOptions traced{.on_file_use = [](const FileUse&) {}};
  CHECK(run_program({"sh", "-c", "trap 'echo caught' USR1; kill -USR1 $$; kill $$"}, "/", 60, traced).output ==
        "caught\n");
  CHECK(run_program({"sh", "-c", "kill -STOP $$"}, "/", 0.05, traced).ran_out_of_time);
}

}  // namespace bakewell
