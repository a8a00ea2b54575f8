#include "os/files.h"
#include "tests/support/finished_roads.h"
#include "tests/support/mapped_town.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

double ridge(double x, double y) { return 10 + hollow_m({x, y}, {300, 200}, 70, 45); }

/// A short way between two streets, and a long way round.
std::string link_and_ring(int link_y = 200) {
  return "roads:\n" + road_yaml("ring", "street", {{100, 100}, {100, 500}, {500, 500}, {500, 100}}) +
         road_yaml("link", "a_road", {{100, 1.0 * link_y}, {500, 1.0 * link_y}}, "street: Link Road") +
         "routes: {bus: {via: [[100, 150], [500, 150]]}}\n";
}

std::vector<Vec2> places_of(const Scratch& project, const std::string& placement) {
  const Json file = parse_json(project.read("out/placements/" + placement + ".json"));
  std::vector<Vec2> places;
  for (const Json& point : file["points"]) places.push_back({point["x"], point["y"]});
  return places;
}

}  // namespace

TEST_CASE("A route that loses a road to a sculpt says which, whether or not it has another way") {
  const Scratch project;
  project.land(ridge, 2);
  project.manifest(link_and_ring());
  CHECK(project.build().message("route-detour").starts_with("It would run along road/link"));
  project.manifest("roads:\n" + road_yaml("west", "street", {{100, 100}, {100, 500}}) +
                   road_yaml("east", "street", {{500, 100}, {500, 500}}) +
                   road_yaml("link", "a_road", {{100, 200}, {500, 200}}) +
                   "routes: {bus: {via: [[100, 150], [500, 150]]}}\n");
  CHECK(mentions(project.build().message("route-broken"), "it needs road/link"));
}

TEST_CASE("A route names a road of its own that is refused or withdrawn") {
  const Scratch project;
  project.land(ridge, 2);
  const auto manifest = [&](double y) {
    project.manifest("roads:\n" + road_yaml("link", "a_road", {{100, y}, {500, y}}) + "routes: {bus: {along: [link]}}");
  };
  manifest(200);
  CHECK(mentions(project.build().message("route-broken"), "it needs road/link, which cannot be built"));
  manifest(400);
  REQUIRE_NONE(project.build().findings);
  REQUIRE(project.run({"lock", "link"}).status == 0);
  manifest(403);
  CHECK(mentions(project.build().message("route-broken"), "it needs road/link, which an error keeps"));
}

TEST_CASE("Only the heights that were published are locked, and a second lock keeps the first") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest(link_and_ring());
  REQUIRE_NONE(project.build().findings);
  project.land([](double, double) { return 12.0; }, 2);
  CHECK(mentions(project.run({"lock", "link"}).errors, "has moved by 2.00 m"));
  CHECK_FALSE(project.has("bakewell-locks.json"));
  REQUIRE_NONE(project.build().findings);
  REQUIRE(project.run({"lock", "link"}).status == 0);
  const std::string locks = project.read("bakewell-locks.json");
  project.manifest(link_and_ring(203));
  CHECK(project.run({"lock", "link"}).status == 0);
  CHECK(project.read("bakewell-locks.json") == locks);

  const Names lines = split(locks, '\n');
  project.write("bakewell-locks.json", joined({lines[0], lines[1], lines[2], lines[3] + ",", lines[3], "}}"}, "\n"));
  const Findings mistakes = project.build().of_rule("manifest-invalid");
  REQUIRE(mistakes.size() == 1);
  CHECK(mentions(mistakes.front().message, "it locks 'link' twice"));
  CHECK(mistakes.front().subject.where.line == 5);
}

