#include <fmt/format.h>

#include <set>

#include "core/hash.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/system.h"
#include "tests/golden/pins.h"
#include "tests/support/figures.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr size_t pinned_digits = 16;

void add_build(const std::string& name, const Scratch& project, Pins& pins) {
  remove_tree(project.path("out"));
  const Run run = project.run({"build", "--trace", ".trace.json"});
  INFO(run.errors);
  REQUIRE(run.status <= 1);
  for (const auto& [path, hash] : project.outputs())
    pins.outputs[join_path(name, path)] = hash.substr(0, pinned_digits);
  const Json timeline = Json::parse(project.read(".trace.json"));
  for (const Json& event : timeline["traceEvents"]) {
    if (!event.contains("args") || !event["args"].contains("result")) continue;
    const auto detail = [&](const char* key) { return event["args"][key].get<std::string>().substr(0, pinned_digits); };
    const std::string step = fmt::format("{} {} {} v{} {}", name, event["name"].get<std::string>(),
                                         event["cat"].get<std::string>(), detail("version"), detail("inputs"));
    pins.step_results[step] = detail("result");
  }
}

/// Its shirt has a hole at level 0, and its helmet is too tight.
void write_dressed_figure(const Scratch& project) {
  Model hero = make_figure(Figure::body);
  add_piece(hero,
            dented(make_figure(Figure::shirt), -0.025, [](const glm::dvec3& at) { return at.x > 0.4 && at.x < 0.5; }),
            "Shirt");
  add_piece(hero, make_helmet(0.11), "Helmet");
  hero.animations = {make_bend(hero, {"spine", "forearm_l"}, 60)};
  project.write("hero.glb", write_glb(hero));
  project.manifest(
      "meshes:\n  hero: {source: hero.glb, animations: keep}\ncharacters:\n  hero: {body: hero, outfits: auto}\n");
}

/// With a clip that no manifest names, and a budget.
void write_small_game(const Scratch& project) {
  const Model hero = make_figure(Figure::body);
  project.write("project.godot", "config_version=5\n");
  project.write("art/hero.glb", write_glb(hero));
  project.write("art/nod.glb", write_glb(clip_file(hero, make_bend(hero, {"spine"}, 20))));
  project.manifest("meshes: {art: {source: art/*.glb, publish: false}}\n");
  project.write("rules/art.yaml", "conventions: [{for: package/art/**, memory: 1G}]\n");
}

Pins build_golden_projects() {
  Pins pins;
  const Scratch town;
  town.copy_sample_town();
  town.write("manifests/engine.yaml", "engine: {cells: true}\n");
  add_build("town", town, pins);
  for (const std::string name : {"released", "golden"}) {
    const Scratch project;
    project.copy_project("tests/" + name + "/project");
    add_build(name, project, pins);
  }
  const Scratch survey;
  survey.copy_project("tests/golden/survey");
  add_build("survey", survey, pins);
  const Scratch dressed;
  write_dressed_figure(dressed);
  add_build("dressed", dressed, pins);
  const Scratch game;
  write_small_game(game);
  add_build("game", game, pins);
  return pins;
}

/// The second line of `--version`.
std::string library_set() { return split(Scratch().run({"--version"}).output, '\n').at(1); }

/// The name in each `Step x({"name", ...}, ...)` of the sources.
std::set<std::string> declared_steps() {
  std::set<std::string> names;
  for (const std::string& path : glob_files(BAKEWELL_SOURCE_DIR, "pipeline/**/*.cpp")) {
    for (const std::string& line : split(read_file(join_path(BAKEWELL_SOURCE_DIR, path)).value_or(""), '\n')) {
      const bool declares_step = mentions(line, "constexpr Step") || mentions(line, "constexpr BatchStep");
      if (declares_step && mentions(line, "{\"")) names.insert(split(line, '"').at(1));
    }
  }
  return names;
}

}  // namespace

TEST_CASE("The golden projects build to their pinned bytes, and no step changes its result without a new version",
          "[golden]") {
  const std::string libraries = library_set();
  const std::string path =
      fmt::format("{}/tests/golden/pins/{}.tsv", BAKEWELL_SOURCE_DIR, hash_bytes(libraries).hex().substr(0, 8));
  const auto stored = read_file(path);
  const Pins pinned = parse_pins(stored.value_or(""));
  const Pins built = build_golden_projects();
  {
    INFO("These steps changed their results. Raise the version in their StepKind, then run `./dev pin`.");
    REQUIRE_NONE(steps_needing_a_new_version(pinned, built));
  }
  if (!environment_value("BAKEWELL_RENEW_PINS").empty()) {
    write_file(path, "# Written by `./dev pin`, for " + libraries + "\n" + pins_text(built));
  } else if (stored) {
    INFO("If this change is meant, run `./dev pin` and commit the pins with it.");
    CHECK_NONE(changed_pins(pinned, built));
  } else if (environment_value("CI").empty()) {
    WARN("NOT PINNED: " << libraries << ". `./dev pin` pins this set of libraries.");
  } else {
    FAIL("There are no pins for " << libraries << ". Run `./dev pin`.");
  }
}

TEST_CASE("Every kind of step runs in a golden project", "[tracing]") {
  std::set<std::string> unpinned = declared_steps();
  REQUIRE(unpinned.contains("carve"));
  // Levelling names its steps as it goes.
  unpinned.insert({"level", "refit"});
  for (const auto& entry : build_golden_projects().step_results) unpinned.erase(split(entry.first, ' ').at(2));
  INFO("Add an asset that needs them to tests/golden/project.");
  CHECK_NONE(unpinned);
}

TEST_CASE("A changed result needs a new version, unless its inputs changed too") {
  const Pins pinned{{{"town/a.glb", "11"}}, {{"import v1 aa", "11"}, {"lods v1 bb", "22"}}};
  CHECK(changed_pins(pinned, parse_pins(pins_text(pinned))).empty());

  const Pins forgotten{pinned.outputs, {{"import v1 aa", "33"}, {"lods v1 cc", "44"}}};
  CHECK(steps_needing_a_new_version(pinned, forgotten) == Names{"import v1 aa"});

  const Pins raised{{{"town/a.glb", "55"}}, {{"import v2 dd", "33"}, {"lods v1 bb", "22"}}};
  CHECK(steps_needing_a_new_version(pinned, raised).empty());
  CHECK(changed_pins(pinned, raised) == Names{"import v1 aa", "import v2 dd", "town/a.glb"});
}

}  // namespace bakewell
