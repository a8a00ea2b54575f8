#include <fmt/format.h>

#include <map>

#include "core/json.h"
#include "tests/support/osm_files.h"
#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A one-way High Street with a way back round the block, a lane that leaves the world, and a stream.
struct VillageWay {
  int id = 0;
  std::vector<int> nodes;
  std::map<std::string, std::string> tags;
};

std::vector<VillageWay> village_ways() {
  return {{11, {0, 1}, {{"highway", "residential"}, {"name", "High Street"}, {"oneway", "yes"}}},
          {12, {1, 2}, {{"highway", "residential"}, {"name", "High Street"}, {"oneway", "yes"}, {"maxspeed", "brisk"}}},
          {13, {2, 3, 4, 0}, {{"highway", "residential"}, {"name", "Back Street"}}},
          {14, {1, 5}, {{"highway", "unclassified"}, {"name", "Mill Lane"}}},
          {15, {6, 7}, {{"waterway", "stream"}}}};
}

Vec2 node_deg(int node) {
  const std::vector<Vec2> places{{10.498, 50.5},   {10.5, 50.5},  {10.502, 50.5},   {10.502, 50.499},
                                 {10.498, 50.499}, {10.5, 50.51}, {10.497, 50.501}, {10.503, 50.501}};
  return places.at(node);
}

std::string village_osm() {
  std::string text = "<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n";
  for (int node = 0; node < 8; ++node)
    text += fmt::format("<node id='{}' lon='{}' lat='{}'/>\n", node + 1, node_deg(node).x, node_deg(node).y);
  for (const VillageWay& way : village_ways()) {
    text += fmt::format("<way id='{}'>", way.id);
    for (const int node : way.nodes) text += fmt::format("<nd ref='{}'/>", node + 1);
    for (const auto& [key, value] : way.tags) text += fmt::format("<tag k='{}' v='{}'/>", key, value);
    text += "</way>\n";
  }
  return text + "</osm>\n";
}

/// One feature a line, from line 2.
std::string village_geojson() {
  Names features;
  for (const VillageWay& way : village_ways()) {
    Json line = Json::array();
    for (const int node : way.nodes) line.push_back({node_deg(node).x, node_deg(node).y});
    const Json geometry{{"type", "LineString"}, {"coordinates", line}};
    features.push_back(
        Json{{"type", "Feature"}, {"id", way.id}, {"properties", way.tags}, {"geometry", geometry}}.dump());
  }
  return "{\"type\":\"FeatureCollection\",\"features\":[\n" + joined(features, ",\n") + "]}";
}

void download_village(const Scratch& project) {
  project.write("N50E010.hgt", std::string(size_t{2} * 1201 * 1201, '\1'));
  project.write("village.osm", village_osm());
}

Run build_village(const Scratch& project, const std::string& keys, const std::string& more = "") {
  project.manifest(
      "world: {centre: [10.5, 50.5], size: [600, 600]}\nlandscapes:\n  land: {survey: [N50E010.hgt], spacing: 2}\n"
      "networks:\n  town: {preset: osm, " +
      keys + "}\n" + more);
  return project.build();
}

Json village_road(const Scratch& project, const std::string& id) {
  return Json::parse(project.read("out/roads/town/w" + id + ".json"));
}

std::map<std::string, std::string> road_files(const Scratch& project) {
  auto files = project.outputs();
  std::erase_if(files, [](const auto& file) { return !mentions(file.first, "roads/"); });
  return files;
}

double route_length_m(const Scratch& project, const std::string& name) {
  return Json::parse(project.read("out/routes/" + name + ".json")).at("length");
}

}  // namespace

TEST_CASE("Two commands make a town of a folder of downloads") {
  const Scratch project;
  download_village(project);
  CHECK(mentions(project.run({"init", "--centre", "50.5", "10.5", "--size", "600"}).errors, "longitude first"));
  CHECK_FALSE(project.has("manifests/content.yaml"));
  REQUIRE(project.run({"init", "--centre", "10.5", "50.5", "--size", "600"}).status == 0);
  const Run run = project.build();
  CHECK_NONE(run.error_rules());
  CHECK(run.touched("road/town/").size() == 4);
  CHECK(mentions(run.message("tag-unknown"), "maxspeed=brisk"));
  CHECK(mentions(project.run({"why", "mill lane"}).output, "road/town/w14"));
}

