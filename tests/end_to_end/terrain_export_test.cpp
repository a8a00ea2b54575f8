#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/json.h"
#include "core/tile_pattern.h"
#include "formats/height_file.h"
#include "formats/png_writer.h"
#include "geometry/terrain/tiles.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

double steep_hills(double x, double y) { return 10 + 2 * std::sin(x / 40) + 0.04 * y; }

const std::string roads =
    "roads:\n" + road_yaml("a", "street", {{30, 110}, {270, 90}}) + road_yaml("b", "lane", {{100, 104}, {110, 270}});
const Names forms{"unreal", "unity", "godot", "png", "r16", "exr"};
const std::string exports =
    "[unreal, unity, godot, {format: png, flip_y: true}, {format: r16, tile_size: 64, shared_edges: false, flip_y: "
    "true}, {format: exr, tile_size: 129}]";

void build_with_exports(const Scratch& project) {
  project.land(steep_hills);
  project.write("manifests/land.yaml", project.read("manifests/land.yaml") + "    export: " + exports + "\n");
  project.manifest(roads);
  REQUIRE(project.build().findings.empty());
}

/// Declares one layer of an export as a project's landscape, as its `import.json` says to.
void read_back(const Scratch& from, const std::string& form, const std::string& layer, const Scratch& to,
               const std::string& more_keys = "") {
  const std::string folder = "out/engine/terrain/land/" + form + "/";
  const Json facts = Json::parse(from.read(folder + "import.json"));
  const std::string pattern = facts["files"][layer];
  remove_tree(to.path("terrain"));
  for (const std::string& file :
       glob_files(from.root(), folder + replace_all(replace_all(pattern, "{x}", "*"), "{y}", "*")))
    to.write("terrain/" + file_name_of(file), from.read(file));
  Json landscape = facts["landscape"];
  landscape[landscape.contains("tiles") ? "tiles" : "heightmap"] = "terrain/" + pattern;
  to.write("manifests/land.yaml", "landscapes:\n  land: {" + more_keys + compact_json(landscape).substr(1) + "\n");
}

std::vector<double> heights_of(const Scratch& project) {
  std::string points = "x,y\n";
  for (int i = 0; i <= 3000; ++i) points += fmt::format("{},{}\n", i * 0.1, i * 37 % 301);
  project.write("points.csv", points);
  project.manifest("placements:\n  grid: {source: points.csv}\n  beyond: {points: [[300.5, 10], [10, 300.5]]}\n");
  CHECK(project.build().error_rules() == Names{"placement-no-ground"});
  const Json placed = Json::parse(project.read("out/placements/grid.json"));
  std::vector<double> heights;
  for (const Json& point : placed["points"]) heights.push_back(point["z"]);
  return heights;
}

HeightImage png_at(const Scratch& project, const std::string& file) {
  return read_grey_png(project.read(file)).value().image;
}

}  // namespace

TEST_CASE("Each terrain form, read back as a source, gives the carved heights at the same places") {
  const Scratch project;
  build_with_exports(project);
  const Scratch carved;
  carved.land(steep_hills);
  for (const std::string& file : glob_files(project.root(), "out/terrain/land/*.png"))
    carved.write("terrain/" + file_name_of(file), project.read(file));
  const std::vector<double> wanted = heights_of(carved);
  for (const std::string& form : forms) {
    INFO(form);
    const Scratch reader;
    read_back(project, form, "carved", reader);
    const std::vector<double> found = heights_of(reader);
    REQUIRE(found.size() == wanted.size());
    double worst_m = 0;
    for (size_t i = 0; i < found.size(); ++i) worst_m = std::max(worst_m, std::abs(found[i] - wanted[i]));
    CHECK(worst_m < 0.0011);
  }
}

