#include <set>

#include "core/groups.h"
#include "core/json.h"
#include "formats/png_writer.h"
#include "os/files.h"
#include "os/run_program.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Json stored_json(const std::string& path) {
  return Json::parse(read_file(BAKEWELL_SOURCE_DIR "/tests/released/" + path).value_or(""));
}

Json released_interface(const char* part) { return stored_json("interface.json").at(part); }

/// The test runs again for each release.
Json each_interface(const char* part) {
  return stored_json(GENERATE("interface.json", "8e250b6/interface.json")).at(part);
}

struct SecondRelease : Scratch {
  SecondRelease() {
    copy_project("tests/released/8e250b6");
    remove_file(path("pipeline.yaml"));
  }

  Run call(Names arguments) const {
    append(arguments, Names{"-C", "game"});
    return run(arguments);
  }
};

struct ReleasedProject : Scratch {
  ReleasedProject() { copy_project("tests/released/project"); }
};

/// Each field's path and type, as in `.findings[].line number`.
void add_fields(const Json& value, const std::string& path, std::set<std::string>& fields) {
  for (const auto& item : value.items()) {
    const std::string inner = value.is_array() ? path + "[]" : path + "." + item.key();
    fields.insert(inner + " " + item.value().type_name());
    if (item.value().is_structured()) add_fields(item.value(), inner, fields);
  }
}

Names fields_lost(const Json& released, const std::string& text) {
  std::set<std::string> fields;
  if (!released.empty()) add_fields(Json::parse(text), "", fields);
  Names lost = released.get<Names>();
  std::erase_if(lost, [&](const std::string& field) { return fields.contains(field); });
  return lost;
}

}  // namespace

TEST_CASE("Every released command takes its released flags") {
  const Scratch project;
  const Json flags = each_interface("flags");
  const std::string common_help = project.run({"--help"}).output;
  for (const auto& command : flags.items()) {
    const Run help = command.key().empty() ? project.run({"--help"}) : project.run({command.key(), "--help"});
    INFO(command.key());
    CHECK(mentions(common_help, "\n  " + command.key()));
    const Names words = split(replace_all(replace_all(help.output + common_help, ",", " "), "\n", " "), ' ');
    for (const std::string& flag : command.value().get<Names>()) {
      INFO(flag);
      CHECK(contains(words, flag));
    }
  }
}

TEST_CASE("Every released rule keeps its id and its severity") {
  const Json listing = Json::parse(Scratch().run({"rules"}).output);
  Json lost = each_interface("rules");
  for (const Json& rule : listing["rules"]) {
    const std::string id = rule["id"];
    if (lost.value(id, Json()) == rule["severity"]) lost.erase(id);
  }
  CHECK(lost.dump() == "{}");
}

TEST_CASE("Every released key is read, and is in the schema") {
  const Scratch project;
  project.copy_project("tests/released/every_key");
  const Run run = project.run({"check"});
  INFO(run.output);
  CHECK(run.status == 1);
  CHECK(run.of_rule("manifest-invalid").empty());

  const Json schema = Json::parse(project.run({"schema"}).output)["properties"];
  const Json keys = each_interface("keys");
  for (const auto& section : keys.items()) {
    const Json& form = schema.at(section.key());
    const Json& entry = form.contains("properties") ? form : form.at("additionalProperties");
    for (const std::string& key : section.value().get<Names>()) {
      INFO(section.key() << ": " << key);
      CHECK(entry.at("properties").contains(key));
    }
  }
}

TEST_CASE("Released calls keep their exit statuses, and they and their files keep their JSON fields") {
  const ReleasedProject project;
  // Its junction is now built better, so what stands on it is rightly stale until then.
  REQUIRE(project.run({"check"}).error_rules() == Names{"bake-stale"});
  REQUIRE(project.build().status == 0);
  remove_tree(project.path(".bakewell"));
  REQUIRE(run_program({"git", "init", "--quiet"}, project.root(), 60).status == 0);
  REQUIRE(run_program({"git", "add", "--all"}, project.root(), 60).status == 0);
  remove_file(project.path("out/routes/bus.json"));
  project.write("changed.txt", "content/figure.gltf\n");
  for (const Json& call : released_interface("calls")) {
    const Run run = project.run(split(call["arguments"].get<std::string>(), ' '));
    INFO(call["arguments"] << ": " << run.errors << run.output);
    CHECK(run.status == call["status"].get<int>());
    CHECK_NONE(fields_lost(call["fields"], run.output));
  }
  remove_tree(project.path("out"));
  REQUIRE(project.build().status == 0);
  const Json files = released_interface("files");
  for (const auto& file : files.items()) {
    INFO(file.key());
    REQUIRE(project.has(file.key()));
    CHECK_NONE(fields_lost(file.value(), project.read(file.key())));
  }
}