TEST_CASE("A map gives the same roads as .osm and as GeoJSON, whose findings point at the feature") {
  const Scratch project;
  download_village(project);
  project.write("village.geojson", village_geojson());
  build_village(project, "source: village.osm");
  const auto from_osm = road_files(project);
  REQUIRE_FALSE(from_osm.empty());
  build_village(project, "source: village.geojson");
  CHECK(road_files(project) == from_osm);

  const Run run =
      build_village(project, "source: village.geojson, edits: {Mill Lane: {points: [[300, 300], [300, -90]]}}");
  const Findings findings = run.of_rule("road-no-ground");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].subject.where.file == "village.geojson");
  CHECK(findings[0].subject.where.line == 5);
  CHECK(mentions(findings[0].message, "Mill Lane"));
}

TEST_CASE("A map gives the same roads as a shapefile, zipped or not, and as a GeoPackage in another projection") {
  const Scratch project;
  download_village(project);
  project.write("village.geojson", village_geojson());
  build_village(project, "source: village.geojson");
  const auto from_geojson = road_files(project);
  REQUIRE_FALSE(from_geojson.empty());
  for (const auto& [file, crs] : std::map<std::string, std::string>{
           {"village.shp", "EPSG:4326"}, {"village.shp.zip", "EPSG:4326"}, {"village.gpkg", "EPSG:32632"}}) {
    INFO(file);
    shell_ok(project, fmt::format("ogr2ogr -t_srs {} -sql 'select fid as osm_id, * from village' {} village.geojson",
                                  crs, file));
    CHECK_NONE(build_village(project, "source: " + file).error_rules());
    CHECK(road_files(project) == from_geojson);
  }
}

TEST_CASE("An edit changes or skips a road or a street, and one that matches nothing is reported") {
  const Scratch project;
  download_village(project);
  const Run run = build_village(project,
                                "source: village.osm, edits: {high street: {type: track}, w12: {type: lane}, w14: "
                                "{skip: true}, Back Stret: {skip: true}}");
  CHECK(village_road(project, "11").at("type") == "track");
  CHECK(village_road(project, "12").at("type") == "lane");
  CHECK_FALSE(project.has("out/roads/town/w14.json"));
  CHECK(mentions(run.message("edit-unused"), "Back Street"));
}

TEST_CASE("A route keeps to one-way streets, by its points or by the names of streets") {
  const Scratch project;
  download_village(project);
  const Run run =
      build_village(project, "source: village.osm",
                    "routes:\n  with: {via: [[200, 300], [400, 300]]}\n  against: {via: [[400, 300], [200, 300]]}\n"
                    "  round: {along: [High Street, Back Street], closed: true}\n");
  CHECK_NONE(run.error_rules());
  // The block is 284 m by 111 m, less its corners.
  CHECK_NEAR(route_length_m(project, "with"), 200, 3);
  CHECK_NEAR(route_length_m(project, "against"), 590, 35);
  CHECK_NEAR(route_length_m(project, "round"), 790, 35);
}

TEST_CASE("A placement takes those of a map's points that lie in the world") {
  const Scratch project;
  download_village(project);
  project.write("trees.geojson", R"({"type":"FeatureCollection","features":[
{"type":"Feature","geometry":{"type":"Point","coordinates":[10.501,50.501]}},
{"type":"Feature","geometry":{"type":"Point","coordinates":[10.51,50.5]}}]})");
  CHECK_NONE(
      build_village(project, "source: village.osm", "placements:\n  trees: {source: trees.geojson}\n").error_rules());
  CHECK(Json::parse(project.read("out/placements/trees.json")).at("points").size() == 1);
}

TEST_CASE("A refused road that was the only way somewhere splits the network") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(
      "roads:\n  west: {type: lane, points: [[20, 100], [100, 100]]}\n  east: {type: lane, points: [[200, 100], [290, "
      "100]]}\n"
      "  link: {type: lane, shape: polyline, points: [[100, 100], [150, -50], [200, 100]]}\n");
  CHECK(mentions(project.build().message("network-split"), "1 road, of 80 m"));
}

