#include "core/json.h"
#include "core/paths.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/painted.h"
#include "tests/support/processes.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The cache's password goes only to a server that the user names") {
  const Nginx server;
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\ncache: " + server.url("/guarded") + "\n");
  project.write("a.obj", triangle_obj());
  project.manifest("meshes: {a: {source: a.obj}}");
  Names environment{"BAKEWELL_CACHE_USER=farm", "BAKEWELL_CACHE_PASSWORD=hunter2"};

  CHECK(mentions(project.run({"check", "--no-programs"}, environment).output, "is not used"));
  CHECK(server.folder().read("access.log").empty());
  CHECK(mentions(project.run({"build"}, environment).errors, "only to a server that BAKEWELL_CACHE or --cache names"));
  // The log has each request's user.
  CHECK_FALSE(mentions(server.folder().read("access.log"), "farm"));

  environment.push_back("BAKEWELL_CACHE=" + server.url("/guarded"));
  CHECK(project.run({"build", "--no-programs"}, environment).errors.empty());
  CHECK(mentions(server.folder().read("access.log"), "farm"));
}

TEST_CASE("With --no-programs nothing is read from outside the checkout") {
  const Scratch outside;
  const Scratch project;
  outside.write("secret.obj", triangle_obj());
  outside.write("secret.png", grey_png(7));
  write_triangle_gltf(outside, "secret");
  const std::string from_project = "../" + file_name_of(outside.root());
  project.manifest("meshes: {a: {source: a.obj}}");
  SECTION("a path") { project.manifest("meshes: {a: {source: " + from_project + "/secret.obj}}"); }
  if (is_on_linux()) {
    SECTION("a link") { project.link("a.obj", outside.path("secret.obj")); }
    SECTION("a wildcard through a link") {
      project.link("art", outside.root());
      project.manifest("meshes: {a: {source: art/*.obj}}");
    }
  }
  SECTION("a texture") { write_painted(project, "a.obj", from_project + "/secret.png"); }
  SECTION("a buffer") {
    project.write("a.gltf", replace_all(outside.read("secret.gltf"), "secret.bin", from_project + "/secret.bin"));
    project.manifest("meshes: {a: {source: a.gltf}}");
  }
  if (is_on_linux()) {
    SECTION("git's own files") {
      project.write(".git/config", triangle_obj());
      project.link("a.obj", ".git/config");
    }
  }
  // What a trusting run has cached is not used either.
  REQUIRE(project.build().status == 0);
  const Run run = project.run({"build", "--no-programs"});
  INFO(run.output << run.errors);
  CHECK(run.status == 1);
  CHECK(mentions(run.output, "outside the checkout"));
  CHECK_NONE(glob_files(project.root(), "out/meshes/**"));
}

TEST_CASE("With --no-programs nothing is written outside the checkout, but for the files that the user names") {
  const Scratch outside;
  const Scratch project;
  project.write("a.obj", triangle_obj());
  project.manifest("meshes: {a: {source: a.obj}}");
  SECTION("the output folder") { project.write("pipeline.yaml", "version: 1\noutput: " + outside.path("out")); }
  SECTION("the cache") { project.write("pipeline.yaml", "version: 1\ncache: " + outside.path("cache")); }
  SECTION("a link in the output folder") { project.link("out/meshes", outside.root()); }
  SECTION("a link for the local state") { project.link(".bakewell", outside.root()); }
  SECTION("a link to a file that is not there yet") { project.link(".bakewell/lock", outside.path("made")); }
  SECTION("a link for the database") { project.link(".bakewell/state.db", outside.path("made")); }
  SECTION("a link where the report goes") { project.link("report.json", outside.path("made")); }
  project.run({"build", "--no-programs", "--output", "report.json"});
  CHECK(entries_of(outside.root()) == Names{"pipeline.yaml"});

  const Scratch plain;
  CHECK(plain.run({"check", "--no-programs", "--output", outside.path("report.json")}).status == 0);
  CHECK(outside.has("report.json"));
}

TEST_CASE("With --no-programs a checkout's own cached results are not trusted") {
  const Scratch project;
  project.write("a.obj", triangle_obj());
  project.manifest("meshes: {a: {source: a.obj}}");
  shell_ok(project, "git init -q && bakewell check");
  CHECK(project.run({"check", "--no-programs"}).count("built") == 0);
  shell_ok(project, "git add --force .bakewell");
  CHECK(project.run({"check", "--no-programs"}).count("built") > 0);
}

TEST_CASE("A project's folder that is laid out as a git repository is not taken for one") {
  const Scratch checkout;
  checkout.write("game/pipeline.yaml", "version: 1\n");
  checkout.write("game/manifests/all.yaml", "meshes: {a: {source: a.obj}}");
  write_painted(checkout, "game/a.obj", "lost.png");
  checkout.write("game/HEAD", "ref: refs/heads/main\n");
  checkout.write("game/config",
                 "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = \"touch " +
                     checkout.path("ran") + "; false\"\n");
  for (const char* file : {"game/objects/keep", "game/refs/keep"}) checkout.write(file, "");
  shell_ok(checkout, "git init -q && git add -A && cp .git/index game/index");
  CHECK(checkout.run({"-C", "game", "check", "--no-programs"}).error_rules() == Names{"mesh-texture-missing"});
  CHECK_FALSE(checkout.has("ran"));
}

TEST_CASE("Nothing is published from an ignored folder", "[links]") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\nmesh_textures: shared\nignore: [art/private/**]\n");
  project.write("art/private/logo.png", grey_png(1));
  project.write("art/private/sequel.obj", triangle_obj(2));
  project.manifest("meshes: {art: {source: 'art/**/*.obj'}}");
  write_painted(project, "art/sign.obj", "C:/work/logo.png");
  CHECK(project.build().error_rules() == Names{"mesh-texture-missing"});
  write_painted(project, "art/sign.obj", "private/logo.png");
  CHECK(project.build().error_rules() == Names{"source-ignored"});
  project.link("art/linked", "private");
  project.run({"baseline"});
  CHECK(project.build().of_rule("source-ignored").size() == 2);
  CHECK(project.outputs().size() == 1);
  remove_file(project.path("art/linked"));

  project.write("pipeline.yaml", "version: 1\ncontent: []\n");
  project.manifest("meshes: {sign: {source: art/sign.obj}}");
  write_painted(project, "art/sign.obj", "C:/work/logo.png");
  shell_ok(project, "git init -q");
  CHECK(project.build().status == 0);
  project.write(".gitignore", "private/\n");
  CHECK(project.build().error_rules() == Names{"mesh-texture-missing"});
}

TEST_CASE("A mesh that a check rejects publishes no texture that only it needs", "[tracing]") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\nmesh_textures: shared\n");
  write_painted(project, "boss.obj", "boss.png");
  project.write("boss.png", grey_png(1));
  project.manifest("meshes: {all: {source: '*.obj'}}");
  project.write("no.json", R"({"findings": [{"asset": "mesh/all/boss", "message": "It is under embargo."}]})");
  project.write("rules/embargo.yaml", "checks: {embargo: {for: mesh/all/boss, run: [cat, no.json]}}");
  CHECK(project.build().error_rules() == Names{"embargo"});
  CHECK_FALSE(project.has("out/textures/boss.png"));
  CHECK(mentions(project.run({"status"}).output, "is up to date"));
  write_painted(project, "poster.obj", "boss.png", 2);
  project.build();
  CHECK(project.has("out/textures/boss.png"));
}

}  // namespace bakewell