TEST_CASE("A released baseline, waiver and stamp still hold") {
  const ReleasedProject project;
  const Run run = project.build();
  INFO(run.output);
  CHECK(run.status == 0);
  CHECK(mentions(run.output, "The baseline accepts 3 findings."));
  CHECK(run.of_rule("route-hold-cone").empty());
  CHECK(run.of_rule("waiver-unused").empty());
  project.write("content/town.navmesh", "baked again");
  CHECK(project.build().message("bake-stale") ==
        "It is out of date: content/town.navmesh has changed since it was stamped.");
}

TEST_CASE("Released receipts say which ground has moved") {
  const ReleasedProject project;
  CHECK(mentions(project.run({"why", "placement/dogs"}).output, R"("out_of_date": false)"));
  const Layout layout{{2, 1}, 33, {65, 33}, 4, {}, 0, 100};
  project.write("content/land_x1_y0.png", write_png(sample_tile(layout, {1, 0}, level_ground)));
  project.write("rules/seams.yaml", "severities: {tile-seam: off}\n");
  const Run run = project.run({"check", "placement/dogs"});
  CHECK(mentions(run.message("bake-stale"), "tile/land/x1_y0 (content/land_x1_y0.png) changed"));
}

TEST_CASE("A released receipt recognises its carve when that comes back as a source") {
  const ReleasedProject project;
  // Without the mark that the published file carries, so that only the receipt can tell.
  project.write("content/carved.r16", project.read("out/engine/terrain/land/r16/land.r16"));
  remove_tree(project.path("manifests"));
  project.manifest(
      "landscapes:\n  back: {heightmap: content/carved.r16, size: [65, 33], spacing: 4, height: [0, 100]}");
  CHECK(mentions(project.run({"check"}).message("terrain-already-carved"), "content/carved.r16"));
}

TEST_CASE("A released index says which files are Bakewell's own") {
  const ReleasedProject project;
  project.write("out/routes/mine.json", "{}");
  remove_file(project.path("manifests/props.yaml"));
  REQUIRE(project.has("out/routes/walk.json"));
  CHECK(project.build().status == 0);
  CHECK_FALSE(project.has("out/routes/walk.json"));
  CHECK_FALSE(project.has("out/receipts/route/walk.json"));
  CHECK(project.has("out/routes/mine.json"));
}

TEST_CASE("A released quarantine is restored whole") {
  const ReleasedProject project;
  const std::string tile = project.read(".bakewell-quarantine/content/gone_x0_y0.png");
  REQUIRE(!tile.empty());
  CHECK(project.run({"prune", "--restore"}).status == 0);
  CHECK(project.read("content/gone_x0_y0.png") == tile);
}

TEST_CASE("A released baseline of version 2 accepts what it did, and no later fault") {
  const SecondRelease release;
  // Roads have had slopes at their edges since.
  CHECK(release.call({"check"}).of_rule("bake-stale").at(0).subject.asset.text() == "road/main");
  REQUIRE(release.call({"build"}).status == 0);
  const Run run = release.call({"check"});
  CHECK(run.status == 0);
  CHECK(mentions(run.output, "The baseline accepts 4 findings."));
  CHECK_NONE(run.of_rule("baseline-spent"));

  SECTION("once its file has moved") {
    move_file(release.path("game/content/art/figure.gltf"), release.path("game/content/art/people/figure.gltf"));
    release.write("game/manifests/all.yaml", replace_all(release.read("game/manifests/all.yaml"), "art/*", "art/**/*"));
    CHECK(mentions(release.call({"check"}).output, "The baseline accepts 4 findings."));
  }
  SECTION("once it is written again") {
    CHECK(Json::parse(release.call({"baseline", "--prune"}).output)["accepted"].size() == 4);
    remove_tree(release.path("game/.bakewell"));
    CHECK(release.call({"check"}).status == 0);
  }
  REQUIRE(release.call({"stamp", "bake/navmesh"}).status == 0);
  release.write("game/content/town.navmesh", "baked a third time");
  CHECK(release.call({"check"}).error_rules() == Names{"bake-stale"});
}

TEST_CASE("A released output folder still knows its owner and its carved source") {
  const SecondRelease release;
  release.write("other/pipeline.yaml", "version: 1\noutput: ../out\nmanifests: []\n");
  CHECK(mentions(release.run({"-C", "other", "build"}).message("output-clash"), "game"));
  // With no road, only what was stored can tell.
  release.write("game/manifests/all.yaml", replace_all(release.read("game/manifests/all.yaml"), "  main:", "  #"));
  CHECK(mentions(release.call({"check"}).message("terrain-already-carved"), "content/land.r16"));
}

TEST_CASE("Released facts keep their fields") {
  std::set<std::string> fields;
  add_fields(stored_json("8e250b6/facts.json"), "", fields);
  REQUIRE(fields.size() > 20);
  CHECK_NONE(fields_lost(fields, SecondRelease().call({"facts"}).output));
}

}  // namespace bakewell
