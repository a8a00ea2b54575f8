#include "formats/section_tags.h"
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
  TaggedSection result;
  result.section = read_section_tags(MapTags(feature), is_reversed, is_reversed, result.unknown);
  return result;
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

TEST_CASE("A tag that is not understood changes nothing, and is named") {
  const TaggedSection result = section_of({{"lanes", "2;3"}, {"width", "narrow"}, {"sidewalk", "some"}});
  CHECK(result.unknown == std::set<std::string>{"lanes=2;3", "sidewalk=some", "width=narrow"});
  CHECK_FALSE(result.section.lane_total.has_value());
  CHECK_FALSE(result.section.width_m.has_value());
}

}  // namespace bakewell
