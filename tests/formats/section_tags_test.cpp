#include "formats/section_tags.h"
#include "loading/load_rules.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

struct TaggedSection {
  SectionChanges section;
  std::set<std::string> unknown;
};

TaggedSection section_of(std::map<std::string, std::string> properties, bool is_reversed = false) {
  GeoFeature feature;
  feature.properties = std::move(properties);
  if (is_reversed) feature.properties["oneway"] = "-1";
  const auto& table = default_rules().standards.get<TagTable>();
  TagReading reading = read_tags(MapTags(feature), table);
  const SectionChanges section = read_section_tags(MapTags(feature), table, is_reversed, reading);
  return {section, reading.unknown};
}

}  // namespace

TEST_CASE("Tags give a road its lanes, its width and its footways") {
  const LaneCounts lanes = section_of({{"lanes", "3"}, {"lanes:backward", "2"}}).section.lanes.value_or(LaneCounts{});
  CHECK(lanes.forward == 1);
  CHECK(lanes.backward == 2);
  CHECK(section_of({{"width", "6.5 m"}}).section.width_m == 6.5);
  CHECK_NEAR(section_of({{"width", "20'"}}).section.width_m.value_or(0), 6.096, 1e-9);
  CHECK(section_of({{"sidewalk", "left"}}).section.footways[right_hand] == false);
  CHECK(section_of({{"sidewalk", "left"}}, true).section.footways[right_hand] == true);
  CHECK_FALSE(section_of({{"sidewalk:left", "no"}}).section.footways[right_hand].has_value());
}

TEST_CASE("A lane for both ways is not among those of either") {
  const SectionChanges section = section_of({{"lanes", "3"}, {"lanes:forward", "1"}, {"lanes:both_ways", "1"}}).section;
  CHECK(section.has_turning_lane);
  CHECK(section.lanes.value_or(LaneCounts{}).backward == 1);
}

TEST_CASE("Tags give a road its surface, and its cycle and parking lanes") {
  CHECK(section_of({{"surface", "asphalt"}}).section.surface == "");
  CHECK(section_of({{"surface", "Cobblestone"}}).section.surface == "sett");
  CHECK(section_of({{"surface", "gravel"}}).section.is_unpainted);
  CHECK_FALSE(section_of({{"surface", "concrete"}}).section.is_unpainted);
  CHECK(section_of({{"lane_markings", "no"}}).section.is_unpainted);
  CHECK(section_of({{"surface", "cheese"}}).unknown == std::set<std::string>{"surface=cheese"});
  const auto sides = section_of({{"cycleway:left", "lane"}, {"parking:left", "lane"}}, true).section.kerbsides;
  CHECK((sides[right_hand].has_cycle_lane && sides[right_hand].has_parking));
  CHECK_FALSE((sides[left_hand].has_cycle_lane || sides[left_hand].has_parking));
}

TEST_CASE("A tag that is not understood changes nothing, and is named") {
  const TaggedSection result = section_of({{"lanes", "2;3"}, {"width", "narrow"}, {"sidewalk", "some"}});
  CHECK(result.unknown == std::set<std::string>{"lanes=2;3", "sidewalk=some", "width=narrow"});
  CHECK_FALSE(result.section.lane_total.has_value());
  CHECK_FALSE(result.section.width_m.has_value());
}

}  // namespace bakewell
