#include "geometry/roads/plan/cross_section.h"
#include "geometry/roads/surface/section_lines.h"
#include "loading/load_rules.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

const RoadType& type_named(const std::string& name) {
  return default_rules().standards.get<RoadStandards>().road_types.at(name);
}

}  // namespace

TEST_CASE("The six plain types have their widths, and one lane each way") {
  for (const auto& [name, width_m, side_m, is_paved] :
       std::vector<std::tuple<std::string, double, double, bool>>{{"a_road", 7.3, 2.5, false},
                                                                  {"b_road", 6.5, 1.5, false},
                                                                  {"high_street", 7, 3, true},
                                                                  {"street", 5.5, 2, true},
                                                                  {"lane", 4, 1, false},
                                                                  {"track", 3, 0.5, false}}) {
    INFO(name);
    const CrossSection section = resolve_section(type_named(name), {}, false, false);
    CHECK(section.width_m == width_m);
    CHECK(section.sides[left_hand].width_m == side_m);
    CHECK(section.sides[right_hand].is_kerbed() == is_paved);
    CHECK_NEAR(section.lane(1, 0).middle_m(), -width_m / 4, 1e-6);
    const CrossSection one_way = resolve_section(type_named(name), {}, true, false);
    CHECK(one_way.width_m == width_m);
    CHECK(one_way.lane_count(1) == 1);
  }
}

TEST_CASE("A motorway's hard shoulder and first lane are on the kerb side") {
  for (const bool drive_on_right : {false, true}) {
    const CrossSection section = resolve_section(type_named("motorway"), {.lane_total = 3}, true, drive_on_right);
    const double kerb = drive_on_right ? 1 : -1;
    CHECK(section.width_m == 14.95);
    CHECK_NEAR(section.lane(1, 0).middle_m(), kerb * (7.475 - 3.3 - 1.825), 1e-6);
    CHECK_NEAR(section.lane(1, 2).middle_m(), -kerb * (7.475 - 0.7 - 1.825), 1e-6);
  }
}

TEST_CASE("Lanes are shared out between the directions, and a width goes to the lanes") {
  const CrossSection three = resolve_section(type_named("high_street"), {.lane_total = 3}, false, false);
  CHECK(three.lane_count(1) == 2);
  CHECK(three.lane_count(-1) == 1);
  CHECK(three.width_m == 10.5);
  CHECK(resolve_section(type_named("street"), {.lane_total = 1}, false, false).width_m == 3);
  const CrossSection narrow = resolve_section(type_named("motorway"), {.width_m = 10}, true, false);
  CHECK_NEAR(narrow.lane(1, 0).right_m - narrow.lane(1, 0).left_m, 3, 1e-6);
}

TEST_CASE("Any type with any changes has lanes both ways if it should, and a profile in order") {
  const auto& types = default_rules().standards.get<RoadStandards>().road_types;
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    INFO(seed);
    SectionChanges changes{.footways = {dice.below(2) == 0, dice.below(2) == 0}};
    if (dice.below(2) == 0) changes.lane_total = 1 + static_cast<int>(dice.below(6));
    if (dice.below(3) == 0) changes.width_m = dice.between(2, 30);
    const bool one_way = dice.below(2) == 0;
    const RoadType& type = std::next(types.begin(), seed % types.size())->second;
    const CrossSection section = resolve_section(type, changes, one_way, dice.below(2) == 0);
    CHECK(section.lane_count(1) > 0);
    CHECK((section.lane_count(-1) == 0) == one_way);
    CHECK_NEAR(section.bands.back().right_m, changes.width_m.value_or(section.width_m) / 2, 1e-5);
    const Frame frame{.half_width_m = section.width_m / 2,
                      .sides_m = {section.sides[0].width_m, section.sides[1].width_m}};
    const SectionLines profile = section_lines_at(frame, section, Structure::none, 0.15);
    CHECK(std::is_sorted(profile.offsets_m.begin(), profile.offsets_m.end()));
    CHECK(std::count(profile.offsets_m.begin(), profile.offsets_m.end(), 0.0) == 1);
    CHECK(profile.pavings.size() + 1 == profile.offsets_m.size());
  }
}

}  // namespace bakewell
