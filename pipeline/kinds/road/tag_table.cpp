#include "kinds/road/tag_table.h"

#include "kinds/road/spec.h"

namespace bakewell {
namespace {

void read_meanings(const Setting& setting, TagTable::Meanings& meanings) {
  using enum TagMeaning;
  for (const Setting& tag : setting.entries()) {
    for (const Setting& value : tag.entries()) {
      value.choose(meanings[tag.key()][lower_case(value.key())], {{"nothing", nothing},
                                                                  {"one_way", one_way},
                                                                  {"reverse", reverse},
                                                                  {"two_way", two_way},
                                                                  {"implies_one_way", implies_one_way},
                                                                  {"roundabout", roundabout},
                                                                  {"bridge", bridge},
                                                                  {"tunnel", tunnel},
                                                                  {"no_road", no_road},
                                                                  {"crossing", crossing},
                                                                  {"unmarked", unmarked},
                                                                  {"no_crossing", no_crossing},
                                                                  {"other_thing", other_thing},
                                                                  {"signal", signal},
                                                                  {"stop", stop},
                                                                  {"give_way", give_way},
                                                                  {"bus_stop", bus_stop},
                                                                  {"sidewalk", sidewalk},
                                                                  {"lit", lit},
                                                                  {"unpainted", unpainted},
                                                                  {"cycle_lane", cycle_lane},
                                                                  {"parking_lane", parking_lane},
                                                                  {"unread", unread}});
    }
  }
}

void read_access_table(Settings& keys, AccessTable& access) {
  keys["tags"].read_map([&](Settings& modes) {
    for (const TravelMode mode : {TravelMode::car, TravelMode::bus, TravelMode::cycle})
      modes[mode_names[static_cast<size_t>(mode)]].read(access.tags[mode]);
  });
  for (const Setting& value : keys["values"].entries()) {
    value.choose(access.values[lower_case(value.key())],
                 {{"open", Access::open}, {"local", Access::local}, {"closed", Access::closed}});
  }
  for (const Setting& tag : keys["implied"].entries()) {
    for (const Setting& value : tag.entries()) read_modes(value, access.implied[tag.key()][lower_case(value.key())]);
  }
  for (const Setting& value : keys["barriers"].entries()) read_modes(value, access.barriers[lower_case(value.key())]);
}

}  // namespace

void read_tag_table(const Setting& setting, const RoadStandards& standards, TagTable& table) {
  constexpr Range speed_range{0, 500};
  setting.read_map([&](Settings& keys) {
    Names types = keys_of(standards.road_types);
    types.emplace_back("skip");
    for (const auto& [key, classes] : {std::pair("classes", &table.classes), {"railways", &table.railways}}) {
      for (const Setting& entry : keys[key].entries()) {
        if (const auto type = entry.choice(types, true)) (*classes)[lower_case(entry.key())] = types[*type];
      }
    }
    for (const Setting& entry : keys["surfaces"].entries()) entry.read(table.surfaces[lower_case(entry.key())]);
    keys["unpainted_surfaces"].read(table.unpainted_surfaces);
    keys["town"].read_map([&](Settings& town) {
      town["classes"].read(table.town.classes);
      town["most_kph"].read(table.town.most_kph, speed_range);
      town["most_lit_kph"].read(table.town.most_lit_kph, speed_range);
    });
    keys["access"].read_map([&](Settings& access) { read_access_table(access, table.access); });
    read_meanings(keys["meanings"], table.meanings);
    keys["unread_endings"].read(table.unread_endings);
    read_meanings(keys["geofabrik"], table.geofabrik_meanings);
    for (const Setting& entry : keys["class_speeds"].entries())
      entry.read(table.class_speeds_kph[lower_case(entry.key())], {1, 500});
    for (const Setting& entry : keys["speeds"].entries())
      entry.read(table.speeds_kph[lower_case(entry.key())], speed_range);
  });
}

}  // namespace bakewell
