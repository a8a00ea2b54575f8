#include "geometry/roads/network/patches.h"

#include <algorithm>
#include <cassert>
#include <unordered_set>

#include "geometry/roads/network/overlaps.h"

namespace bakewell {
namespace {

/// The run of stations in a patch that holds that one.
Span patch_span_at(const Network& network, int station) {
  assert(network.role(station).in_patch);
  const Span whole = network.whole(network.road_at(station));
  Span span{whole.road, station, station};
  while (span.first > whole.first && network.role(span.first - 1).in_patch) --span.first;
  while (span.last < whole.last && network.role(span.last + 1).in_patch) ++span.last;
  return span;
}

/// A flood fill across contacts. It gives nothing, at once, on meeting a road that sorts before `least_name`.
std::optional<Patch> flood_patch(const Network& network, int station, const std::string& least_name,
                                 std::unordered_set<int>& seen) {
  Patch patch;
  bool has_met_earlier_road = false;
  const auto reach = [&](int other) {
    if (has_met_earlier_road || seen.contains(other)) return;
    has_met_earlier_road = network.road_of(other).name < least_name;
    if (has_met_earlier_road) return;
    patch.push_back(patch_span_at(network, other));
    for (int i = patch.back().first; i <= patch.back().last; ++i) seen.insert(i);
  };
  reach(station);
  for (size_t next = 0; next < patch.size(); ++next) {
    const Span span = patch[next];
    for (int i = span.first; i <= span.last; ++i) {
      network.for_each_paired(network.overlaps(i).contacts, i, reach);
      if (has_met_earlier_road) return std::nullopt;
    }
  }
  std::sort(patch.begin(), patch.end(), [&](const Span& a, const Span& b) {
    return a.road == b.road ? a.first < b.first : outranks(network.road(a.road), network.road(b.road));
  });
  return patch;
}

}  // namespace

std::vector<Patch> patches_led_by(const Network& network, int road) {
  const Span whole = network.whole(road);
  std::vector<Patch> patches;
  std::unordered_set<int> done;
  for (int i = whole.first; i <= whole.last; ++i) {
    if (!network.role(i).in_patch || done.contains(i)) continue;
    std::unordered_set<int> seen;
    if (auto patch = flood_patch(network, i, network.road(road).name, seen)) patches.push_back(std::move(*patch));
    done.merge(seen);
  }
  return patches;
}

Patch patch_around(const Network& network, int station) {
  std::unordered_set<int> seen;
  return flood_patch(network, station, "", seen).value();
}

std::optional<Refusal> refuse_tangled_bridge(const Network& network, int bridge) {
  Patch patch;
  const auto is_in_patch = [&](int station) {
    return std::any_of(patch.begin(), patch.end(), [&](const Span& span) { return span.holds(station); });
  };
  for (const auto& [upper, lower, over_carriageway] : separations_under(network, network.whole(bridge))) {
    if (!network.role(upper).in_patch || !network.role(lower).in_patch) continue;
    if (!is_in_patch(upper)) patch = patch_around(network, upper);
    if (is_in_patch(lower))
      return Refusal{network.frame(upper).at, refused::JoinsAndPassesOver{network.road_of(lower).name}};
  }
  return std::nullopt;
}

}  // namespace bakewell
