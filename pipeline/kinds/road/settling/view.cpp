#include "kinds/road/settling/view.h"

#include <algorithm>

#include "core/cell_text.h"
#include "geometry/roads/profile/clusters.h"

namespace bakewell {

std::string layered_key(int layer, Cell cell) { return static_cast<char>('a' + layer) + cell_text(cell); }

int layer_of_key(const std::string& key) { return key.front() - 'a'; }

std::vector<const Junction*> RoadView::junctions(const std::string& road) {
  std::vector<const Junction*> all;
  for (const Kept<Junction>& kept : round.entries(junctions_index, road)) all.push_back(&values[kept]);
  return all;
}

Names RoadView::roads_in(const CoverageIndex& index, const Coverage& coverage) {
  Names names;
  for (const auto& [cell, squares] : coverage) {
    for (auto& [name, theirs] : round.entries(index, cell_text(cell))) {
      if ((squares & theirs) != 0) names.push_back(std::move(name));
    }
  }
  sort_unique(names);
  return names;
}

void RoadView::put_by_part(const RoundIndex<PartStations>& index, const Road& road, const std::vector<int>& stations) {
  std::map<Cell, std::vector<int>> by_part;
  for (const int station : stations)
    by_part[part_at(road.plan.frames[road.plan.station_frames[station]].at)].push_back(station);
  for (auto& [part, own] : by_part) round.put(index, layered_key(colour_of(part), part), {road.name, std::move(own)});
}

Stations RoadView::stations_of_part(const RoundIndex<PartStations>& index, const std::string& key) {
  Stations stations;
  for (const auto& [name, indexes] : round.entries(index, key)) {
    for (const int number : indexes) stations.push_back(network.station_named({name, number}));
  }
  network.sort_by_name(stations);
  return stations;
}

void RoadView::wait_if_any_is_refused(const Names& roads) {
  if (std::any_of(roads.begin(), roads.end(), [&](const std::string& name) { return round.is_being_dropped(name); }))
    throw RoundBlocked();
}

void RoadView::refuse(const Refusals& refusals) {
  for (const auto& [number, refusal] : refusals) refuse(network.road(number).name, refusal);
}

const ProfileReader::RoadProfile& ProfileReader::profile_of(int road) {
  if (const auto found = profiles_.find(road); found != profiles_.end()) return found->second;
  const std::string& name = view_.network.road(road).name;
  RoadProfile profile{&view_.get(profiles_index, name)};
  std::vector<Refitted> refits = view_.round.entries(refits_index, name);
  std::stable_sort(refits.begin(), refits.end(),
                   [](const Refitted& a, const Refitted& b) { return a.layer < b.layer; });
  for (const auto& [layer, elevations] : refits) {
    if (layer >= before_layer_) break;
    for (const auto& [index, elevation] : view_.values[elevations]) profile.refitted[index] = {layer, elevation};
  }
  return profiles_.emplace(road, std::move(profile)).first->second;
}

Elevation ProfileReader::at(int station) {
  const RoadProfile& profile = profile_of(view_.network.road_at(station));
  const int index = view_.network.index_of(station);
  const auto refitted = profile.refitted.find(index);
  return refitted == profile.refitted.end() ? profile.first->at(index) : refitted->second.second;
}

int ProfileReader::layer_at(int station) {
  const RoadProfile& profile = profile_of(view_.network.road_at(station));
  const auto refitted = profile.refitted.find(view_.network.index_of(station));
  return refitted == profile.refitted.end() ? -1 : refitted->second.first;
}

}  // namespace bakewell
