#include "geometry/roads/network/overlaps.h"

#include <algorithm>
#include <cmath>

#include "core/box_index.h"
#include "geometry/roads/network/vertical_order.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr int stations_a_run = 6;

/// Once a junction has widened it, with the margin of a contact.
double widest_reach_m(const Frame& frame) { return frame.outer_m() + junction_reach_m + contact_margin_m; }

/// Runs of stations are compared first, as most have only their own road near them.
std::vector<std::pair<Span, Box>> boxed_runs(const Network& network, int road) {
  const Span whole = network.whole(road);
  std::vector<std::pair<Span, Box>> runs;
  for (int first = whole.first; first <= whole.last; first += stations_a_run) {
    auto& [span, area] = runs.emplace_back(Span{road, first, std::min(first + stations_a_run - 1, whole.last)}, Box{});
    for (int i = first; i <= span.last; ++i)
      area.add(Box::around(network.frame(i).at, widest_reach_m(network.frame(i))));
  }
  return runs;
}

bool could_overlap(const Frame& a, const Frame& b, bool are_of_one_road) {
  const double gap_m = distance(a.at, b.at);
  const bool is_just_along = are_of_one_road && std::abs(a.chainage_m - b.chainage_m) <= 1.45 * gap_m;
  return !is_just_along && gap_m <= widest_reach_m(a) + widest_reach_m(b) && !are_walled_apart(a, b);
}

/// For each station of the road.
std::vector<Stations> find_neighbours(const Network& network, int road, const Names& near_roads) {
  const Span whole = network.whole(road);
  const auto own_runs = boxed_runs(network, road);
  BoxIndex index(64);
  Box bounds;
  for (const auto& run : own_runs) {
    index.add(run.second);
    bounds.add(run.second);
  }
  std::vector<Stations> neighbours(static_cast<size_t>(whole.last - whole.first + 1));
  const auto add_pairs = [&](const Span& own, const Span& other) {
    for (int a = own.first; a <= own.last; ++a) {
      const Frame& frame = network.frame(a);
      for (int b = other.first; b <= other.last; ++b) {
        if (could_overlap(frame, network.frame(b), other.road == road)) neighbours[a - whole.first].push_back(b);
      }
    }
  };
  for (const std::string& name : near_roads) {
    for (const auto& [other, area] : boxed_runs(network, network.number_of(name))) {
      if (!area.overlaps(bounds)) continue;
      for (const int run : index.overlapping(area)) add_pairs(own_runs[run].first, other);
    }
  }
  return neighbours;
}

void add_pair(const Network& network, StationPairs& pairs, int own, int other) {
  pairs.add(network.index_of(own), network.road_of(other).name, network.index_of(other));
}

}  // namespace

std::optional<GradeSeparation> separation_of(const Network& network, int upper, int lower) {
  const Frame& deck = network.frame(upper);
  const Frame& below = network.frame(lower);
  const double gap_m = distance_to_segment(deck.across(-deck.outer_m()), deck.across(deck.outer_m()), below.at);
  const double margin_m = deck.is_walled(deck.hand_towards(below.at)) ? 0 : 1;
  if (gap_m >= below.outer_m() + margin_m) return std::nullopt;
  return GradeSeparation{upper, lower, gap_m < below.half_width_m};
}

std::vector<GradeSeparation> separations_under(const Network& network, const Span& span) {
  std::vector<GradeSeparation> found;
  const StationPairs& below = network.layout(span.road).overlaps.below;
  for (int upper = span.first; upper <= span.last && !below.runs.empty(); ++upper) {
    network.for_each_paired(below, upper, [&](int lower) {
      if (const auto separation = separation_of(network, upper, lower)) found.push_back(*separation);
    });
  }
  return found;
}

Overlaps find_candidate_overlaps(const Network& network, int road, const Names& near_roads) {
  const std::vector<Stations> neighbours = find_neighbours(network, road, near_roads);
  const Span whole = network.whole(road);
  VerticalOrder order(network, road);
  Overlaps candidates;
  for (int own = whole.first; own <= whole.last; ++own) {
    for (const int other : neighbours[own - whole.first]) {
      const bool is_over = order.is_above(own, other);
      const bool is_under = order.is_above(other, own);
      // Where two overpasses disagree, the pair is neither a contact nor a separation.
      if (is_over && !is_under) add_pair(network, candidates.below, own, other);
      if (is_under && !is_over) add_pair(network, candidates.above, own, other);
      if (!is_over && !is_under) add_pair(network, candidates.contacts, own, other);
    }
  }
  return candidates;
}

Overlaps overlaps_within_reach(const Network& network, int road, const Overlaps& candidates,
                               const std::function<double(int)>& reach_m) {
  const Span whole = network.whole(road);
  Overlaps overlaps;
  for (int own = whole.first; own <= whole.last; ++own) {
    const double own_reach_m = reach_m(own);
    const auto touches = [&](int other) {
      return network.gap_m(own, other) <= own_reach_m + reach_m(other) + contact_margin_m;
    };
    network.for_each_paired(candidates.contacts, own, [&](int other) {
      if (touches(other)) add_pair(network, overlaps.contacts, own, other);
    });
    network.for_each_paired(candidates.below, own, [&](int other) {
      if (touches(other) && separation_of(network, own, other)) add_pair(network, overlaps.below, own, other);
    });
    network.for_each_paired(candidates.above, own, [&](int other) {
      if (touches(other) && separation_of(network, other, own)) add_pair(network, overlaps.above, own, other);
    });
  }
  return overlaps;
}

Overlaps overlaps_of_cross_sections(const Network& network, int road, const Overlaps& candidates) {
  return overlaps_within_reach(network, road, candidates,
                               [&](int station) { return network.frame(station).outer_m(); });
}

}  // namespace bakewell
