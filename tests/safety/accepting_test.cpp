#include "core/json.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/painted.h"
#include "tests/support/saved_page.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

namespace {

/// Two meshes, each of which breaks a convention.
struct FaultyProject : Scratch {
  FaultyProject() {
    write("art/old/a.obj", triangle_obj(5));
    write("art/new/b.obj", triangle_obj(6));
    manifest("meshes: {art: {source: 'art/**/*.obj'}}");
    write("rules/art.yaml", "conventions: [{for: mesh/**, size: [0, 3]}]");
  }

  Names failing() const {
    Names assets;
    for (const Finding& finding : run({"check"}).of_rule("mesh-scale")) assets.push_back(finding.subject.asset.name());
    return assets;
  }
};

}  // namespace

TEST_CASE("An accepted stale bake does not hide the next one, even in a fresh clone") {
  const Scratch project;
  const auto raise_to = [&](double z) { project.land([z](double, double) { return z; }); };
  raise_to(10);
  project.write("nav.bin", "nav");
  project.manifest("bakes: {nav: {region: [0, 0, 50, 50], files: [nav.bin]}}");
  project.run({"stamp", "bake/nav"});
  raise_to(11);
  project.run({"baseline"});
  REQUIRE(project.run({"check", "--warnings-as-errors"}).status == 0);
  SECTION("once it is stamped again") {
    project.run({"stamp", "bake/nav"});
    CHECK(mentions(project.run({"check"}).message("baseline-spent"), "bake-stale"));
  }
  SECTION("while it is not") {}
  raise_to(40);
  remove_tree(project.path(".bakewell"));
  CHECK(project.run({"check"}).error_rules() == Names{"bake-stale"});
}

TEST_CASE("A spent entry is reported, accepts nothing again, and can be pruned") {
  const FaultyProject project;
  shell_ok(project, "git init -q");
  project.run({"baseline"});
  project.write("art/old/a.obj", triangle_obj(1));
  CHECK(project.run({"check", "--warnings-as-errors"}).error_rules() == Names{"baseline-spent"});
  project.write("art/old/a.obj", triangle_obj(5));
  CHECK(mentions(project.run({"check"}).message("mesh-scale"), "has come back"));

  SECTION("but not on a branch where it was never mended") {
    shell_ok(project, "git checkout -qb other && touch art/old/a.obj");
    CHECK_NONE(project.failing());
  }
  SECTION("pruned") {
    CHECK(Json::parse(project.run({"baseline", "--prune"}).output)["accepted"].size() == 1);
    CHECK(project.failing() == Names{"art/old/a"});
  }
  SECTION("accepted anew") {
    project.run({"baseline"});
    CHECK_NONE(project.run({"check"}).findings);
  }
}

TEST_CASE("An entry follows a file that is moved or renamed, and not a copy") {
  const FaultyProject project;
  write_painted(project, "art/old/c.obj", "paint.png", 1);
  project.write("art/old/paint.png", grey_png(1, 64));
  project.write("art/old/stray.png", grey_png(2));
  project.write("rules/textures.yaml", "conventions: [{for: '**', texture_size: 32}]");
  project.run({"baseline"});
  move_file(project.path("art/old"), project.path("art/older"));
  move_file(project.path("art/new/b.obj"), project.path("art/new/renamed.obj"));
  CHECK_NONE(project.run({"check"}).findings);

  project.run({"baseline", "--prune"});
  project.write("art/copy/a.obj", project.read("art/older/a.obj"));
  CHECK(project.failing() == Names{"art/copy/a"});
}

TEST_CASE("A baseline hides nothing that was not built") {
  const Scratch project;
  const std::string pointer =
      "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, '1') + "\nsize 9\n";
  project.manifest("meshes: {a: {source: a.obj}}");
  SECTION("a model that was not fetched") { project.write("a.obj", pointer); }
  SECTION("a texture that was not fetched") {
    write_painted(project, "a.obj", "paint.png");
    project.write("paint.png", pointer);
  }
  SECTION("a road that was refused") {
    project.land(level_ground);
    project.manifest("roads: {a: {type: lane, points: [[900, 900], [990, 900]]}}");
  }
  CHECK(Json::parse(project.run({"baseline"}).output)["accepted"].empty());
  CHECK(project.build().status == 1);
}

