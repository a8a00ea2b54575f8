#include <fmt/format.h>
#include <algorithm>
#include "formats/glb_writer.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/real_files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

const Names only_a_clash{"output-clash"};

struct RockProject : Scratch {
  RockProject() {
    write("rock.obj", triangle_obj());
    declare({"rock"});
  }

  void declare(const Names& meshes) const {
    std::string yaml = "meshes:\n  other: {source: rock.obj}\n";
    for (const std::string& name : meshes) yaml += fmt::format("  {}: {{source: rock.obj}}\n", name);
    manifest(yaml);
  }
  void publish_to(const std::string& folder) const { write("pipeline.yaml", "version: 1\noutput: " + folder + "\n"); }
  Names kept_copies() const {
    Names texts;
    for (const std::string& file : glob_files(root(), ".bakewell-quarantine/.replaced/**")) texts.push_back(read(file));
    return texts;
  }
};

}  // namespace

TEST_CASE("No flag makes a build write over a source, or remove one, by any path") {
  const RockProject project;
  const std::string model = write_glb(make_boulder(6));
  std::string source = "Assets/meshes/rock.glb";
  project.write(source, model);
  SECTION("in the output folder") { project.publish_to("Assets"); }
  SECTION("that the output folder links to") { project.link("out/meshes", "../Assets/meshes"); }
  SECTION("that is named through a link") {
    project.publish_to("Assets");
    source = "art/rock.glb";
    project.link("art", "Assets/meshes");
  }
  project.manifest("meshes:\n  rock: {source: " + source + ", lods: 3}\n");
  for (const Names& command : {Names{"check"}, {"status"}, {"build"}, {"build", "--overwrite"}})
    CHECK(mentions(project.run(command).message("output-clash"), "a source of mesh/rock"));
  project.manifest("meshes:\n  stone: {source: " + source + ", lods: 3}\n");
  CHECK(project.build().status == 0);
  CHECK(project.run({"check", "--output", "Assets/meshes/rock.glb"}).status == 2);
  CHECK(project.read(source) == model);
}

TEST_CASE("A route's source is safe in the output folder") {
  const Scratch project;
  project.land(level_ground);
  const std::string line = R"({"type": "LineString", "coordinates": [[200, 200], [250, 280]]})";
  project.write("out/routes/bus.json", line);
  project.manifest("routes:\n  bus: {source: out/routes/bus.json, off_road: true}\n");
  CHECK(project.build().error_rules() == only_a_clash);
  CHECK(project.read("out/routes/bus.json") == line);
}

TEST_CASE("An output that has become a source outlives its asset, and one that only feeds another is kept current") {
  const RockProject project;
  project.build();
  project.manifest("meshes:\n  rock: {source: rock.obj}\n  copy: {source: out/meshes/rock.glb}\n");
  project.write("rock.obj", triangle_obj(2));
  CHECK(project.build().status == 0);
  project.manifest("meshes:\n  copy: {source: out/meshes/rock.glb}\n");
  CHECK(project.build().status == 0);
  CHECK(project.has("out/meshes/rock.glb"));
  CHECK(!project.has("out/meshes/rock.json"));
}

TEST_CASE("A file that Bakewell did not write stops its asset, until the user says to go on") {
  const RockProject project;
  project.write("out/meshes/rock.json", "mine");
  CHECK(project.run({"build", "--only-if-clean"}).error_rules() == only_a_clash);
  CHECK(project.outputs().size() == 1);
  CHECK(project.build().error_rules() == only_a_clash);
  CHECK(project.read("out/meshes/rock.json") == "mine");
  CHECK(!project.has("out/meshes/rock.glb"));
  CHECK(project.has("out/meshes/other.glb"));

  CHECK(project.run({"build", "--overwrite"}).status == 0);
  CHECK(project.outputs() == project.clean_outputs());
  CHECK(project.kept_copies() == Names{"mine"});
}

