// A clone as Git for Windows makes it, of a project that was built with LF.

#include "core/json.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

void check_out_with_crlf(const Scratch& project) {
  shell_ok(project,
           "rm -rf .bakewell && git init -q && git add -A && git ls-files -z | xargs -0 rm && "
           "git -c core.autocrlf=true checkout-index -a");
  REQUIRE(mentions(project.read("manifests/test.yaml"), "\r\n"));
}

std::string out_of_date(const Scratch& project) {
  return parse_json(project.run({"status"}).output)["out_of_date"].dump();
}

}  // namespace

TEST_CASE("Other line endings make no source and no output out of date, and an edit still does") {
  const Scratch project;
  project.manifest("meshes:\n  a: {source: a.obj}\n  b: {source: b.obj}\n");
  project.write("a.obj", triangle_obj(1));
  project.write("b.obj", triangle_obj(2));
  REQUIRE(project.build().status == 0);
  check_out_with_crlf(project);
  CHECK(out_of_date(project) == "[]");

  project.write("a.obj", replace_all(triangle_obj(3), "\n", "\r\n"));
  project.write("out/meshes/b.json", project.read("out/meshes/b.json") + " ");
  CHECK(mentions(out_of_date(project), "a.obj"));
  CHECK(mentions(out_of_date(project), "meshes/b.json was altered"));
}

TEST_CASE("`verify` finds no difference in an output's line endings") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("roads:\n  a: {type: street, points: [[40, 150], [180, 150]]}\n");
  REQUIRE(project.build().status == 0);
  check_out_with_crlf(project);
  CHECK(project.run({"verify"}).status == 0);
  project.write("out/roads/a.json", project.read("out/roads/a.json") + " ");
  CHECK(project.run({"verify"}).of_rule("verify-differs").size() == 1);
}

TEST_CASE("A baseline accepts a stale bake with either line ending, and not after an edit") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("bakes:\n  nav: {region: [0, 0, 9, 9], files: [nav.obj]}\n");
  project.write("nav.obj", "a\nb\n");
  REQUIRE(project.run({"check"}).error_rules() == Names{"bake-stale"});
  REQUIRE(project.run({"baseline"}).status == 0);
  check_out_with_crlf(project);
  CHECK(project.run({"check"}).status == 0);
  project.write("nav.obj", "a\r\nc\r\n");
  CHECK(project.run({"check"}).error_rules() == Names{"bake-stale"});
}

}  // namespace bakewell
