#include <map>

#include "core/json.h"
#include "diagnostics/rule.h"
#include "manifest/project.h"
#include "os/files.h"
#include "os/run_program.h"
#include "os/system.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The sample town builds clean, and a second build runs no step") {
  const Scratch town;
  town.copy_sample_town();
  const Run first = town.build();
  INFO(first.output);
  CHECK(first.status == 0);
  CHECK(first.findings.empty());
  CHECK(town.has("out/characters/player.json"));
  CHECK(town.build().steps.empty());
  CHECK(town.outputs() == town.clean_outputs());
  FinishedRoads(town).check_sound();
}

TEST_CASE("An invalid manifest builds nothing, and has all its mistakes reported with their lines") {
  const Scratch project;
  project.manifest(
      "roads:\n  a:\n    type: stret\n    points: [[0, 0], [9, .nan]]\n    brige: true\n  ../b: {type: lane, points: "
      "[[0, 0], [9, 9]]}\n"
      "meshes:\n  m: {source: m.glb, lods: {match: m}}\n  m: {source: n.glb}\n");
  const Run run = project.build();
  CHECK(run.status == 2);
  std::vector<int> lines;
  for (const Finding& finding : run.of_rule("manifest-invalid")) lines.push_back(finding.subject.where.line);
  CHECK(lines == std::vector{3, 4, 5, 6, 8, 9});
  CHECK(mentions(run.output, "Did you mean 'street'"));
  CHECK(mentions(run.output, "Did you mean 'bridge'"));
  CHECK(project.outputs().empty());
}

TEST_CASE("Common slips in YAML are named") {
  const Scratch project;
  for (const auto& [keys, fix] : std::map<std::string, std::string>{{R"(source: "people\Witch.glb")", "with /"},
                                                                    {"source: a.glb, lods:4", "space after the colon"},
                                                                    {"source: “a.glb”", "straight quotes"}}) {
    project.manifest("meshes:\n  a: {" + keys + "}\n");
    CHECK(mentions(project.build().findings.at(0).fix, fix));
  }
}

TEST_CASE("A wrong call exits with 2 and says what is wrong") {
  const Scratch project;
  for (const auto& [arguments, hint] :
       std::vector<std::pair<Names, std::string>>{{{"biuld"}, "Did you mean 'build'"},
                                                  {{"build", "--shard", "0/2"}, "I from 1 to N"},
                                                  {{"build", "--memory", "lots"}, "512M"},
                                                  {{"build", "--cache", "ftp://a"}, "HTTP"},
                                                  {{"build", "--shard", "1/2"}, "needs a --cache"},
                                                  {{"build", "road/none"}, "no asset"},
                                                  {{"rules", "tile-orphans"}, "Did you mean 'tile-orphan'"}}) {
    const Run run = project.run(arguments);
    INFO(run.errors);
    CHECK(run.status == 2);
    CHECK(mentions(run.errors, hint));
  }
  project.write("pipeline.yaml", "version: 2\n");
  CHECK(mentions(project.build().message("manifest-invalid"), "reads version 1"));
}

TEST_CASE("Check and a dry run publish nothing, and a build of one asset publishes only what it stands on") {
  const Scratch town;
  town.copy_sample_town();
  CHECK(town.run({"build", "--dry-run", "character/player"}).steps.find("mesh/body")->second == "pending");
  CHECK(town.run({"check", "content/people/shirt.glb"}).status == 0);
  CHECK(town.outputs().empty());
  CHECK(town.run({"build", "character/player"}).status == 0);
  CHECK(town.has("out/meshes/shirt.glb"));
  CHECK_FALSE(town.has("out/meshes/boulder.glb"));
  CHECK_FALSE(town.has("out/roads/bypass.glb"));
}

TEST_CASE("Severities and waivers change the verdict and recompute nothing") {
  const Scratch project;
  project.land([](double x, double) { return 0.1 * x; });
  project.manifest("roads:\n" + road_yaml("hill", "street", {{30, 150}, {270, 150}}));
  CHECK(project.build().of_rule("road-gradient-relaxed").size() == 1);
  project.write("rules/studio.yaml", "severities: {road-gradient-relaxed: error}\n");
  const auto before = project.outputs();
  CHECK(project.run({"build", "--only-if-clean"}).status == 1);
  CHECK(project.outputs() == before);
  CHECK(project.build().steps.empty());
  CHECK_FALSE(project.has("out/roads/hill.glb"));
  project.write("rules/waivers.yaml",
                "waivers:\n  - {rule: road-gradient-relaxed, asset: road/*, reason: a hill, until: 2001-01-01}\n");
  CHECK(project.build().error_rules() == Names{"waiver-expired"});
  CHECK(project.outputs() == before);
}

TEST_CASE("Every rule has a severity and an entry in the manual") {
  const Scratch project;
  const Json listing = Json::parse(project.run({"rules"}).output);
  const std::string manual =
      run_program({program_folder() + "/bakewell", "rules", "--format", "markdown"}, project.root(), 60).output;
  Names ids;
  for (const Json& rule : listing["rules"]) {
    ids.push_back(rule["id"]);

    CHECK(mentions(manual, "## `" + ids.back() + "` (" + rule["severity"].get<std::string>() + ")\n\n" +
                               rule["finds"].get<std::string>() + " " + rule["harm"].get<std::string>()));
  }
  CHECK(ids == keys_of(all_rules()));
  CHECK(mentions(manual, "`mesh-scale: {most_body: 30}`"));
}

}  // namespace bakewell
