#include "geometry/roads/surface/segments.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/network/overhangs.h"

namespace bakewell {
namespace {

// Beyond the end of a segment, these still shape it.
constexpr int blended_stations = 6;
constexpr int ribbon_stations = 128;

Segment segment_of(const Network& network, const Span& span) {
  const Road& road = network.road(span.road);
  const Span whole = network.whole(span.road);
  const auto frames = road.plan.frames.begin();
  return {.type = road.design.type,
          .section = road.design.section,
          .frames = {frames + network.frame_number(span.first), frames + network.frame_number(span.last) + 1},
          .starts_road = span.first == whole.first,
          .ends_road = span.last == whole.last,
          .structure = road.design.structure,
          .loose_ends = {network.is_loose_end(span.first), network.is_loose_end(span.last)}};
}

Span with_blended_stations(const Network& network, const Span& span) {
  const Span whole = network.whole(span.road);
  return {span.road, std::max(whole.first, span.first - blended_stations),
          std::min(whole.last, span.last + blended_stations)};
}

/// With no cuts.
DrapeRun heights_along(const Network& network, const Span& span, const Elevations& elevations) {
  const Span whole = network.whole(span.road);
  DrapeRun run{.section = network.road(span.road).design.section};
  for (int i = span.first; i <= span.last; ++i) {
    const int before = std::max(whole.first, i - 1);
    const int after = std::min(whole.last, i + 1);
    const double run_m = network.frame(after).chainage_m - network.frame(before).chainage_m;
    run.planes.push_back({network.station(i), elevations(i), (elevations(after).z - elevations(before).z) / run_m});
  }
  for (const Crossing& crossing : network.layout(span.road).crossings) {
    const double chainage_m = crossing.frame.chainage_m;
    const double nearest_m =
        std::clamp(chainage_m, network.frame(span.first).chainage_m, network.frame(span.last).chainage_m);
    if (std::abs(chainage_m - nearest_m) <= crossing.reach_m()) run.crossings.push_back(crossing);
  }
  return run;
}

/// A junction is a bridge or a tunnel only if all its roads are.
Structure structure_of(const Network& network, const Junction& junction) {
  const auto structure = [&](const std::string& road) {
    return network.road(network.number_of(road)).design.structure;
  };
  const Structure first = structure(junction.roads.front());
  const auto is_alike = [&](const std::string& road) { return structure(road) == first; };
  return std::all_of(junction.roads.begin(), junction.roads.end(), is_alike) ? first : Structure::none;
}

}  // namespace

std::vector<Span> ribbon_spans(const Network& network, int road) {
  const Span whole = network.whole(road);
  std::vector<Span> spans;
  for (int i = whole.first; i < whole.last; ++i) {
    if (network.role(i).in_patch && network.role(i + 1).in_patch) continue;
    if (spans.empty() || spans.back().last != i || (i - whole.first) % ribbon_stations == 0)
      spans.push_back({road, i, i});
    spans.back().last = i + 1;
  }
  return spans;
}

RibbonPlan plan_ribbon(const Network& network, const Span& span, const Elevations& elevations) {
  return {segment_of(network, span), heights_along(network, with_blended_stations(network, span), elevations)};
}

PatchPlan plan_patch(const Network& network, const Patch& patch, const EdgeSizes& sizes) {
  PatchPlan plan{.sizes = sizes};
  const auto number_of = [&](const PatchOwner& owner) {
    const auto found = std::find_if(plan.owners.begin(), plan.owners.end(),
                                    [&](const PatchOwner& other) { return other.asset == owner.asset; });
    const auto number = static_cast<int>(found - plan.owners.begin());
    if (found == plan.owners.end()) plan.owners.push_back(owner);
    return number;
  };
  for (const auto& overhang : find_overhangs(network, patch)) {
    const auto holds_deck = [&](const Span& span) { return span.holds(overhang.second); };
    plan.overhangs.push_back(
        {overhang.first, static_cast<int>(std::find_if(patch.begin(), patch.end(), holds_deck) - patch.begin())});
  }
  for (const Span& span : patch) {
    const Road& road = network.road(span.road);
    PatchSegment item{segment_of(network, span), number_of({road_id(road.name), road.design.structure})};
    for (const auto& [taken, junction, record] : network.arms(span.road)) {
      if (!span.holds(taken.first)) continue;
      const int owner = number_of({junction_id(junction->name), structure_of(network, *junction), junction->position});
      item.claims.push_back({network.frame(taken.first).chainage_m, network.frame(taken.last).chainage_m, owner});
    }
    plan.segments.push_back(std::move(item));
  }
  return plan;
}

std::vector<ShapingStations> stations_shaping(const Network& network, const Patch& patch, const Box& area) {
  std::vector<ShapingStations> all;
  for (const Span& span : patch) {
    const auto is_near = [&](int i) {
      return Box::around(network.frame(i).at, network.role(i).reach_m + drape_margin_m).overlaps(area);
    };
    Span near = with_blended_stations(network, span);
    while (near.first <= near.last && !is_near(near.first)) ++near.first;
    while (near.first <= near.last && !is_near(near.last)) --near.last;
    if (near.first > near.last) continue;
    ShapingStations& stations = all.emplace_back(
        ShapingStations{network.road(span.road).name, network.index_of(near.first), network.index_of(near.last)});
    const Span whole = network.whole(span.road);
    if (span.first != whole.first && near.holds(span.first)) stations.cuts.push_back(network.index_of(span.first));
    if (span.last != whole.last && near.holds(span.last)) stations.cuts.push_back(network.index_of(span.last));
  }
  return all;
}

DrapeRun plan_drape(const Network& network, const ShapingStations& stations, const Elevations& elevations) {
  DrapeRun run = heights_along(network, network.span_of(stations.road, stations.first, stations.last), elevations);
  for (const int cut : stations.cuts) run.cuts.push_back(network.frame(network.station_named({stations.road, cut})));
  return run;
}

}  // namespace bakewell
