#include "geometry/roads/network/near_misses.h"

#include <optional>

namespace bakewell {
namespace {

constexpr double near_miss_m = 10;

std::optional<NearMiss> near_miss_at(const Network& network, int end, Vec2 outward) {
  const Frame& frame = network.frame(end);
  const Road& road = network.road_of(end);
  std::optional<NearMiss> nearest;
  network.for_each_paired(network.source().neighbourhood(road.name).candidates.contacts, end, [&](int other) {
    const Vec2 way = network.frame(other).at - frame.at;
    const double gap_m = length(way) - network.frame(other).half_width_m;
    const bool is_ahead = dot(way, outward) > 0 && std::abs(cross(outward, way)) < frame.half_width_m;
    if (is_ahead && network.road_of(other).design.structure == road.design.structure &&
        gap_m < (nearest ? nearest->gap_m : near_miss_m))
      nearest = {frame.at, network.road_of(other).name, gap_m};
  });
  return nearest;
}

}  // namespace

std::vector<NearMiss> find_near_misses(const Network& network, int road) {
  std::vector<NearMiss> misses;
  const Span whole = network.whole(road);
  for (const int end : {whole.first, whole.last}) {
    if (network.road(road).design.is_mapped || !network.is_loose_end(end)) continue;
    if (const auto miss = near_miss_at(network, end, network.frame(end).heading * (end == whole.first ? -1 : 1)))
      misses.push_back(*miss);
  }
  return misses;
}

}  // namespace bakewell