TEST_CASE("An index that Bakewell did not write stops all publishing") {
  for (const char* text : {"mine", "", R"({"files": ["a.png"]})", R"({"version": 1, "files": [{"path": "a.png"}]})"}) {
    const RockProject project;
    project.write("out/index.json", text);
    CHECK(project.run({"build", "mesh/rock"}).error_rules() == only_a_clash);
    CHECK(project.read("out/index.json") == text);
    CHECK(project.outputs().size() == 1);
    CHECK(project.run({"build", "--overwrite"}).status == 0);
    CHECK(project.kept_copies() == Names{text});
  }
}

TEST_CASE("A published file that someone changed is put right or left alone, and never lost") {
  const RockProject project;
  project.build();
  project.write("out/meshes/rock.json", "first edit");
  CHECK(project.build().status == 0);
  CHECK(project.kept_copies() == Names{"first edit"});

  project.write("out/meshes/rock.json", "second edit");
  project.declare({});
  for (int run = 0; run < 2; ++run) CHECK(project.build().error_rules() == only_a_clash);
  CHECK(project.read("out/meshes/rock.json") == "second edit");
  remove_file(project.path("out/meshes/rock.json"));
  CHECK(project.build().status == 0);
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("A committed output is still Bakewell's as git checks it out") {
  const RockProject project;
  project.build();
  for (const auto& [file, hash] : project.outputs()) {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + hash + "\nsize 1\n";
    project.write(file, file.ends_with(".glb") ? pointer : replace_all(project.read(file), "\n", "\r\n"));
  }
  project.declare({"stone"});
  CHECK(project.build().status == 0);
  CHECK(project.outputs() == project.clean_outputs());
  CHECK(project.kept_copies().empty());
}

TEST_CASE("A bake whose inputs take in the output folder is not its own source") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\noutput: tools/gen\n");
  project.manifest("bakes:\n  turf: {region: [0, 0, 9, 9], inputs: [tools], run: [cp, tools/seed, '{out}']}\n");
  for (const char* seed : {"1", "2"}) {
    project.write("tools/seed", seed);
    CHECK(project.build().status == 0);
    CHECK(project.read("tools/gen/bakes/turf/seed") == seed);
  }
}

TEST_CASE("An outside folder that bears no mark goes to the project whose assets it mostly holds") {
  const RockProject first;
  const RockProject second;
  const Scratch drive;
  for (const RockProject* project : {&first, &second})
    project->publish_to(relative_path(drive.path("game"), project->root()));
  second.declare({});
  first.build();
  remove_file(drive.path("game/.bakewell-owner.json"));
  CHECK(second.build().error_rules() == only_a_clash);
  CHECK(first.build().status == 0);
  CHECK(drive.has("game/.bakewell-owner.json"));
}

TEST_CASE("Two projects cannot share an output folder") {
  const RockProject first;
  const RockProject second;
  const Scratch drive;
  remove_file(drive.path("pipeline.yaml"));
  std::string folder = first.path("out");
  SECTION("that lies in one of them") {}
  SECTION("that lies in neither") { folder = drive.path("game"); }
  SECTION("that lies in the later one") { folder = second.path("out"); }
  first.publish_to(relative_path(folder, first.root()));
  second.publish_to(relative_path(folder, second.root()));
  second.declare({"stone"});
  const bool lies_in_second = is_within(folder, second.root());
  if (lies_in_second) CHECK(first.build().error_rules() == only_a_clash);
  REQUIRE(first.run({"build", "--overwrite"}).status == 0);
  CHECK(mentions(second.build().message("output-clash"), first.root()));
  CHECK(stamp_of(folder + "/meshes/rock.glb"));
  CHECK(!stamp_of(folder + "/meshes/stone.glb"));

  CHECK(second.run({"build", "--overwrite"}).status == 0);
  CHECK(second.build().status == 0);
  CHECK(first.build().error_rules() == only_a_clash);
}

