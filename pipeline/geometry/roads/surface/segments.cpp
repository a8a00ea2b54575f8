#include "geometry/roads/surface/segments.h"

#include <algorithm>
#include <set>

#include "geometry/roads/network/overhangs.h"

namespace bakewell {
namespace {

constexpr int blended_stations = 6;
constexpr int ribbon_stations = 128;

}  // namespace

Segment segment_of(const Network& network, const std::vector<Elevation>& elevations, const Span& span) {
  const Road& road = network.roads[span.road];
  const Span whole = network.whole(span.road);
  const auto frames = road.plan.frames.begin();
  Segment segment{road.design.type,
                  road.design.section,
                  {frames + network.roles[span.first].frame, frames + network.roles[span.last].frame + 1},
                  {},
                  span.first == whole.first,
                  span.last == whole.last,
                  road.design.structure,
                  {network.roles[span.first].loose_end, network.roles[span.last].loose_end}};
  for (const Crossing& crossing : road.plan.crossings) {
    const double chainage_m = crossing.frame.chainage_m;
    const double nearest_m =
        std::clamp(chainage_m, segment.frames.front().chainage_m, segment.frames.back().chainage_m);
    if (std::abs(chainage_m - nearest_m) <= 2 * crossing.reach_m()) segment.crossings.push_back(crossing);
  }
  for (int i = std::max(whole.first, span.first - blended_stations);
       i <= std::min(whole.last, span.last + blended_stations); ++i) {
    const int before = std::max(whole.first, i - 1);
    const int after = std::min(whole.last, i + 1);
    const double run_m = network.stations[after].frame.chainage_m - network.stations[before].frame.chainage_m;
    segment.planes.push_back(
        {network.stations[i], elevations[i], (elevations[after].z - elevations[before].z) / run_m});
  }
  return segment;
}

std::vector<Span> ranked_spans(const Network& network, int patch) {
  std::vector<Span> spans = network.patches[patch];
  std::stable_sort(spans.begin(), spans.end(), [&](const Span& a, const Span& b) {
    return outranks(network.roads[a.road], network.roads[b.road]);
  });
  return spans;
}

PatchPlan plan_patch(const Network& network, const std::vector<Elevation>& elevations, int patch, double kerb_width_m) {
  PatchPlan plan{.kerb_width_m = kerb_width_m};
  const auto number_of = [&](const PatchOwner& owner) {
    const auto found = std::find_if(plan.owners.begin(), plan.owners.end(),
                                    [&](const PatchOwner& other) { return other.asset == owner.asset; });
    const auto number = static_cast<int>(found - plan.owners.begin());
    if (found == plan.owners.end()) plan.owners.push_back(owner);
    return number;
  };
  const std::vector<Span> spans = ranked_spans(network, patch);
  for (const auto& overhang : find_overhangs(network, patch)) {
    const auto holds_deck = [&](const Span& span) {
      return span.first <= overhang.second && overhang.second <= span.last;
    };
    plan.overhangs.push_back(
        {overhang.first, static_cast<int>(std::find_if(spans.begin(), spans.end(), holds_deck) - spans.begin())});
  }
  for (const Span& span : spans) {
    const Road& road = network.roads[span.road];
    PatchSegment item{segment_of(network, elevations, span), number_of({road_id(road.name), road.design.structure})};
    std::set<int> junctions;
    for (int i = span.first; i <= span.last; ++i) junctions.insert(network.roles[i].junction);
    junctions.erase(-1);
    for (const int number : junctions) {
      const Junction& junction = network.junctions[number];
      for (const Span& taken : junction.spans) {
        if (taken.first < span.first || taken.last > span.last) continue;
        const bool is_shared = std::all_of(junction.roads.begin(), junction.roads.end(), [&](int arm) {
          return network.roads[arm].design.structure == road.design.structure;
        });
        const Structure structure = is_shared ? road.design.structure : Structure::none;
        item.claims.push_back({network.stations[taken.first].frame.chainage_m,
                               network.stations[taken.last].frame.chainage_m,
                               number_of({junction_id(junction.name), structure, junction.position})});
      }
    }
    plan.segments.push_back(std::move(item));
  }
  return plan;
}

std::vector<Span> ribbon_spans(const Network& network, int road) {
  const Span whole = network.whole(road);
  std::vector<Span> spans;
  for (int i = whole.first; i < whole.last; ++i) {
    if (network.roles[i].patch >= 0 && network.roles[i + 1].patch >= 0) continue;
    if (spans.empty() || spans.back().last != i || (i - whole.first) % ribbon_stations == 0)
      spans.push_back({road, i, i});
    spans.back().last = i + 1;
  }
  return spans;
}

}  // namespace bakewell
