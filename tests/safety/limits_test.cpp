#include <fmt/format.h>

#include "core/errors.h"
#include "formats/collada_text.h"

#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

namespace {

/// Each node holds ten instances of the next.
std::string nested_collada(int depth, const std::string& innermost = "") {
  std::string nodes;
  for (int level = 0; level < depth; ++level) {
    nodes += fmt::format(R"(<node id="n{}">)", level);
    for (int copy = 0; copy < 10; ++copy) nodes += fmt::format("<instance_node url='#n{}'/>", level + 1);
    nodes += "</node>";
  }
  return fmt::format(R"(<COLLADA version="1.4.1"><library_nodes>{}<node id="n{}">{}</node></library_nodes>
    <library_visual_scenes><visual_scene id="s"><node><instance_node url="#n0"/></node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                     nodes, depth, innermost);
}

}  // namespace

TEST_CASE("COLLADA instances are counted before they are copied out") {
  CHECK_NOTHROW(check_collada_size(nested_collada(5)));
  CHECK_THROWS_AS(check_collada_size(nested_collada(5, R"(<instance_geometry url="#g"/>)")), FormatError);
  CHECK_THROWS_AS(check_collada_size(nested_collada(1, R"(<instance_node url="#n0"/>)")), FormatError);

  const Scratch project;
  project.write("a.dae", nested_collada(9));
  CHECK(mentions(project.run({"check", "a.dae"}).message("source-unreadable"), "over 200000 nodes"));
}

TEST_CASE("A CSV row and a packed map have limits") {
  const Scratch project;
  project.land(level_ground);
  project.write("trees.csv", "x,y\n1,2" + std::string(size_t{2} << 20U, ','));
  project.manifest("placements: {trees: {source: trees.csv}}");
  CHECK(mentions(project.run({"check"}).message("source-unreadable"), "the row on line 2 is over 1 MB"));

  shell_ok(project,
           "head -c 10M /dev/zero | gzip > .part && for n in 1 2 3 4 5 6 7 8 9 10; do cat .part; done > town.osm.gz");
  project.manifest("world: {centre: [11, 50], size: [300, 300]}\nnetworks: {town: {source: town.osm.gz, preset: osm}}");
  CHECK(mentions(project.run({"check"}).message("source-unreadable"), "it unpacks to over"));
}

TEST_CASE("JUnit's cases have distinct names, which stay text") {
  const Scratch project;
  project.write("a.obj", triangle_obj());
  project.write("\xEF\xBF\xBE.obj", triangle_obj(2));
  project.manifest("meshes: {a: {source: a.obj}}");
  project.write("rules/art.yaml", "checks: {own: {for: mesh/**, run: [cat, answer.json]}}");
  project.write(
      "answer.json",
      R"({"findings": [{"asset": "mesh/a", "message": "One."}, {"asset": "mesh/a", "message": "Two \u009b."}]})");
  const std::string report = shell(project, "bakewell check --format junit").output;
  for (const char* name : {R"(name="mesh/a")", R"(name="mesh/a #2")", R"(name="file/\uFFFE.obj")"})
    CHECK(mentions(report, name));
  for (const std::string format : {"text", "junit", "github"})
    CHECK(mentions(shell(project, "bakewell check --format " + format).output, R"(Two \u009B.)"));
}

}  // namespace bakewell
