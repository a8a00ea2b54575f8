#include "kinds/road/settling/layout_units.h"

#include <algorithm>
#include "geometry/roads/network/junctions.h"
#include "geometry/roads/network/layout.h"
#include "geometry/roads/network/patches.h"

namespace bakewell {
namespace {

std::vector<int> cluster_stations(const RoadLayout& layout) {
  std::vector<int> stations;
  for (int index = 0; index < count_of(layout.roles); ++index) {
    if (layout.roles[index].in_cluster) stations.push_back(index);
  }
  return stations;
}

bool is_any_being_refused(RoadView& view, const Names& roads) {
  return std::any_of(roads.begin(), roads.end(),
                     [&](const std::string& name) { return view.round.is_being_dropped(name); });
}

}  // namespace

void find_neighbours_unit(RoadView& view, const std::string& name) {
  const int road = view.network.number_of(name);
  const Names near = view.roads_in(joined_roads.coverage, coverage_of(view.network.road(road)));
  view.put(neighbourhoods_index, name, survey_neighbourhood(view.network, road, near));
}

void make_junctions_unit(RoadView& view, const std::string& name) {
  for (const Junction& junction : junctions_led_by(view.network, view.network.number_of(name))) {
    const Kept<Junction> kept = view.values.keep(junction);
    for (const std::string& road : junction.roads) view.round.put(junctions_index, road, kept);
    view.round.put(to_surface_index, junction_id(junction.name).text(), kept);
  }
  view.round.put(to_lay_out_index, name, true);
}

void lay_out_road_unit(RoadView& view, const std::string& name) {
  const int road = view.network.number_of(name);
  RoadLayout layout = lay_out_road(view.network, road, view.standards);
  // The layout is put all the same, as its neighbours' contacts lead to it.
  const auto refusal = refuse_duplicate(view.network, road, layout.overlaps.contacts);
  if (refusal && !view.round.is_being_dropped(name) && !is_any_being_refused(view, layout.overlaps.contacts.roads))
    view.refuse(name, *refusal);

  view.put_by_part(part_stations_index, view.network.road(road), cluster_stations(layout));
  if (!layout.overlaps.below.runs.empty()) {
    view.round.put(to_judge_headroom_index, name, true);
    if (view.network.road(road).design.is_bridge()) view.round.put(to_untangle_index, name, true);
  }
  view.round.put(to_paint_index, name, true);
  view.round.put(to_surface_index, road_id(name).text(), std::nullopt);
  view.put(layouts_index, name, std::move(layout));
}

void untangle_bridge_unit(RoadView& view, const std::string& name) {
  const int road = view.network.number_of(name);
  const auto refusal = refuse_tangled_bridge(view.network, road);
  if (!refusal) return;
  view.wait_if_any_is_refused({name});
  view.wait_if_any_is_refused(view.network.layout(road).overlaps.contacts.roads);
  view.wait_if_any_is_refused(view.network.layout(road).overlaps.below.roads);
  view.refuse(name, *refusal);
}

}  // namespace bakewell