TEST_CASE("A locked road stays where it is, and the ground is carved to it") {
  const Scratch project;
  project.land(hills, 2);
  project.manifest(link_and_ring());
  REQUIRE_NONE(project.build().findings);
  const std::vector<Vec3> before = FinishedRoads(project).centreline("link");
  CHECK(parse_json(project.run({"lock", "link road"}).output)["locked"] == Json{"link"});

  project.land(ridge, 2);
  CHECK_NONE(project.build().error_rules());
  const std::vector<Vec3> after = FinishedRoads(project).centreline("link");
  REQUIRE(after.size() == before.size());
  for (size_t i = 0; i < after.size(); ++i) CHECK_NEAR(after[i].z, before[i].z, 0.01);
  CHECK_NEAR(probed_heights(project, {300, 200}).at("terrain"), before[before.size() / 2].z - 0.2, 0.1);
  CHECK(project.outputs() == project.clean_outputs());

  project.land(hills, 2);
  project.manifest(link_and_ring(203));
  CHECK(mentions(project.build().message("road-locked"), "its line has moved by 3.0 m"));
  CHECK_FALSE(project.has("out/roads/link.glb"));
  CHECK(project.run({"lock", "--remove", "road/link"}).status == 0);
  CHECK_NONE(project.build().findings);
}

TEST_CASE("To lock every road changes none of them, and their ends stay whatever they meet") {
  const Scratch project;
  project.land(level_ground, 2);
  const auto manifest = [&](bool has_main, int side_end_y, int high_z) {
    project.manifest("roads:\n" + (has_main ? road_yaml("main", "street", {{50, 100}, {550, 100}}) : "") +
                     road_yaml("side", "lane", {{300, 104}, {300, 1.0 * side_end_y}}) +
                     "  low: {type: a_road, one_way: true, speed_kph: 50, points: [[50, 300, 10], [550, 300, 10]]}\n"
                     "  high: {type: a_road, one_way: true, speed_kph: 50, points: [[50, 309, 10], [300, 309, " +
                     std::to_string(high_z) + "], [550, 309, 10]]}\n");
  };
  manifest(true, 200, 15);
  REQUIRE_NONE(project.build().error_rules());
  const double edge_z = FinishedRoads(project).heights({300, 303}, "carriageway").at(0);
  REQUIRE(project.run({"lock", "side", "low", "high"}).status == 0);
  manifest(false, 200, 15);
  CHECK_NONE(project.build().error_rules());
  const FinishedRoads roads(project);
  CHECK_NEAR(roads.heights({300, 303}, "carriageway").at(0), edge_z, 0.01);
  CHECK_NEAR(roads.centreline("side").front().y, 100, 0.01);

  for (const int end_y : {195, 230}) {
    manifest(true, end_y, 15);
    CHECK(mentions(project.build().message("road-locked"), "its line has moved"));
  }
  manifest(true, 200, 17);
  CHECK(mentions(project.build().message("road-locked"), "asks for it to lie 2.0 m higher"));
}

TEST_CASE("A lost tile takes only the end of a road, and the routes that needed that end name it") {
  const Scratch project;
  project.land(level_ground, 2);
  project.manifest("roads:\n  main: {type: street, shape: polyline, points: [[20, 300], [130, 300], [300, 300]]}\n" +
                   road_yaml("side", "street", {{100, 300}, {100, 500}}) +
                   "routes:\n  near: {via: [[100, 450], [50, 300]]}\n  far: {via: [[100, 450], [290, 300]]}\n"
                   "  whole: {along: [main]}\n");
  REQUIRE_NONE(project.build().findings);
  const std::string tile = project.read("terrain/land_x1_y1.png");
  remove_file(project.path("terrain/land_x1_y1.png"));
  const Run run = project.build();
  CHECK(mentions(run.message("road-no-ground"), "It is cut at"));
  CHECK(project.has("out/roads/main.glb"));
  CHECK(project.has("out/routes/near.json"));
  CHECK(run.of_rule("route-broken").size() == 2);
  for (const Finding& finding : run.of_rule("route-broken")) CHECK(mentions(finding.message, "road/main"));
  CHECK(project.outputs() == project.clean_outputs());
  project.write("terrain/land_x1_y1.png", tile);
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A lock outlasts its road, and a damaged file of locks builds nothing") {
  const Scratch project;
  project.land(hills, 2);
  project.manifest(link_and_ring());
  CHECK(mentions(project.run({"lock", "lnik"}).errors, "Did you mean 'link'"));
  REQUIRE(project.run({"lock", "link"}).status == 0);
  project.manifest("roads:\n" + road_yaml("other", "street", {{100, 100}, {100, 500}}));
  CHECK(mentions(project.build().message("road-locked"), "no manifest or map has it any more"));
  for (const char* text :
       {"<<<<<<< HEAD\n", R"({"version": 2, "roads": {}})", R"({"version": 1, "roads": {"a": [[1]]}})"}) {
    project.write("bakewell-locks.json", text);
    CHECK(project.build().error_rules() == Names{"manifest-invalid"});
  }
}