TEST_CASE("An entry of an earlier release hides no unbuilt asset either") {
  const Scratch project;
  project.manifest("meshes: {a: {source: a.obj}}");
  project.write("bakewell-baseline.json", R"({"version": 2, "accepted": {"source-missing mesh/a 'a.obj'": 1}})");
  CHECK(project.build().error_rules() == Names{"source-missing"});
}

TEST_CASE("`baseline` accepts only what its filter lets through, and keeps what it had") {
  const FaultyProject project;
  project.run({"baseline", "--rule", "mesh-budget"});
  CHECK(project.failing().size() == 2);
  project.run({"baseline", "--folder", "art/old"});
  CHECK(project.failing() == Names{"art/new/b"});
  project.write("art/old/a.obj", triangle_obj(9));
  project.run({"baseline", "--folder", "art/new"});
  CHECK(project.failing() == Names{"art/old/a"});
  project.write("art/old/a.obj", triangle_obj(5));
  CHECK_NONE(project.failing());
}

TEST_CASE("A command refuses an option that it would pass over") {
  const FaultyProject project;
  for (const char* call : {"prune --apply --folder art", "stamp bake/a --rule mesh-scale", "hook install --no-programs",
                           "schema --output schema.json", "report --warnings-as-errors"}) {
    const Run run = project.run(split(call, ' '));
    INFO(call);
    CHECK((run.status == 2 && mentions(run.errors, "does nothing with")));
  }
}

TEST_CASE("What the baseline and the waivers hide can be listed, and the report shows it") {
  const FaultyProject project;
  project.write("rules/waivers.yaml", "waivers: [{rule: mesh-scale, asset: mesh/art/new/*, reason: it is a tower}]");
  project.run({"baseline"});
  CHECK(Json::parse(project.run({"check"}).output)["accepted"].empty());
  const Run run = project.run({"check", "--accepted"});
  CHECK(run.status == 0);
  const Json accepted = Json::parse(run.output)["accepted"];
  REQUIRE(accepted.size() == 2);
  CHECK(accepted[0]["reason"] == "rules/waivers.yaml:1: it is a tower");
  CHECK(accepted[1]["accepted_by"] == "baseline");
  for (const std::string format : {"text", "sarif", "junit", "github"})
    CHECK(mentions(shell(project, "bakewell check --accepted --format " + format).output,
                   "Waived at rules/waivers.yaml:1: it is a tower"));

  const Json on_page = SavedPage(project).catalogue["findings"];
  CHECK(on_page.size() == 2);
  CHECK(mentions(on_page.dump(), "it is a tower"));
}

TEST_CASE("The hook spends an entry too, but a mend that is not staged blocks no other commit") {
  const FaultyProject project;
  shell_ok(project, "git init -q && bakewell baseline && git add -A && git commit -qm first && bakewell hook install");
  project.write("art/old/a.obj", triangle_obj(1));
  shell_ok(project, "bakewell check && echo words > notes && git add notes && git commit -qm notes");
  project.write("art/new/b.obj", triangle_obj(2));
  shell_ok(project, "git commit -qam mend");
  project.write("art/new/b.obj", triangle_obj(6));
  CHECK(mentions(shell(project, "git commit -qam back").output, "has come back"));
}

TEST_CASE("`status` spends no entry, and a list of files that drops the baseline is judged without it") {
  const FaultyProject project;
  project.run({"baseline"});
  project.write("art/old/a.obj", triangle_obj(1));
  project.run({"status"});
  project.write("art/old/a.obj", triangle_obj(5));
  CHECK_NONE(project.failing());
  remove_file(project.path("bakewell-baseline.json"));
  project.write("list", "bakewell-baseline.json");
  CHECK(project.run({"check", "--files-from", "list"}).status == 1);
}

}  // namespace bakewell
