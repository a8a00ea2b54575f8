#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <set>

#include "formats/png_writer.h"
#include "os/run_program.h"
#include "os/system.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? unit >> 8U : unit);
  }
  return bytes;
}

}  // namespace

TEST_CASE("A manifest and its points give the same output however they were saved") {
  const std::string manifest = "placements:\n  café–1: {source: 地図 a/p.csv}\n";
  const std::u16string wide = u"placements:\r\n  café–1: {source: 地図 a\\p.csv}\r\n";
  const std::string points = "x,y\n10.5,20\n30,40\n";
  std::set<std::string> outputs;
  for (const auto& [yaml, csv] : std::vector<std::pair<std::string, std::string>>{
           {manifest, points},
           {"\xEF\xBB\xBF" + replace_all(manifest, "\n", "\r\n"),
            "\xEF\xBB\xBFSurvey 2, 2026\r\n\r\nY (m);Name;X (m)\r\n20;6\" kerb;10,5\r\n;;\r\n40;\"two\r\nlines; "
            "7\";30\r\n"},
           {"\xFF\xFE" + as_utf16(wide, false), "\xFF\xFE" + as_utf16(u"10.5\t20\r\n30\t40", false)},
           {manifest, "# id,y,x\n# 1,2,3\n#1,20,10.5\xC2\xA0\n#2,40,30"},
           {"\xFE\xFF" + as_utf16(wide, true), "sep=;\n10,5;20\n30;40"},
           {"placements:\n  caf\xE9\x96"
            "1: {source: p.csv}\n",
            points}}) {
    const Scratch project;
    project.land(level_ground);
    project.manifest(yaml);
    for (const char* file : {"地図 a/p.csv", "p.csv"}) project.write(file, csv);
    const Run run = project.build();
    INFO(run.output);
    CHECK(run.findings.empty());
    outputs.insert(project.read("out/placements/café–1.json"));
  }
  CHECK(outputs.size() == 1);
  CHECK(mentions(*outputs.begin(), "10.5"));
}

TEST_CASE("Names that Windows cannot keep are refused, all at once") {
  const Scratch project;
  std::string manifest = "placements:\n";
  for (const char* name : {"nul", "props/COM1.old", "../up", "Улица", "улица", "Élan", "élan", "console"})
    manifest += fmt::format("  {}: {{points: [[1, 1]]}}\n", name);
  project.manifest(manifest);
  std::vector<int> lines;
  for (const Finding& finding : project.build().findings) lines.push_back(finding.subject.where.line);
  CHECK(lines == std::vector{2, 3, 4, 6, 8});

  project.land(level_ground);
  project.manifest("bakes:\n  turf: {region: [0, 0, 9, 9], run: [touch, '{out}/a:b']}\n");
  CHECK(mentions(project.build().message("bake-failed"), "'a:b'"));
}

TEST_CASE("Points that could be misread are refused") {
  const Scratch project;
  project.land(level_ground);
  project.write("sums.csv", "name,x,y\na,10,20\nb,30,40\nTotal,40,60\n");
  project.write("two.geojson",
                R"({"type": "MultiLineString", "coordinates": [[[10, 10], [50, 10]], [[200, 200], [250, 200]]]})");
  project.write("english.csv", "x,y\n\"1,234\",20\n");
  project.write("errors.csv", "x,y\n#N/A,#N/A\n10,20\n");
  project.write("wide.csv", "x,y\n10,5,20,5\n");
  project.write("german.csv", "x;y\n10,5;20\n1.234;40\n");
  project.manifest(
      "placements: {a: {source: sums.csv}, b: {source: english.csv}, c: {source: german.csv}, d: {source: errors.csv}, "
      "e: {source: wide.csv}}\n"
      "routes: {bus: {source: two.geojson}}\n");
  const Findings findings = project.build().of_rule("source-unreadable");
  const Names causes{"line 4", "'1,234'", "'1.234'", "'#N/A'", "more numbers than", "(50.0, 10.0)"};
  REQUIRE(findings.size() == causes.size());
  for (size_t i = 0; i < causes.size(); ++i) CHECK(mentions(findings[i].message, causes[i]));
}

// A sanitizer cannot start under a cap on its address space.
TEST_CASE("What is past a limit is refused under a cap on memory, and the rest builds", "[unsanitized]") {
  const Scratch project;
  project.land(level_ground);
  project.write("huge.glb", "");
  std::filesystem::resize_file(project.path("huge.glb"), uintmax_t{3} << 30U);
  const auto gltf = [](const char* count) {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"count": {}, "type": "VEC3", "componentType": 5126}}]}})",
        count);
  };
  project.write("dense.gltf", gltf("90000000"));
  project.write("hollow.gltf", gltf("50000000"));
  project.write("deep.geojson", std::string(1'000'000, '['));
  project.write("long.csv", "x,y" + std::string(3'000'000, '\n'));
  project.manifest(R"(meshes: {huge: {source: huge.glb}, dense: {source: dense.gltf}, hollow: {source: hollow.gltf}}
networks: {deep: {source: deep.geojson}}
roads: {far: {type: lane, points: [[0, 0], [9000000, 0]]}}
routes: {far: {points: [[0, 0], [9000000, 0]]}}
placements: {long: {source: long.csv}, cats: {points: [[5, 5]]}}
)");
  const auto capped_build = [&] {
    return run_program({"sh", "-c", R"(ulimit -d 600000 && exec "$0" build -j 2)", program_folder() + "/bakewell"},
                       project.root(), 600);
  };
  const ProgramResult result = capped_build();
  INFO(result.output << result.errors);
  CHECK(result.status == 1);
  for (const char* cause : {"limit of 2 GB", "20000000 triangles", "far more data", "nested too deeply", "2000000 rows",
                            "longest road is 500 km", "longest is 1000 km"})
    CHECK(mentions(result.output, cause));
  CHECK(project.has("out/placements/cats.json"));

  std::string aliases = "a0: &a0 '" + std::string(100'000, 'x') + "'\n";
  for (int level = 1; level < 30; ++level)
    aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}]\n", level, level - 1);
  for (const auto& [yaml, cause] :
       std::map<std::string, std::string>{{aliases, "aliases expand"},
                                          {"{roads: {}},", "stray comma"},
                                          {std::string(100'000, '['), "nested too deeply"}}) {
    project.manifest(yaml);
    CHECK(mentions(capped_build().output, cause));
  }
}

}  // namespace bakewell
