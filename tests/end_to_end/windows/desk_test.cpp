// The real program on what only a Windows desk has.

#include "core/hash.h"
#include "core/json.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/run_program.h"
#include "os/system.h"
#include "os/windows/win32.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

void write_two_meshes(const Scratch& project, double size_m) {
  project.manifest("meshes:\n  a: {source: art/a.obj}\n  b: {source: art/b.obj}\n");
  project.write("art/a.obj", triangle_obj(size_m));
  project.write("art/b.obj", triangle_obj(size_m + 1));
}

/// As a viewer holds it: others may read it, and may not replace it.
Handle open_in_viewer(const std::string& path) {
  return Handle(
      CreateFileW(wide_path(path).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
}

bool index_tells_of(const Scratch& project, const std::string& output) {
  return mentions(project.read("out/index.json"), hash_bytes(project.read(output)).hex());
}

}  // namespace

TEST_CASE("An output that a viewer holds is a finding, the others are published, and the next build mends it") {
  const Scratch project;
  write_two_meshes(project, 1);
  REQUIRE(project.build().status == 0);
  const auto before = project.outputs();
  Handle viewer = open_in_viewer(project.path("out/meshes/a.glb"));
  SECTION("it is to be replaced") { write_two_meshes(project, 3); }
  SECTION("it is to be withdrawn") {
    write_two_meshes(project, 3);
    project.manifest("meshes:\n  b: {source: art/b.obj}\n");
  }
  for (int turn = 0; turn < 2; ++turn) {
    const Run run = project.build();
    CHECK(run.status == 1);
    CHECK(run.message("output-in-use").starts_with("out/meshes/a.glb is out of date"));
  }
  CHECK(project.outputs().at("out/meshes/a.glb") == before.at("out/meshes/a.glb"));
  CHECK(project.outputs().at("out/meshes/b.glb") != before.at("out/meshes/b.glb"));
  CHECK(index_tells_of(project, "out/meshes/a.glb"));
  CHECK(index_tells_of(project, "out/meshes/b.glb"));

  viewer.reset();
  CHECK(project.build().status == 0);
  CHECK(project.outputs() == project.clean_outputs());
  CHECK_FALSE(is_folder(project.path("out/.partial")));
}

TEST_CASE("An index that a viewer holds is a finding, and the next build mends it") {
  const Scratch project;
  write_two_meshes(project, 1);
  REQUIRE(project.build().status == 0);
  Handle viewer = open_in_viewer(project.path("out/index.json"));
  write_two_meshes(project, 3);
  CHECK(project.build().message("output-in-use").starts_with("out/index.json"));
  viewer.reset();
  CHECK(project.build().findings.empty());
  CHECK(project.outputs() == project.clean_outputs());
  CHECK_FALSE(is_folder(project.path(".bakewell-quarantine")));
}

TEST_CASE("A project whose files are all read-only, as Perforce leaves them, builds like any other") {
  const Scratch project;
  write_two_meshes(project, 1);
  REQUIRE(project.build().status == 0);
  write_two_meshes(project, 3);
  for (const std::string& file : glob_files(project.root(), "**")) project.set_mode(file, 0444);
  CHECK(project.build().findings.empty());
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("A project builds at the top of a drive, on a server's share, and deep in folders of any script") {
  const Scratch sources;
  write_two_meshes(sources, 1);
  sources.land(level_ground);
  const Scratch outer;
  std::string folder = outer.path("Größe 道路 🚌");
  std::string typed = folder;
  // tools/windows/wine.sh sets up the drive and the share.
  SECTION("a drive") {
    folder = "C:/drive p";
    typed = "p:\\";
    for (const std::string& name : entries_of(folder)) remove_tree(join_path(folder, name));
  }
  SECTION("a share") { typed = replace_all(replace_all(folder, "C:", "//nas/c"), "/", "\\"); }
  SECTION("a long path") { typed = folder += "/" + std::string(150, 'x') + "/" + std::string(150, 'y'); }
  for (const std::string& file : glob_files(sources.root(), "**"))
    write_file(join_path(folder, file), sources.read(file));

  const Run first = sources.run({"-C", typed, "build"});
  INFO(first.output << first.errors);
  CHECK(first.status == 0);
  CHECK(sources.run({"-C", typed + "\\art", "build"}).steps.empty());
  for (const auto& [file, hash] : sources.clean_outputs())
    CHECK(hash_bytes(read_file(join_path(folder, file)).value_or("")).hex() == hash);
}

TEST_CASE("A file may be named with backslashes, and in any letter case") {
  const Scratch project;
  write_two_meshes(project, 1);
  project.write("art/a.obj", "");
  project.write("art/b.obj", "");
  const std::string whole = replace_all(lower_case(project.path("art/a.obj")), "/", "\\");
  project.write("list.txt", whole + "\r\n");
  for (const Names& command :
       {Names{"check", "art\\a.obj"}, Names{"check", ".\\ART\\A.OBJ"}, Names{"check", whole},
        Names{"check", "art\\A*.OBJ"},
        Names{"-C", "//NAS/c" + project.root().substr(2), "check", "\\\\nas\\C" + whole.substr(2)},
        Names{"check", "--files-from", "list.txt"}}) {
    INFO(joined(command, " "));
    const Run run = project.run(command);
    REQUIRE(run.findings.size() == 1);
    CHECK(run.findings.front().subject.asset.text() == "mesh/a");
  }
}

TEST_CASE("A list may not name a server that the project is not on") {
  const Scratch project;
  write_two_meshes(project, 1);
  project.write("list.txt", "//nas/c" + project.path("art/a.obj").substr(2));
  CHECK(project.run({"check", "--files-from", "list.txt"}).status == 2);
  CHECK(project.run({"-C", "//nas/c" + project.root().substr(2), "check", "--files-from", "list.txt"}).status == 0);
}

TEST_CASE("A texture that only this desk has is missing, as it is on the farm") {
  const Scratch desk;
  desk.write("wood.tga", write_tga({{90, 60, 30, 255}}, 1));
  const std::string stored = GENERATE(as<std::string>(), "C:", "//nas/c") + desk.path("wood.tga").substr(2);
  const Scratch project;
  const std::string folder = GENERATE(as<std::string>(), "", "art/");
  project.manifest("meshes:\n  a: {source: " + folder + "a.obj}\n");
  project.write(folder + "a.obj", "mtllib a.mtl\nusemtl m\n" + triangle_obj());
  project.write(folder + "a.mtl", "newmtl m\nmap_Kd " + replace_all(stored, "/", "\\") + "\n");
  CHECK(project.build().of_rule("mesh-texture-missing").size() == 1);
}

TEST_CASE("`farm` says that it is for Linux") {
  const Run run = Scratch().run({"farm"});
  CHECK(run.status == 2);
  CHECK(mentions(run.errors, "only on Linux"));
}

}  // namespace bakewell