TEST_CASE("A mapped road that is moved keeps its junctions, or names each that it loses") {
  const std::map<std::string, std::string> street{{"highway", "residential"}};
  const std::vector<MappedWay> ways{{"1", {{50, 300}, {200, 300}, {400, 300}, {550, 300}}, street},
                                    {"2", {{200, 300}, {200, 450}}, street},
                                    {"3", {{400, 150}, {400, 300}}, street}};
  const MappedTown near(ways, "", "w1: {points: [[50, 312], [550, 312]]}");
  CHECK_NONE(near.build().findings);
  const FinishedRoads roads(near);
  CHECK(roads.junction_count() == 2);
  CHECK_NEAR(roads.centreline("town/w2").front().y, 312, 0.01);
  CHECK_NEAR(roads.centreline("town/w3").back().y, 312, 0.01);

  const MappedTown curved(ways, "", "w1: {shape: spline, points: [[50, 260], [300, 315], [550, 260]]}");
  CHECK_NONE(curved.build().findings);
  CHECK(FinishedRoads(curved).junction_count() == 2);

  const MappedTown across(ways, "", "w1: {points: [[50, 345], [550, 345]]}");
  CHECK(across.build().of_rule("road-stranded").size() == 1);
  CHECK_NEAR(FinishedRoads(across).centreline("town/w2").front().y, 345, 0.01);

  const MappedTown locked(ways);
  REQUIRE(locked.run({"lock", "town/w3"}).status == 0);
  locked.manifest(
      "networks: {town: {source: town.geojson, preset: osm, edits: {w1: {points: [[50, 312], [550, 312]]}}}}");
  CHECK(locked.build().error_rules() == Names{"road-stranded"});
  CHECK_NEAR(FinishedRoads(locked).centreline("town/w3").back().y, 300, 0.01);

  const MappedTown far(ways, "", "w1: {points: [[50, 300], [300, 300], [350, 400], [550, 400]]}");
  const Findings lost = far.build().of_rule("road-stranded");
  REQUIRE(lost.size() == 1);
  CHECK(lost.front().message.starts_with("The map joins it to road/town/w3 at (400.0, 300.0)"));
}

TEST_CASE("A drawn road that stops just short of another is named") {
  const Scratch project;
  project.land(level_ground, 2);
  const auto findings_at = [&](double end_y) {
    project.manifest("roads:\n" + road_yaml("main", "lane", {{50, 300}, {550, 300}}) +
                     road_yaml("side", "lane", {{300, 450}, {300, end_y}}));
    return project.build().of_rule("road-stranded").size();
  };
  CHECK(findings_at(304) == 0);
  CHECK(findings_at(307) == 1);
  CHECK(findings_at(311) == 1);
  CHECK(findings_at(320) == 0);
}

