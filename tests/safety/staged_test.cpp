#include "os/files.h"
#include "os/run_program.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A submodule is judged as the commit that is staged, not as its work tree") {
  const Scratch art;
  art.write("rock.obj", triangle_obj());
  shell_ok(art, "git init -q; git add rock.obj; git commit -qm sound");
  const Scratch project;
  project.manifest("meshes:\n  rock: {source: vendor/art/rock.obj}\n");
  shell_ok(project, "git init -q; git submodule add -q '" + art.root() + "' vendor/art; git add .");
  // As git sets it for a hook.
  const auto status = [&] { return project.run({"check", "--staged"}, {"GIT_INDEX_FILE=.git/index"}).status; };
  CHECK(status() == 0);
  project.write("vendor/art/rock.obj", "");
  CHECK(status() == 0);
  shell_ok(project, "git -C vendor/art commit -qam empty");
  CHECK(status() == 0);
  shell_ok(project, "git add vendor/art; git -C vendor/art checkout -q HEAD~");
  CHECK(status() == 1);
  shell_ok(project, "test -z \"$(git -C vendor/art status --porcelain)\"");

  shell_ok(project, "git update-index --cacheinfo 160000,1234567890123456789012345678901234567890,vendor/art");
  const Run unfetched = project.run({"check", "--staged"});
  CHECK(unfetched.error_rules() == Names{"source-missing"});
  CHECK(mentions(unfetched.output, "git submodule update --init"));
}

TEST_CASE("Staged Git LFS pointers are resolved from where lfs.storage says") {
  const Scratch project;
  project.write("rock.obj", triangle_obj());
  project.manifest("meshes:\n  rock: {source: rock.obj}\n");
  shell_ok(project,
           "git init -q; git lfs install --local; git config lfs.storage big-files; git lfs track '*.obj'; git add .");
  REQUIRE(is_folder(project.path(".git/big-files/objects")));
  project.write("rock.obj", "");
  CHECK(project.run({"check", "--staged"}).status == 0);
}

}  // namespace bakewell
