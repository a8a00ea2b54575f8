#include "formats/glb_writer.h"
#include "os/files.h"
#include "os/run_program.h"
#include "os/system.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

struct PropsProject : Scratch {
  PropsProject() {
    write("props/a/rock.obj", triangle_obj());
    write("props/b/stone.obj", triangle_obj());
    manifest("meshes:\n  props: {source: props/**/*.obj}\n");
    REQUIRE(build().status == 0);
  }
};

}  // namespace

TEST_CASE("Manifests that cannot be found or read stop the build, and the output stays") {
  const PropsProject project;
  const auto before = project.outputs();
  SECTION("renamed") { move_file(project.path("manifests"), project.path("manifests_old")); }
  if (is_on_linux()) {
    SECTION("unreadable") { project.set_mode("manifests", 0); }
  }
  SECTION("a mistyped folder") { project.write("pipeline.yaml", "version: 1\nmanifests: [manifest/*.yaml]\n"); }
  SECTION("a mistyped ending") { project.write("pipeline.yaml", "version: 1\nmanifests: [manifests/*.ymal]\n"); }
  SECTION("one of two patterns") {
    project.write("pipeline.yaml", "version: 1\nmanifests: [manifests/*.yaml, wrold/*.yaml]\n");
  }
  SECTION("one of two in the same folder") {
    project.write("pipeline.yaml", "version: 1\nmanifests: [manifests/t*.yaml, manifests/poeple*.yaml]\n");
  }
  SECTION("a submodule that was never cloned") {
    make_folders(project.path("levels"));
    project.write("pipeline.yaml", "version: 1\nmanifests: [manifests/*.yaml, levels/*.yaml]\n");
  }
  if (is_on_linux()) {
    SECTION("a broken link") { project.link("manifests/more.yaml", "nowhere"); }
    SECTION("rules behind a broken link") { project.link("rules", "nowhere"); }
  }
  CHECK(project.run({"build"}, unprivileged()).error_rules() == Names{"manifest-invalid"});
  CHECK(project.outputs() == before);
  make_folders(project.path("manifests"));
  project.set_mode("manifests", 0755);
}

TEST_CASE("A project may have no assets, if it says so or has only just begun") {
  CHECK(mentions(Scratch().build().output, "nothing was checked"));
  const PropsProject project;
  project.write("pipeline.yaml", "version: 1\nmanifests: []\n");
  CHECK(project.build().status == 0);
  CHECK(project.outputs().size() == 1);
}

TEST_CASE("What a wildcard cannot look into is an error, and the rest still builds") {
  const PropsProject project;
  std::string rule = "source-missing";
  SECTION("a folder that cannot be listed") {
    project.set_mode("props/b", 0);
    rule = "source-unreadable";
  }
  if (is_on_linux()) {
    SECTION("a broken link to a file") { project.link("props/b/gone.obj", "nowhere"); }
    SECTION("a broken link to a folder") { project.link("props/b/kit_v1.2", "nowhere"); }
  }
  const Run run = project.run({"build"}, unprivileged());
  CHECK(mentions(run.message(rule), "props/b"));
  CHECK(run.status == 1);
  CHECK(project.has("out/meshes/props/a/rock.glb"));
  project.set_mode("props/b", 0755);
}

TEST_CASE("A folder that cannot be searched for orphans, and a bake's input that cannot be read, are named") {
  const Scratch project;
  project.land(level_ground);
  project.write("terrain/old/notes.txt", "");
  project.write("seed.txt", "1");
  project.manifest("bakes:\n  turf: {region: [0, 0, 9, 9], inputs: [seed.txt], run: ['true']}\n");
  for (const char* path : {"terrain/old", "seed.txt"}) {
    project.set_mode(path, 0);
    CHECK(project.run({"build"}, unprivileged()).message("source-unreadable").starts_with(path));
    project.set_mode(path, 0755);
    CHECK(project.run({"build"}, unprivileged()).status == 0);
  }
}

TEST_CASE("A `content` that names no folder is named") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\ncontent: [contnet]\n");
  CHECK(mentions(project.build().message("source-missing"), "contnet"));
}

TEST_CASE("A wildcard takes the user's models in the output folder, and never Bakewell's") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\noutput: Assets\n");
  project.write("Assets/Art/rock.glb", write_glb(make_boulder(5)));
  project.manifest("meshes:\n  all: {source: 'Assets/**/*.glb'}\n");
  CHECK(project.build().touched("mesh/") == Names{"mesh/all/Art/rock"});
  CHECK(project.build().steps.empty());
}

TEST_CASE("An output folder that cannot be entered stops the build, and nothing in it is forgotten", "[modes]") {
  const PropsProject project;
  project.manifest("version: 1");
  project.set_mode("out/meshes", 0);
  CHECK(project.run({"build"}, unprivileged()).status == 3);
  project.set_mode("out/meshes", 0755);
  project.build();
  CHECK(project.outputs().size() == 1);
}