TEST_CASE("Props keep to one side of a street whose ways are drawn towards each other") {
  const std::map<std::string, std::string> tags{{"highway", "residential"}, {"name", "Long Street"}};
  const MappedTown town({{"1", {{50, 300}, {200, 300}}, tags},
                         {"2", {{400, 300}, {200, 300}}, tags},
                         {"3", {{400, 300}, {550, 300}}, tags}},
                        "placements: {lamps: {along: [Long Street], every: 50, side: right}}\n");
  REQUIRE_NONE(town.build().findings);
  const std::vector<Vec2> lamps = places_of(town, "lamps");
  CHECK(lamps.size() == 10);
  for (const Vec2 lamp : lamps) CHECK_NEAR(lamp.y, 303.25, 0.01);
}

TEST_CASE("Props stay on their side when another road of their street is refused") {
  const Scratch project;
  project.land(ridge, 2);
  project.manifest("roads:\n" + road_yaml("long", "a_road", {{100, 200}, {450, 200}}, "street: Hill Road") +
                   road_yaml("short", "street", {{550, 200}, {450, 200}}, "street: Hill Road") +
                   "placements: {lamps: {along: [Hill Road], every: 50, side: right}}\n");
  REQUIRE(project.build().error_rules() == Names{"road-gradient"});
  const std::vector<Vec2> lamps = places_of(project, "lamps");
  CHECK(lamps.size() == 2);
  for (const Vec2 lamp : lamps) CHECK(lamp.y > 200);
}

TEST_CASE("A prop beside a road is named if it reaches into the lane, and not if it hangs over it") {
  const Scratch project;
  project.land(level_ground, 2);
  project.write("stall.obj", "v 0 0 0\nv 0 2 0\nv 0 2 2\nf 1 2 3\n");
  project.write("lamp.obj", "v 0 0 0\nv 0 6 0\nv 0.1 6 0\nv 0 6 2\nf 1 2 3\nf 2 3 4\n");
  const auto findings_of = [&](const std::string& placement) {
    project.manifest("roads:\n" + road_yaml("main", "street", {{50, 300}, {550, 300}}) +
                     "meshes: {stall: {source: stall.obj}, lamp: {source: lamp.obj}}\nplacements: {props: {" +
                     placement + "}}\n");
    return project.build().of_rule("placement-on-road").size();
  };
  CHECK(findings_of("mesh: stall, along: [main], every: 100") == 1);
  CHECK(findings_of("mesh: stall, along: [main], every: 100, offset: 1.9") == 0);
  CHECK(findings_of("mesh: lamp, along: [main], every: 100") == 0);
  // With no heading, its front is to the south.
  CHECK(findings_of("mesh: stall, points: [[100, 296.5]]") == 1);
  CHECK(findings_of("mesh: stall, points: [[100, 303.5]]") == 0);
}

TEST_CASE("No tree grows through a deck, though a bollard stands under it") {
  const Scratch project;
  project.land(level_ground, 2);
  project.write("tree.obj", "v -3 0 0\nv 3 0 0\nv 0 9 0\nf 1 2 3\n");
  project.write("bollard.obj", triangle_obj(1));
  project.manifest("roads:\n" + road_yaml("under", "street", {{50, 300}, {550, 300}}) +
                   road_yaml("north", "street", {{310, 50}, {310, 270}}) +
                   road_yaml("deck", "street", {{310, 270}, {310, 330}}, "bridge: true") +
                   road_yaml("south", "street", {{310, 330}, {310, 550}}) +
                   "meshes: {tree: {source: tree.obj}, bollard: {source: bollard.obj}}\nplacements:\n"
                   "  trees: {mesh: tree, along: [under], every: 40, side: left}\n"
                   "  bollards: {mesh: bollard, along: [under], every: 40, side: left}\n"
                   "  oak: {mesh: tree, points: [[316.5, 290]]}\n");
  CHECK(mentions(project.build().message("placement-on-road"), "through the deck of road/deck"));
  CHECK(places_of(project, "trees").size() + 1 == places_of(project, "bollards").size());
}

}  // namespace bakewell