TEST_CASE("The source plus the delta is the carve, and the mask covers the road") {
  const Scratch project;
  build_with_exports(project);
  const auto layer = [&](const char* suffix) {
    return png_at(project, fmt::format("out/engine/terrain/land/unreal/land{}_x0_y0.png", suffix));
  };
  const HeightImage delta = layer("_delta");
  HeightImage sum = layer("_source");
  CHECK(sum.samples != layer("").samples);
  for (size_t i = 0; i < sum.samples.size(); ++i)
    sum.samples[i] = static_cast<uint16_t>(sum.samples[i] + delta.samples[i] - 32768);
  CHECK(sum.samples == layer("").samples);
  // The road passes (150, 100).
  CHECK(layer("_roads").at(150, 97) == 65535);
  CHECK(layer("_roads").at(150, 90) == 0);

  const Json unreal = Json::parse(project.read("out/engine/terrain/land/unreal/import.json"))["unreal"];
  const double z_cm =
      unreal["location"][2].get<double>() + (layer("").at(0, 0) - 32768) / 128.0 * unreal["scale"][2].get<double>();
  CHECK_NEAR(z_cm / 100, steep_hills(0, 0), 0.003);
}

TEST_CASE("Three rounds of export and import move no road") {
  const Scratch first;
  build_with_exports(first);
  for (const char* form : {"unreal", "unity", "godot"}) {
    INFO(form);
    const Scratch project;
    const Scratch editor;
    project.manifest(roads);
    for (int round = 0; round < 3; ++round) {
      read_back(round == 0 ? first : project, form, "source", project, fmt::format("export: {}, ", form));
      REQUIRE(project.build().findings.empty());
      for (const char* road : {"out/roads/a.json", "out/roads/b.json"}) CHECK(project.read(road) == first.read(road));
    }
  }
}

TEST_CASE("A carve that comes back in any form is noticed until it is mended, and lowered ground is not") {
  for (const char* form : {"unreal", "godot"}) {
    const Scratch project;
    build_with_exports(project);
    read_back(project, form, "carved", project);
    remove_tree(project.path(".bakewell"));
    for (int run = 0; run < 3; ++run) CHECK_FALSE(project.build().of_rule("terrain-already-carved").empty());
    remove_tree(project.path("terrain"));
    project.land(steep_hills);
    CHECK(project.build().findings.empty());
  }
  const Scratch project;
  project.manifest(roads);
  for (const double height_m : {10.0, 9.8, 9.75}) {
    project.land([=](double, double) { return height_m; });
    CHECK(project.build().findings.empty());
  }
}

TEST_CASE("An edit changes only the exported tiles that it is on, and a range that is too narrow is refused") {
  const Scratch project;
  build_with_exports(project);
  const auto before = project.outputs();
  project.land([](double x, double y) { return steep_hills(x, y) - hollow_m({x, y}, {280, 280}, 15, 3); });
  project.write(
      "manifests/land.yaml",
      project.read("manifests/land.yaml") +
          "    export: [{format: exr, tile_size: 129}, {format: png, height: [0, 12]}, {preset: unity, tile_size: "
          "100}, {preset: unity, name: small, tile_size: 17}, {preset: unreal, tile_size: 101}]\n");
  CHECK(project.build().of_rule("export-unfit").size() == 4);
  for (const char* cause : {"outside its range of 0 to 12 m", "33 to 4097", "Unreal would pad its 303 by 303"})
    CHECK(mentions(project.build().output, cause));
  Names changed;
  for (const auto& [file, hash] : project.outputs()) {
    if (file.starts_with("out/engine/") && before.at(file) != hash) changed.push_back(file_name_of(file));
  }
  CHECK(changed == Names{"land_source_x2_y2.exr", "land_x2_y2.exr"});
}

TEST_CASE("Unity's masks have north at the top") {
  const Scratch project;
  project.land(level_ground);
  project.write("manifests/land.yaml", project.read("manifests/land.yaml") + "    export: unity\n");
  project.manifest("roads: {north: {type: lane, points: [[20, 20], [200, 20]]}}");
  REQUIRE_NONE(project.build().findings);
  const HeightImage mask =
      read_grey_png(project.read("out/engine/terrain/land/unity/land_roads_x0_y0.png")).value().image;
  CHECK(mask.samples[mask.index(100, 20)] > 0);
  CHECK(mask.samples[mask.index(100, mask.height - 21)] == 0);
}

}  // namespace bakewell
