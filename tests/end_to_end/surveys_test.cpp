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

}  // namespace bakewell