TEST_CASE("A map's crossings are built, from a tagged node or a tagged path, and an edit replaces them") {
  const Scratch project;
  download_village(project);
  const auto node = [](int id, double lon_deg, double lat_deg, const std::string& tags) {
    return fmt::format("<node id='{}' lon='{}' lat='{}'>{}</node>\n", id, lon_deg, lat_deg, tags);
  };
  const std::string crossing = "<tag k='highway' v='crossing'/>";
  const std::string nodes = node(21, 10.499, 50.5, crossing) +
                            node(22, 10.501, 50.5, crossing + "<tag k='crossing' v='unmarked'/>") +
                            node(23, 10.499, 50.499, crossing + "<tag k='crossing' v='no'/>") +
                            node(24, 10.5, 50.501, "") + node(25, 10.5002, 50.501, "");
  const std::string path =
      "<way id='30'><nd ref='24'/><nd ref='25'/><tag k='highway' v='footway'/><tag k='footway' v='crossing'/></way>";
  project.write("village.osm", replace_all(replace_all(village_osm(), "<way id='11'>", nodes + "<way id='11'>"),
                                           "</osm>", path + "</osm>"));
  CHECK_NONE(build_village(project, "source: village.osm").error_rules());
  CHECK(village_road(project, "11").at("crossings").at(0).at("marked") == true);
  CHECK(village_road(project, "12").at("crossings").at(0).at("marked") == false);
  CHECK_FALSE(village_road(project, "13").contains("crossings"));
  CHECK(village_road(project, "14").at("crossings").size() == 1);

  const Run run = build_village(project, "source: village.osm, edits: {High Street: {crossings: [[400, 300]]}}");
  CHECK(run.of_rule("crossing-misplaced").empty());
  CHECK_FALSE(village_road(project, "11").contains("crossings"));
  CHECK_NEAR(village_road(project, "12").at("crossings").at(0).at("x").get<double>(), 400, 0.01);
}

TEST_CASE("A map gives the same roads backwards and twice over, as XML, PBF or Overpass's JSON") {
  const Scratch project;
  download_village(project);
  build_village(project, "source: village.osm");
  const auto from_tidy = road_files(project);
  REQUIRE_FALSE(from_tidy.empty());
  std::vector<OsmElement> elements;
  for (const VillageWay& way : village_ways()) {
    OsmElement line{.type = OsmType::way, .id = way.id, .tags = way.tags};
    for (const int node : way.nodes) {
      line.nodes.push_back({node + 1});
      elements.push_back({.id = node + 1, .place = OsmPlace::at(node_deg(node).x, node_deg(node).y)});
    }
    elements.insert(elements.begin(), 2, line);
  }
  for (const auto& [file, bytes] : std::map<std::string, std::string>{{"export", osm_xml_of(elements)},
                                                                      {"a.osm.pbf", osm_pbf_of(elements)},
                                                                      {"export.json", overpass_json_of(elements)}}) {
    INFO(file);
    project.write(file, bytes);
    build_village(project, "source: " + file);
    CHECK(road_files(project) == from_tidy);
  }
}

TEST_CASE("A road whose nodes are missing is built only where they are not, and is named") {
  const Scratch project;
  download_village(project);
  project.write("village.osm", replace_all(village_osm(), "<node id='4'", "<node id='44'"));
  CHECK(mentions(build_village(project, "source: village.osm").message("map-incomplete"),
                 "1 road, so nothing is built where those lie: w13"));
  CHECK_NEAR(village_road(project, "13").at("length").get<double>(), 111, 1);
}

TEST_CASE("A map's tags are not taken for a road's keys") {
  const Scratch project;
  download_village(project);
  build_village(project, "source: village.osm");
  const auto untagged = road_files(project);
  std::string tags;
  for (const auto& [key, value] : std::map<std::string, std::string>{{"closed", "yes"},
                                                                     {"type", "motorway"},
                                                                     {"shape", "spline"},
                                                                     {"speed_mph", "5"},
                                                                     {"street", "Other"},
                                                                     {"osm_id", "9"},
                                                                     {"fclass", "x"},
                                                                     {"one_way", "yes"},
                                                                     {"footways", "no"}})
    tags += fmt::format("<tag k='{}' v='{}'/>", key, value);
  project.write("village.osm", replace_all(village_osm(), "<way id='13'>", "<way id='13'>" + tags));
  CHECK(mentions(build_village(project, "source: village.osm").output, "'closed=yes', on 1 line, is the map's tag"));
  CHECK(road_files(project) == untagged);
}

}  // namespace bakewell