TEST_CASE("Old outputs are withdrawn whatever has happened to the index") {
  const RockProject project;
  project.build();
  const std::string index = project.read("out/index.json");
  SECTION("a merge conflict") { project.write("out/index.json", "<<<<<<< HEAD\n" + index + "=======\n>>>>>>> main\n"); }
  SECTION("cut to nothing") { project.write("out/index.json", ""); }
  SECTION("deleted") { remove_file(project.path("out/index.json")); }
  SECTION("from a branch that never had them") { project.write("out/index.json", R"({"version": 1, "files": []})"); }
  project.declare({});
  const Findings differences = project.run({"verify"}).findings;
  CHECK(std::any_of(differences.begin(), differences.end(), [](const Finding& finding) {
    return finding.message.starts_with("meshes/rock.glb is still published");
  }));
  CHECK(project.build().status == 0);
  CHECK(project.outputs() == project.clean_outputs());
  CHECK(project.run({"verify"}).status == 0);
}

TEST_CASE("A Latin-1 file name gives outputs in UTF-8, and those that version 0.1 gave it are withdrawn", "[linux]") {
  const RockProject project;
  project.write("props/caf\xE9.obj", triangle_obj());
  project.manifest("meshes:\n  props: {source: props/*.obj}\n");
  CHECK(project.build().status == 0);
  REQUIRE(project.has("out/meshes/props/café.glb"));

  for (const auto& output : project.outputs()) {
    const std::string text = project.read(output.first);
    remove_file(project.path(output.first));
    const bool is_record = !output.first.starts_with("out/meshes");
    if (output.first != "out/index.json")
      project.write(replace_all(output.first, "é", "\xE9"), is_record ? replace_all(text, "é", "\xEF\xBF\xBD") : text);
  }
  project.declare({});
  CHECK(project.build().status == 0);
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("One asset's file cannot be another's folder, but either may take the other's place") {
  const RockProject project;
  project.declare({"a", "a.json/b"});
  CHECK(mentions(project.build().message("output-clash"), "a file of mesh/a would be in the way"));
  for (const char* name : {"a", "a.json/b", "a"}) {
    project.declare({name});
    CHECK(project.build().status == 0);
    CHECK(project.outputs() == project.clean_outputs());
  }
}

TEST_CASE("A link or a folder in an output's place is left there") {
  const RockProject project;
  std::string path = "out/meshes/rock.glb";
  if (is_on_linux()) {
    SECTION("a broken link") { project.link(path, "nowhere"); }
  }
  SECTION("a folder") { project.write(path + "/notes.txt", "mine"); }
  SECTION("a file for its folder") { project.write(path = "out/meshes", "mine"); }
  const EntryKind before = entry_at(project.path(path));
  CHECK(project.run({"build", "--overwrite"}).error_rules() == only_a_clash);
  CHECK(entry_at(project.path(path)) == before);
}

TEST_CASE("A report is written through a link, and never over a manifest, even an invalid one", "[links]") {
  const RockProject project;
  project.write("real.txt", "");
  project.link("link.txt", "real.txt");
  project.run({"check", "--output", "link.txt"});
  CHECK(mentions(project.read("real.txt"), "findings"));
  project.manifest("nonsense: 1\n");
  CHECK(project.run({"check", "--output", "manifests/test.yaml"}).status == 2);
  CHECK(project.read("manifests/test.yaml") == "nonsense: 1\n");
}

TEST_CASE("A stamp does not replace another program's file") {
  const Scratch project;
  project.land(level_ground);
  project.write("nav.bin", "mesh");
  project.write("nav.bin.stamp", "from make");
  project.manifest("bakes:\n  nav: {region: [0, 0, 9, 9], files: [nav.bin]}\n");
  CHECK(project.run({"stamp", "bake/nav"}).status == 2);
  CHECK(project.read("nav.bin.stamp") == "from make");
}

}  // namespace bakewell
