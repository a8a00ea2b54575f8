#include "os/files.h"
#include "os/run_program.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

void shell(const Scratch& folder, const std::string& script) {
  const std::string git =
      R"(git() { command git -c user.name=test -c user.email= -c protocol.file.allow=always "$@"; }; )";
  const ProgramResult result = run_program({"sh", "-ec", git + script}, folder.root(), 120);
  INFO(script << result.errors);
  REQUIRE(result.status == 0);
}

}  // namespace

TEST_CASE("A submodule is judged as the commit that is staged, not as its work tree") {
  const Scratch art;
  art.write("rock.obj", triangle_obj());
  shell(art, "git init -q; git add rock.obj; git commit -qm sound");
  const Scratch project;
  project.manifest("meshes:\n  rock: {source: vendor/art/rock.obj}\n");
  shell(project, "git init -q; git submodule add -q '" + art.root() + "' vendor/art; git add .");
  // As git sets it for a hook.
  const auto status = [&] { return project.run({"check", "--staged"}, {"GIT_INDEX_FILE=.git/index"}).status; };
  CHECK(status() == 0);
  project.write("vendor/art/rock.obj", "");
  CHECK(status() == 0);
  shell(project, "git -C vendor/art commit -qam empty");
  CHECK(status() == 0);
  shell(project, "git add vendor/art; git -C vendor/art checkout -q HEAD~");
  CHECK(status() == 1);
  shell(project, "test -z \"$(git -C vendor/art status --porcelain)\"");

  shell(project, "git update-index --cacheinfo 160000,1234567890123456789012345678901234567890,vendor/art");
  const Run unfetched = project.run({"check", "--staged"});
  CHECK(unfetched.error_rules() == Names{"source-missing"});
  CHECK(mentions(unfetched.output, "git submodule update --init"));
}

TEST_CASE("Staged Git LFS pointers are resolved from where lfs.storage says") {
  const Scratch project;
  project.write("rock.obj", triangle_obj());
  project.manifest("meshes:\n  rock: {source: rock.obj}\n");
  shell(project,
        "git init -q; git lfs install --local; git config lfs.storage big-files; git lfs track '*.obj'; git add .");
  REQUIRE(is_folder(project.path(".git/big-files/objects")));
  project.write("rock.obj", "");
  CHECK(project.run({"check", "--staged"}).status == 0);
}

}  // namespace bakewell
