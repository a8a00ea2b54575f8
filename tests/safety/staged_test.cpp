#include "os/files.h"
#include "os/run_program.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A clone of some models that holds `manifests` and `near`, and not `far`.
void make_sparse_clone(const Scratch& project, const std::string& clone_options) {
  project.write("near/a.obj", triangle_obj(1));
  project.write("far/b.obj", triangle_obj(2));
  project.write("far/wood.tga", write_tga({{90, 60, 30, 255}}, 1));
  project.manifest("meshes:\n  all: {source: '**/*.obj'}\n");
  shell_ok(project,
           "git init -q; git add .; git commit -qm one; git config uploadpack.allowFilter true;"
           "git clone -q --sparse " +
               clone_options +
               " \"file://$PWD\" .clone; cd .clone;"
               "git sparse-checkout init --cone; git sparse-checkout set manifests near; bakewell hook install");
}

std::string textured_obj(double size_m) { return "mtllib c.mtl\nusemtl m\n" + triangle_obj(size_m); }

}  // namespace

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

TEST_CASE("An index that spells one folder in two ways costs the user no file") {
  const Scratch project;
  for (const char* path : {"Art/a.obj", "art/b.obj", "art/c.obj"}) project.write(path, triangle_obj());
  shell_ok(project,
           "git init -q; git add pipeline.yaml; for path in Art/a.obj art/b.obj art/c.obj; do "
           "git update-index --add --cacheinfo 100644,$(git hash-object -w Art/a.obj),$path; done");
  project.write("art/b.obj", triangle_obj(2));
  CHECK(project.run({"check", "--staged"}).status == 0);
  CHECK(project.read("art/b.obj") == triangle_obj(2));
  CHECK(project.read("art/c.obj") == triangle_obj());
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

TEST_CASE("The hook of a sparse checkout judges the files that it leaves out") {
  const Scratch project;
  make_sparse_clone(project, "");
  project.write(".clone/manifests/test.yaml",
                "meshes:\n  all: {source: '**/*.obj'}\n  b: {source: far/b.obj, nodes: [x]}\n");
  CHECK(mentions(shell(project, "cd .clone; git commit -qam two").output, "mesh/b"));
  CHECK(shell(project, "cd .clone; git log --oneline | wc -l").output == "1\n");
  CHECK(shell(project, "cd .clone; git ls-files -t far/b.obj").output == "S far/b.obj\n");
}

TEST_CASE("The hook of a partial clone fetches nothing, and names what it therefore cannot judge") {
  const Scratch project;
  make_sparse_clone(project, "--filter=blob:none");
  const auto commit = [&] { return shell(project, "cd .clone; git add .; git commit -qm next"); };
  project.write(".clone/near/c.mtl", "newmtl m\nmap_Kd ../far/wood.tga\n");
  project.write(".clone/near/c.obj", textured_obj(3));
  const ProgramResult sound = commit();
  CHECK(sound.status == 0);
  CHECK(mentions(sound.output, "they may need: mesh/all/far/b and mesh/all/near/c."));

  project.write(".clone/near/c.obj", textured_obj(50000));
  CHECK(mentions(commit().output, "mesh-scale"));
  project.write(".clone/near/c.obj", textured_obj(3));
  project.write(".clone/near/c.mtl", "newmtl m\nmap_Kd ../far/wood.tga\nmap_Ke nowhere.png\n");
  CHECK(mentions(commit().output, "nowhere.png"));
  project.write(".clone/near/c.obj", "");
  CHECK(mentions(commit().output, "source-unreadable"));
  CHECK(shell(project, "cd .clone; git rev-list --objects --missing=print HEAD | grep -c '^?'").output == "2\n");
}

TEST_CASE("The hook of a partial clone asks for a manifest that it lacks") {
  const Scratch project;
  make_sparse_clone(project, "--filter=blob:none");
  shell_ok(project, "git clone -q --sparse --filter=blob:none \"file://$PWD\" .bare");
  const ProgramResult result = shell(project, "cd .bare; bakewell check --staged");
  CHECK(result.status == 2);
  CHECK(mentions(result.output, "git sparse-checkout add"));
}

TEST_CASE("The hook of a partial clone asks for a check's script, and refuses a broken tile beside an unfetched one") {
  const Scratch project;
  project.land(level_ground);
  project.write("far/check.sh", "echo '{\"findings\": []}'");
  project.write("rules/r.yaml", "checks: {c: {for: 'mesh/**', run: [sh, far/check.sh]}}\n");
  make_sparse_clone(project, "--filter=blob:none");
  shell_ok(project, "cd .clone; git sparse-checkout add rules");
  CHECK(mentions(shell(project, "cd .clone; bakewell check --staged").output, "far/check.sh"));
  shell_ok(project, "cd .clone; git sparse-checkout add far; bakewell check --staged");
  project.write(".clone/terrain/land_x0_y0.png", "junk");
  const ProgramResult result = shell(project, "cd .clone; git add --sparse terrain/land_x0_y0.png; git commit -qm two");
  CHECK(result.status == 1);
  CHECK(mentions(result.output, "1 error"));
}

TEST_CASE("The hook runs where a sparse checkout leaves pipeline.yaml out") {
  const Scratch project;
  make_sparse_clone(project, "");
  shell_ok(project, "cd .clone; git config --worktree core.sparseCheckoutCone false; git sparse-checkout set /near/");
  REQUIRE_FALSE(project.has(".clone/pipeline.yaml"));
  project.write(".clone/near/a.obj", "");
  CHECK(mentions(shell(project, "cd .clone; git commit -qam two").output, "source-unreadable"));
}

TEST_CASE("The hook goes into husky's script before npm has set husky up, and replaces an earlier release's line") {
  const Scratch project;
  project.write(".husky/pre-commit", "npm test\n");
  shell_ok(project, "git init -q");
  project.write(".git/hooks/pre-commit",
                "#!/bin/sh\n# Written by `bakewell hook install`.\n"
                "[ ! -e '.'/pipeline.yaml ] || \"$bakewell\" -C '.' check --staged || exit\n");
  shell_ok(project, "bakewell hook install");
  CHECK(mentions(project.read(".husky/pre-commit"), "check --staged"));
  CHECK(shell(project, "grep -c 'check --staged' .git/hooks/pre-commit").output == "1\n");
}

TEST_CASE("The hook refuses a model for a fault that only the whole project shows") {
  const Scratch project;
  project.write("props/a.obj", triangle_obj());
  project.manifest("meshes:\n  props: {source: 'props/*.obj'}\n");
  project.write("rules/r.yaml", "severities: {source-duplicate: error}\n");
  shell_ok(project, "git init -q; git add .; git commit -qm one; cp props/a.obj props/b.obj; git add props");
  CHECK(project.run({"check", "--staged"}).error_rules() == Names{"source-duplicate"});
}

TEST_CASE("The hook goes into the script that husky keeps, ahead of its commands") {
  const Scratch project;
  project.write("a.obj", "");
  project.manifest("meshes:\n  a: {source: a.obj}\n");
  project.write(".husky/pre-commit", "# Ours\nexec echo linted");
  // As `npm install` does with husky 9.
  const std::string prepare =
      "rm -rf .husky/_; mkdir .husky/_; touch .husky/_/husky.sh; git config core.hooksPath .husky/_;"
      "printf '#!/bin/sh\\nsh -e .husky/pre-commit\\n' > .husky/_/pre-commit; chmod +x .husky/_/pre-commit;";
  shell_ok(project, "git init -q;" + prepare + "bakewell hook install; bakewell hook install;" + prepare + "git add .");
  const Names lines = split(project.read(".husky/pre-commit"), '\n');
  REQUIRE(lines.size() == 4);
  CHECK(lines[1].ends_with("|| bakewell -C '.' check --staged || exit"));
  CHECK(mentions(shell(project, "git commit -m one").output, "source-unreadable"));
  project.write("a.obj", triangle_obj());
  CHECK(mentions(shell(project, "git commit -am one").output, "linted"));
}

TEST_CASE("A hook manager that would write over the hook is named") {
  const Scratch project;
  const ProgramResult result =
      shell(project, "git init -q; echo 'call_lefthook run' > .git/hooks/pre-commit; bakewell hook install");
  CHECK(mentions(result.output, "lefthook may write this file anew"));
}

}  // namespace bakewell
