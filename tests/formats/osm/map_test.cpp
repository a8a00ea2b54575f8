#include "formats/osm/map.h"
#include "formats/osm/features.h"
#include "tests/support/osm_files.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

OsmMap xml_map(const std::string& elements) { return osm_map_in("<osm>" + elements + "</osm>"); }

std::vector<OsmElement> random_map(Dice& dice) {
  std::vector<OsmElement> elements;
  for (int id = 1; id <= 20; ++id) {
    OsmElement& node = elements.emplace_back(OsmElement{OsmType::node, id, {2}});
    node.place = OsmPlace::at(dice.between(-180, 180), dice.between(-90, 90));
    if (id % 3 == 0) node.tags = {{"highway", "stop"}, {"name", "Größe"}};
  }
  for (int id = 1; id <= 8; ++id) {
    OsmElement& way = elements.emplace_back(OsmElement{OsmType::way, id, {3, false, id == 8}, {{"highway", "road"}}});
    // Some are not there.
    for (int count = 0; count < 5; ++count) way.nodes.push_back({1 + dice.below(24)});
  }
  elements.push_back({.type = OsmType::relation,
                      .id = 1,
                      .revision = {2},
                      .tags = {{"type", "restriction"}},
                      .members = {{OsmType::way, 2, "from"}, {OsmType::node, 3, "via"}, {OsmType::way, 1, "to"}}});
  return elements;
}

std::string text_of_map(const OsmMap& map) {
  return osm_xml_of(map.nodes) + osm_xml_of(map.ways) + osm_xml_of(map.relations);
}

}  // namespace

TEST_CASE("A map is the same in any form and any order, with repeats and older copies") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    Dice dice(seed);
    const std::vector<OsmElement> tidy = random_map(dice);
    std::vector<OsmElement> untidy = tidy;
    for (OsmElement copy : tidy) {
      if (dice.below(2) == 0) copy.tags.clear();
      if (dice.below(3) == 0) copy = {copy.type, copy.id, {1}, {{"old", "yes"}}, OsmPlace{}};
      untidy.push_back(copy);
    }
    for (size_t i = 1; i < untidy.size(); ++i) std::swap(untidy[i], untidy[dice.below(static_cast<int>(i) + 1)]);
    const std::string wanted = text_of_map(osm_map_in(osm_xml_of(tidy)));
    REQUIRE(mentions(wanted, "role='via'"));
    for (const auto write : {osm_xml_of, osm_pbf_of, overpass_json_of})
      CHECK(text_of_map(osm_map_in(write(untidy))) == wanted);
  }
}

TEST_CASE("What an editor has deleted or moved is as it left it") {
  const OsmMap map =
      xml_map(R"(<node id='1' version='2' lon='1' lat='1'/><node id='1' version='2' action='modify' lon='2' lat='2'/>
      <node id='-1' lon='3' lat='3'/><node id='2' action='delete' lon='4' lat='4'/>
      <way id='-5'><nd ref='1'/><nd ref='-1'/><nd ref='2'/></way><way id='6' action='delete'><nd ref='1'/></way>
      <way id='7' version='1'><nd ref='1'/></way><way id='7' version='2' visible='false'/>)");
  REQUIRE(map.ways.size() == 1);
  CHECK(map.ways[0].id == -5);
  CHECK(map.ways[0].nodes.at(0).place == OsmPlace::at(2, 2));
  CHECK_FALSE(map.ways[0].nodes.at(2).place);
}

TEST_CASE("A way that crosses the area is kept though none of its nodes is in it, with its relations") {
  const OsmMap map = osm_map_in(R"(<osm><way id='1'><nd ref='1' lon='-5' lat='0'/><nd ref='2' lon='5' lat='0'/></way>
      <way id='2'><nd ref='3' lon='5' lat='5'/></way><relation id='8'><member type='way' ref='1' role='from'/></relation>
      <relation id='9'><member type='way' ref='2' role='from'/></relation></osm>)",
                                Box::around({}, 1));
  REQUIRE(map.ways.size() == 1);
  REQUIRE(map.relations.size() == 1);
  CHECK(map.relations[0].members == std::vector{OsmMember{OsmType::way, 1, "from"}});
}

TEST_CASE("A way is cut where its nodes are missing") {
  const GeoFeature line =
      lines_of_osm(xml_map(R"(<way id='1'><nd ref='1' lon='1' lat='0'/><nd ref='2' lon='2' lat='0'/><nd ref='3'/>
      <nd ref='4' lon='4' lat='0'/><nd ref='5'/><nd ref='6' lon='6' lat='0'/><nd ref='7' lon='7' lat='0'/><tag k='a' v='b'/></way>)"))
          .at(0);
  REQUIRE(line.lines.size() == 2);
  CHECK(line.lines[1].front().at.x == 6);
  CHECK(line.loose_ends.size() == 3);
}

TEST_CASE("A map that cannot be trusted is refused with the cause") {
  const auto refuses = [](const std::string& bytes, const std::string& cause) {
    const std::string given = cause_of_refusal([&] { lines_of_osm(osm_map_in(bytes)); });
    INFO(given);
    CHECK(mentions(given, cause));
  };
  refuses("<osm><remark> runtime error: Query timed out </remark></osm>", "Query timed out");
  refuses(R"({"elements": [], "remark": "runtime error: out of memory"})", "out of memory");
  refuses("<osm><node id='1' lon='1' lat='1'/><node id='1' lon='2' lat='1'/></osm>", "two different copies of node 1");
  refuses("<osm><way id='1'><nd ref='1'/></way><way id='1'><nd ref='2'/></way></osm>", "copies of way 1");
  refuses("<osm><way id='1'><nd ref='1'/><tag k='a' v='b'/></way></osm>", "`out geom`");
  refuses("<osm><way id='1'><nd ref='1' lon='1' lat='1'/></way></osm>", "`out skel`");
  refuses("<osm>\n<node id='1' lon='1,5' lat='1'/></osm>", "on line 2, `lon` is '1,5'");
  refuses("<osm>\n\n<node id='1'", "on line 3, it is cut short");
  refuses("<osmChange/>", "list of changes");
  refuses("<!DOCTYPE osm [<!ENTITY a 'b'>]><osm/>", "DOCTYPE");
  refuses("BZh91AY", "bzip2");
  const std::string pbf = osm_pbf_of({{OsmType::way, 1}});
  refuses(pbf.substr(0, pbf.size() - 1), "cut short");
}

}  // namespace bakewell
