// The program for Linux is the farm, and the one for Windows is a desk with a clone of what the farm built.

#include <fmt/format.h>

#include "core/json.h"
#include "os/files.h"
#include "os/system.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Gives its report.
Json run_on_farm(const Scratch& project, const std::string& arguments) {
  const std::string program = environment_value("BAKEWELL_FOR_LINUX");
  REQUIRE_FALSE(program.empty());
  return Json::parse(shell(project, fmt::format("{} --format json {}", shell_word(program), arguments)).output);
}

}  // namespace

TEST_CASE("A desk has the farm's findings and roads, calls none of its work stale, and takes none of its results") {
  const Scratch project;
  const Scratch store;
  project.copy_sample_town();
  project.write("nav.bin", "a navigation mesh");
  project.manifest("engine: {cells: true}\nbakes: {nav: {region: [0, 0, 900, 900], files: [nav.bin]}}\n");
  project.write("rules/strict.yaml", "conventions: [{for: mesh/**, triangles: 50}]\n");
  run_on_farm(project, "stamp bake/nav");
  const Json findings = run_on_farm(project, "build --cache " + shell_word(store.root()))["findings"];
  REQUIRE_FALSE(findings.empty());
  const auto of_farm = project.outputs();
  remove_tree(project.path(".bakewell"));

  CHECK(Json::parse(project.run({"check"}).output)["findings"] == findings);
  CHECK(Json::parse(project.run({"status"}).output)["out_of_date"] == Json::array());
  remove_tree(project.path(".bakewell"));
  const Run build = project.run({"build", "--cache", store.root()});
  CHECK(Json::parse(build.output)["findings"] == findings);
  CHECK(build.count("cached") == 0);
  const auto of_desk = project.outputs();
  for (const char* folder : {"out/roads/", "out/terrain/", "out/routes/"}) {
    REQUIRE(of_farm.lower_bound(folder)->first.starts_with(folder));
    for (const auto& [path, hash] : of_farm) {
      INFO(path);
      if (path.starts_with(folder)) CHECK(of_desk.at(path) == hash);
    }
  }
}

}  // namespace bakewell