TEST_CASE("A side file that could not be read leaves nothing in any cache") {
  for (const char* file : {"cart.bin", "box.mtl"}) {
    const Scratch store;
    const Scratch project;
    write_triangle_gltf(project, "cart");
    project.write("box.mtl", "newmtl m\nKd 1 0 0\n");
    project.write("box.obj", "mtllib box.mtl\nusemtl m\n" + triangle_obj());
    project.manifest("meshes:\n  cart: {source: cart.gltf}\n  box: {source: box.obj}\n");
    const Names build{"build", "--cache", store.root()};
    project.set_mode(file, 0);
    const Run failed = project.run(build, unprivileged());
    CHECK(failed.message("source-unreadable") ==
          std::string(file) +
              " cannot be used: " + (is_on_linux() ? "Permission denied." : "another program has it open."));
    CHECK(failed.count("failed") == 1);

    project.set_mode(file, 0644);
    const Scratch other;
    project.copy_sources_to(other);
    CHECK(other.run(build).findings.empty());
    CHECK(project.run(build, unprivileged()).findings.empty());
  }
}

TEST_CASE("A `type_from` that no line has is refused, with the property that was meant") {
  const Scratch project;
  project.land(level_ground);
  project.write("roads.geojson", R"({"type": "Feature", "properties": {"highway": "primary"},
    "geometry": {"type": "LineString", "coordinates": [[30, 150], [270, 150]]}})");
  const auto build = [&](const std::string& keys) {
    project.manifest("networks:\n  town: {source: roads.geojson, " + keys + "}\n");
    return project.build();
  };
  CHECK(mentions(build("type_from: Highway, types: {primary: street, default: lane}").message("source-unreadable"),
                 "say `type_from: highway`"));
  CHECK(mentions(build("type_from: class, types: {default: lane}").message("source-unreadable"), "one of highway"));
  CHECK(build("types: {primary: street, default: lane}").status == 1);
  CHECK(build("types: {default: lane}").status == 0);
}

TEST_CASE("A stray Windows-1252 byte in a comment renames nothing") {
  const Scratch project;
  project.write("rock.obj", triangle_obj());
  project.manifest("meshes:\n  café: {source: rock.obj}  # Ann\x92s\n");
  const Findings findings = project.build().of_rule("manifest-invalid");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].subject.where.line == 2);
  CHECK(mentions(findings[0].message, "save it as UTF-8"));
  CHECK_FALSE(project.has("out/meshes"));
}

TEST_CASE("A drive that ignores letter case gives the findings of one that does not", "[unsanitized]") {
  const Scratch project;
  const Names windows =
      is_on_linux() ? Names{"LD_PRELOAD=" + program_folder() + "/libbakewell_ignore_case.so"} : Names{};
  project.write("art/rock.obj", triangle_obj());
  write_triangle_gltf(project, "art/cart");
  project.manifest("meshes:\n  rock: {source: art/rock.obj}\n  cart: {source: art/cart.gltf}\n");
  REQUIRE(project.run({"build"}, windows).status == 0);
  const auto [from, to] = GENERATE(std::pair<std::string, std::string>("art/rock.obj", "art/Rock.obj"),
                                   std::pair<std::string, std::string>("art", "Art"),
                                   std::pair<std::string, std::string>("art/cart.bin", "art/Cart.bin"));
  // Wine passes over a move that changes only the case.
  move_file(project.path(from), project.path("moving"));
  move_file(project.path("moving"), project.path(to));
  // The path does open there.
  REQUIRE(project.run({"check", "ART/ROCK.OBJ"}, windows).status != 2);
  const std::string message = project.run({"build"}, windows).message("source-case");
  remove_tree(project.path(".bakewell"));
  CHECK(project.build().message("source-case") == message);
}

TEST_CASE("A checkout that cannot be written is checked all the same") {
  const PropsProject project;
  SECTION("with no local state") { remove_tree(project.path(".bakewell")); }
  SECTION("with one") {}
  project.write("props/a/empty.obj", "");
  run_program({"chmod", "-R", "a-w", "."}, project.root(), 60);
  const Run run = project.run({"check"}, unprivileged());
  run_program({"chmod", "-R", "u+w", "."}, project.root(), 60);
  CHECK(run.errors.empty());
  CHECK(run.error_rules() == Names{"source-unreadable"});
}

TEST_CASE("Running out of memory is exit status 3, with the asset that needed it", "[unsanitized][linux]") {
  const Scratch project;
  project.manifest("bakes:\n  vast: {region: [0, 0, 17000, 17000], run: ['true']}\n");
  const Run run = project.run({"build", "--jobs", "1"}, {"prlimit", "--as=900000000"});
  CHECK(run.status == 3);
  CHECK(mentions(run.errors, "ran out of memory in the step 'survey' of bake/vast"));
}

}  // namespace bakewell
