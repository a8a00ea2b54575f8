#include "geometry/roads/network/network.h"

#include <cassert>
#include <tuple>

namespace bakewell {

void StationPairs::add(int own, const std::string& road, int other) {
  assert(runs.empty() || runs.back().own <= own);
  if (!runs.empty() && runs.back().own == own && runs.back().last + 1 == other && roads[runs.back().road] == road) {
    runs.back().last = other;
    return;
  }
  const auto number = static_cast<int>(std::find(roads.begin(), roads.end(), road) - roads.begin());
  if (number == count_of(roads)) roads.push_back(road);
  runs.push_back({own, number, other, other});
}

int Network::number_of(const std::string& name) const {
  if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
  const Road& fetched = source_.road(name);
  const int number = count_of(roads_);
  const int first = count_of(road_at_);
  road_at_.resize(road_at_.size() + fetched.plan.station_frames.size(), number);
  roads_.push_back({&fetched, {number, first, count_of(road_at_) - 1}});
  numbers_.emplace(name, number);
  return number;
}

int Network::station_at(Touch touch) const {
  const RoadPlan& plan = road(touch.road).plan;
  const std::vector<int>& numbers = plan.station_frames;
  const auto after = std::partition_point(numbers.begin() + 1, numbers.end() - 1, [&](int number) {
    return plan.frames[number].chainage_m < touch.chainage_m;
  });
  const double before_m = touch.chainage_m - plan.frames[*(after - 1)].chainage_m;
  const double after_m = plan.frames[*after].chainage_m - touch.chainage_m;
  return whole(touch.road).first + static_cast<int>(after - numbers.begin()) - int{before_m < after_m};
}

Span Network::span_of(const std::string& road, int first_index, int last_index) const {
  const Span all = whole(number_of(road));
  assert(0 <= first_index && all.first + last_index <= all.last);
  return {all.road, all.first + first_index, all.first + last_index};
}

void Network::sort_by_name(Stations& stations) const {
  std::vector<int> places(roads_.size());
  int place = 0;
  for (const auto& [name, number] : std::map<std::string_view, int>(numbers_.begin(), numbers_.end()))
    places[number] = place++;
  std::sort(stations.begin(), stations.end(),
            [&](int a, int b) { return std::pair(places[road_at(a)], a) < std::pair(places[road_at(b)], b); });
}

const Network::Fetched& Network::with_intersections(int road) const {
  Fetched& fetched = roads_[road];
  if (fetched.intersections != nullptr) return fetched;
  fetched.intersections = &source_.intersections(fetched.road->name);
  for (const NamedIntersection& intersection : *fetched.intersections) {
    const auto link = [&](const NamedIntersection::Side& own, const NamedIntersection::Side& other) {
      if (own.road == fetched.road->name) fetched.links.push_back({station_at(own), &intersection, &other});
    };
    link(intersection.first, intersection.second);
    link(intersection.second, intersection.first);
  }
  std::stable_sort(fetched.links.begin(), fetched.links.end(),
                   [](const Link& a, const Link& b) { return a.station < b.station; });
  return fetched;
}

bool Network::is_loose_end(int station) const {
  const Span all = whole(road_at(station));
  if (station != all.first && station != all.last) return false;
  bool is_met = false;
  for_each_intersection(station, [&](const NamedIntersection& intersection, const auto& /*other*/) {
    is_met |= intersection.is_at_grade();
  });
  return !is_met;
}

std::optional<int> Network::runs_on_at(int station) const {
  std::optional<int> next;
  for_each_intersection(station, [&](const NamedIntersection& intersection, const NamedIntersection::Side& other) {
    if (intersection.runs_on) next = station_at(other);
  });
  return next;
}

Stations Network::paired(const StationPairs& pairs, int station) const {
  Stations others;
  for_each_paired(pairs, station, [&](int other) { others.push_back(other); });
  return others;
}

const std::vector<Network::Arm>& Network::arms(int road) const {
  Fetched& fetched = roads_[road];
  if (fetched.arms) return *fetched.arms;
  std::vector<Arm> own;
  for (const Junction* junction : source_.junctions(fetched.road->name)) {
    for (const JunctionArm& arm : junction->arms) {
      if (arm.road == fetched.road->name) own.push_back({span_of(arm.road, arm.first, arm.last), junction, &arm});
    }
  }
  std::sort(own.begin(), own.end(), [](const Arm& a, const Arm& b) { return a.span < b.span; });
  return fetched.arms.emplace(std::move(own));
}

const Junction* Network::junction_at(int station) const {
  const std::vector<Arm>& all = arms(road_at(station));
  const auto arm =
      std::partition_point(all.begin(), all.end(), [&](const Arm& item) { return item.span.last < station; });
  return arm != all.end() && arm->span.holds(station) ? arm->junction : nullptr;
}

const RoadLayout& Network::layout(int road) const {
  Fetched& fetched = roads_[road];
  if (fetched.layout == nullptr) fetched.layout = &source_.layout(fetched.road->name);
  return *fetched.layout;
}

Station Network::station(int number) const {
  const Span all = whole(road_at(number));
  const double length_m =
      (frame(std::min(all.last, number + 1)).chainage_m - frame(std::max(all.first, number - 1)).chainage_m) / 2;
  const StationRole& own = role(number);
  return {frame(number), length_m, own.reach_m, own.blend_weight, own.camber};
}

}  // namespace bakewell
