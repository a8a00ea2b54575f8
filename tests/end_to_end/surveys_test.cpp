#include <fmt/format.h>

#include "core/json.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"
#include "tests/support/tiff.h"

namespace bakewell {
namespace {

constexpr Cell survey_size{40, 40};

std::optional<double> probed_m(const Scratch& project, Vec2 at) {
  const Json ground =
      Json::parse(project.run({"probe", "--", std::to_string(at.x), std::to_string(at.y)}).output).at("ground");
  return ground.is_null() ? std::nullopt : std::optional(ground["z"].get<double>());
}

/// It rises by 1 a column and 2 a row, from `first`.
std::vector<float> slope(float first) {
  std::vector<float> values;
  for (int y = 0; y < survey_size.y; ++y) {
    for (int x = 0; x < survey_size.x; ++x) values.push_back(first + static_cast<float>(x + 2 * y));
  }
  return values;
}

std::string geotiff(const std::vector<float>& values, uint16_t epsg, Vec2 corner, Vec2 cell,
                    const std::string& metadata = "") {
  const bool is_in_degrees = epsg == 4326;
  const uint16_t model = is_in_degrees ? 2 : 1;
  const uint16_t key = is_in_degrees ? 2048 : 3072;
  std::vector tags{
      tiff_tag(34264, std::vector<double>{cell.x, 0, 0, corner.x, 0, -cell.y, 0, corner.y, 0, 0, 0, 0, 0, 0, 0, 1}),
      tiff_tag(34735, std::vector<uint16_t>{1, 1, 0, 2, 1024, 0, 1, model, key, 0, 1, epsg})};
  if (!metadata.empty()) tags.push_back(tiff_tag(42112, "<GDALMetadata>" + metadata + "</GDALMetadata>"));
  return write_tiff(values, survey_size, "", tags);
}

/// Two rasters that meet on the world's middle meridian.
void write_survey(const Scratch& project, const std::string& keys = "") {
  project.write("dem/west.tif", geotiff(slope(100), 4326, {9.992, 50.004}, {0.0002, 0.0002}));
  project.write("dem/east.tif", geotiff(slope(140), 4326, {10, 50.004}, {0.0002, 0.0002}));
  project.manifest(
      "world: {centre: [10, 50], size: [800, 200]}\nlandscapes:\n  land: {survey: [dem/*.tif], spacing: 2, tile_size: "
      "51" +
      keys + "}\n");
}

Run build_survey(const Scratch& project, const std::string& centre, const std::string& keys = "") {
  project.manifest("world: {centre: [" + centre +
                   "], size: [200, 200]}\nlandscapes:\n  land: {survey: [dem/*.tif], spacing: 2, tile_size: 26" + keys +
                   "}\n");
  return project.build();
}

/// A raster in degrees of ground that rises by 1 m for each 0.0001 degrees east, and as much north.
std::string plane_geotiff(Vec2 corner, Vec2 cell, float lift_m = 0) {
  std::vector<float> values;
  for (int y = 0; y < survey_size.y; ++y) {
    for (int x = 0; x < survey_size.x; ++x)
      values.push_back(lift_m + static_cast<float>(300 + 1e4 * (corner.x + (x + 0.5) * cell.x - 10 + corner.y -
                                                                (y + 0.5) * cell.y - 50)));
  }
  return geotiff(values, 4326, corner, cell);
}

/// That ground in a world of 200 m about (10, 50).
double plane_m(Vec2 at) { return 300 + (at.x - 100) / 7.1696 - (at.y - 100) / 11.1229; }

Run build_heightmap(const Scratch& project, const std::string& bytes) {
  project.write("map.tif", bytes);
  project.manifest("landscapes:\n  map: {heightmap: map.tif}\n");
  return project.build();
}

}  // namespace

TEST_CASE("A survey's rasters are joined without a seam, and a changed one redoes only its part") {
  const Scratch project;
  write_survey(project);
  CHECK_NONE(project.build().findings);
  // On WGS 84 at 50 degrees, a cell is 14.339 m wide and 22.246 m high.
  for (const Vec2 at : {Vec2{400, 100}, {396, 100}, {404, 20}, {100, 180}, {700, 100}})
    CHECK_NEAR(probed_m(project, at).value_or(0), 178.5 + (at.x - 400) / 14.339 + 2 * (at.y - 100) / 22.246, 0.01);

  project.write("dem/east.tif", geotiff(slope(141), 4326, {10, 50.004}, {0.0002, 0.0002}));
  const Names touched = project.build().touched("tile/");
  CHECK(contains(touched, "tile/land/x7_y0"));
  CHECK_FALSE(contains(touched, "tile/land/x0_y0"));
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("One changed cell of a survey resamples only the square round it, and gives what a clean build does") {
  const Scratch project;
  std::vector<float> values = slope(100);
  const auto write_raster = [&] { project.write("dem.tif", geotiff(values, 4326, {9.994, 50.004}, {0.0003, 0.0002})); };
  write_raster();
  project.manifest(
      "world: {centre: [10, 50], size: [756, 756]}\n"
      "landscapes:\n  land: {survey: [dem.tif], spacing: 2, tile_size: 379}\n");
  REQUIRE(project.build().status == 0);
  const auto before = project.outputs();
  values[8 * survey_size.x + 8] += 1;
  write_raster();
  REQUIRE(project.run({"build", "--trace", project.path("trace.json")}).status == 0);
  std::map<std::string, int> counts;
  const Json trace = Json::parse(project.read("trace.json"));
  for (const Json& event : trace["traceEvents"]) ++counts[event.value("cat", "")];
  CHECK(counts["resample"] == 1);
  CHECK(project.outputs() != before);
  // Towards the border of two squares, cell by cell, until both are changed.
  for (size_t column = 15; column < 25; column += 2) {
    values[(column + 1) * survey_size.x + column] += 50;
    write_raster();
    project.build();
    CHECK(project.outputs() == project.clean_outputs());
  }
}

TEST_CASE("A void in a survey is reported, and filled on request") {
  const Scratch project;
  std::vector<float> holed = slope(140);
  holed[20 * survey_size.x + 10] = -32768;
  for (const bool fills : {false, true}) {
    write_survey(project, fills ? ", fill_voids: true" : "");
    project.write("dem/east.tif", geotiff(holed, 4326, {10, 50.004}, {0.0002, 0.0002}));
    CHECK(project.build().of_rule("survey-incomplete").empty() == fills);
    CHECK(probed_m(project, {550, 110}).has_value() == fills);
  }
}

TEST_CASE("A survey that is elsewhere, has no place or names other files is refused with the cause") {
  const Scratch project;
  write_survey(project);
  project.manifest("world: {centre: [50, 10], size: [200, 200]}\nlandscapes:\n  land: {survey: [dem/*.tif]}\n");
  CHECK(mentions(project.build().message("source-unreadable"), "longitude first"));
  write_survey(project);
  project.write("dem/east.tif", write_tiff(slope(0), survey_size));
  CHECK(mentions(project.build().message("source-unreadable"), "does not say where it lies"));
  project.write("dem/east.tif",
                R"(<VRTDataset rasterXSize="9" rasterYSize="9"><VRTRasterBand band="1"/></VRTDataset>)");
  CHECK(mentions(project.build().message("source-unreadable"), "no raster that Bakewell reads"));
}

TEST_CASE("A heightmap's units, scale, offset and order of rows are honoured") {
  const Scratch project;
  build_heightmap(
      project,
      geotiff(
          slope(100), 32632, {499995, 5005}, {10, 10},
          R"(<Item name="OFFSET" sample="0" role="offset">5</Item><Item name="SCALE" sample="0" role="scale">0.5</Item>)"));
  CHECK(probed_m(project, {500010, -4990}) == 56.5);
  build_heightmap(project, geotiff(slope(100), 32632, {499995, 5005}, {10, 10},
                                   R"(<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>)"));
  CHECK_NEAR(probed_m(project, {500000, -5000}).value_or(0), 30.48, 0.001);
  build_heightmap(project, geotiff(slope(100), 32632, {499995, 4995}, {10, -10}));
  CHECK(probed_m(project, {500000, -5010}) == 102);
}

TEST_CASE("Web Mercator's cells are given their size on the ground") {
  const Scratch project;
  const Run run = build_heightmap(project, geotiff(slope(100), 3857, {0, 8399738}, {20, 20}));
  CHECK(mentions(run.message("terrain-spacing"), "Mercator"));
  CHECK_NEAR(probed_m(project, {100, 0}).value_or(0), 110, 0.05);
}

TEST_CASE("A heightmap of the Moon keeps its spacing") {
  const Scratch project;
  project.write(
      "map.tif.aux.xml",
      R"(<PAMDataset><SRS>PROJCS["Moon",GEOGCS["Moon",DATUM["Moon",SPHEROID["Moon",1737400,0]],)"
      R"(PRIMEM["Meridian",0],UNIT["degree",0.0174532925199433]],PROJECTION["Equirectangular"],UNIT["metre",1]]</SRS></PAMDataset>)");
  CHECK_NONE(build_heightmap(project, geotiff(slope(100), 32632, {-5, 5}, {10, 10})).findings);
  CHECK(probed_m(project, {20, 0}) == 102);
}

TEST_CASE("A world file that appears or changes is noticed") {
  const Scratch project;
  build_heightmap(project, write_tiff(slope(100), survey_size));
  CHECK(probed_m(project, {20, 0}) == 120);
  for (const int cell_m : {10, 5}) {
    project.write("map.tfw", fmt::format("{0}\n0\n0\n-{0}\n0\n0\n", cell_m));
    project.build();
    CHECK(probed_m(project, {20, 0}) == 100 + 20 / cell_m);
  }
}

TEST_CASE("Rasters on different grids join without a step") {
  const Scratch project;
  project.write("dem/north.tif", plane_geotiff({9.992, 50.008}, {0.0003, 0.0002}));
  project.write("dem/south.tif", plane_geotiff({9.996, 50}, {0.0002, 0.0002}));
  CHECK_NONE(build_survey(project, "10, 50").findings);
  for (const double y : {80, 92, 98, 100, 102, 108, 120})
    CHECK_NEAR(probed_m(project, {60, y}).value_or(0), plane_m({60, y}), 0.01);
}

TEST_CASE("A finer raster is kept, and the coarser is bent to meet it alike in each tile") {
  const Scratch project;
  project.write("dem/wide.tif", plane_geotiff({9.996, 50.004}, {0.0002, 0.0002}));
  project.write("dem/fine.tif", plane_geotiff({10, 50.0004}, {0.00002, 0.00002}, 3));
  CHECK_NONE(build_survey(project, "10, 50").findings);
  const auto lift_m = [&](double x) { return probed_m(project, {x, 100}).value_or(0) - plane_m({x, 100}); };
  CHECK_NEAR(lift_m(102), 3, 0.01);
  CHECK_NEAR(lift_m(98), 2.9, 0.1);
  CHECK_NEAR(lift_m(86), 1.5, 0.2);
  CHECK_NEAR(lift_m(60), 0, 0.01);

  project.write("dem/fine.tif", plane_geotiff({10, 50.0004}, {0.00002, 0.00002}, 47));
  const Run run = project.build();
  CHECK(run.status == 0);
  CHECK(mentions(run.message("survey-conflict"), "47.0 m"));
}

TEST_CASE("Rasters that only meet, and do so in a step, are a conflict on one grid or on two") {
  const Scratch project;
  project.write("dem/west.tif", plane_geotiff({9.996, 50.002}, {0.0001, 0.0001}));
  for (const Vec2 cell : {Vec2{0.0001, 0.0001}, Vec2{0.00011, 0.0001}}) {
    CAPTURE(cell.x);
    project.write("dem/east.tif", plane_geotiff({10, 50.002}, cell));
    CHECK_NONE(build_survey(project, "10, 50").findings);
    project.write("dem/east.tif", plane_geotiff({10, 50.002}, cell, 47));
    const Run run = project.build();
    CHECK(mentions(run.message("survey-conflict"), "meet in a step of 47.0 m"));
    CHECK_NEAR(run.of_rule("survey-conflict").front().at.value_or(Vec2{}).x, 100, 3);
  }
}

TEST_CASE("A download's counts are left out, and any other raster that is not the ground is an error") {
  const Scratch project;
  const std::string counts = geotiff(std::vector<float>(slope(0).size(), 12), 4326, {9.996, 50.004}, {0.0002, 0.0002});
  project.write("dem/tile_num.tif", counts);
  CHECK(mentions(build_survey(project, "10, 50").message("source-unreadable"), "no raster of heights"));
  project.write("dem/tile_dem.tif", plane_geotiff({9.996, 50.004}, {0.0002, 0.0002}));
  CHECK(mentions(project.build().message("survey-left-out"), "tile_num.tif"));
  CHECK_NEAR(probed_m(project, {100, 100}).value_or(0), 300, 0.01);

  project.write("dem/tile_quality.tif", counts);
  const Run run = project.build();
  CHECK(run.error_rules() == Names{"survey-conflict"});
  CHECK(mentions(run.message("survey-conflict"), "dem/tile_dem.tif and dem/tile_quality.tif"));
}

TEST_CASE("The unit of heights on a grid in feet is asked for") {
  const Scratch project;
  const auto in_oregon = [](const std::string& metadata = "") {
    return geotiff(std::vector<float>(slope(0).size(), 1000), 2913, {7642600, 684000}, {40, 40}, metadata);
  };
  project.write("dem/a.tif", in_oregon());
  CHECK(mentions(build_survey(project, "-122.68, 45.52").message("source-unreadable"), "`height_unit: feet`"));
  CHECK_NONE(build_survey(project, "-122.68, 45.52", ", height_unit: feet").findings);
  CHECK_NEAR(probed_m(project, {100, 100}).value_or(0), 304.8, 0.001);
  project.write("dem/a.tif", in_oregon(R"(<Item name="UNITTYPE" sample="0" role="unittype">m</Item>)"));
  CHECK(mentions(project.build().message("source-unreadable"), "units of 1 m"));

  CHECK(mentions(build_heightmap(project, in_oregon()).message("terrain-unit"), "0.3048 m"));
  project.manifest("landscapes:\n  map: {heightmap: map.tif, origin: [0, 0], height_unit: us_feet}\n");
  CHECK_NONE(project.build().of_rule("terrain-unit"));
  CHECK_NEAR(probed_m(project, {20, 20}).value_or(0), 304.8006, 0.001);
}

TEST_CASE("A survey whose datum is left open is refused") {
  const Scratch project;
  project.write("dem/a.tif", geotiff(slope(0), 27700, {530390, 179770}, {10, 10}));
  CHECK_NONE(build_survey(project, "-0.12, 51.5").findings);
  project.write("dem/a.tif.aux.xml",
                "<PAMDataset><SRS>+proj=tmerc +lat_0=49 +lon_0=-2 +k=0.9996012717 +x_0=400000 +y_0=-100000 +ellps=airy"
                "</SRS></PAMDataset>");
  CHECK(mentions(project.build().message("source-unreadable"), "no known shift to WGS 84"));
}

}  // namespace bakewell
