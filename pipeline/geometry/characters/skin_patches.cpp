#include "geometry/characters/skin_patches.h"

#include <cmath>

#include "core/groups.h"

namespace bakewell {
namespace {

// Of the mean distance between spots.
constexpr double neighbourhood = 1.8;
// Of a patch's rim. A hem that is tucked in all round has cloth on one side, and so half.
constexpr double least_rim_of_cloth = 0.8;

// Of the reach. Cloth that is higher, as a hood is over its own rim, is not the edge of a hole.
constexpr float snug_gap = 0.5F;

void add_if_it_shows(const SampledSkin& skin, const CoveredSkin::Layer& layer, std::vector<Poke>& pokes) {
  if (-layer.cloth.along > least_depth_that_shows_m)
    pokes.push_back({layer.spot, skin.spots()[layer.spot].place, -layer.cloth.along, layer.cloth.triangle});
}

}  // namespace

std::vector<Poke> holes_in_cloth(const SampledSkin& skin, const CoveredSkin& cover) {
  const std::vector<CoveredSkin::Layer>& sunken = cover.sunken();
  // The sunken ones first, then the covered, then the bare.
  std::vector<size_t> spots;
  for (const auto* layers : {&sunken, &cover.covered()}) {
    for (const CoveredSkin::Layer& layer : *layers) spots.push_back(layer.spot);
  }
  const size_t first_bare = spots.size();
  append(spots, cover.bare());
  std::vector<Triangle> points;
  points.reserve(spots.size());
  for (const size_t spot : spots)
    points.push_back({skin.spots()[spot].place, skin.spots()[spot].place, skin.spots()[spot].place});
  const Bvh tree(std::move(points));

  struct Rim {
    double covered = 0;
    double bare = 0;
  };
  UnionFind patches(sunken.size());
  std::vector<Rim> rims(sunken.size());
  const auto radius_m = static_cast<float>(neighbourhood * std::sqrt(cover.area_a_spot_m2()));
  for (int own = 0; own < count_of(sunken); ++own) {
    const SampledSkin::Spot& spot = skin.spots()[spots[own]];
    for (const size_t other : tree.within(spot.place, radius_m)) {
      if (glm::dot(spot.normal, skin.spots()[spots[other]].normal) < 0) continue;
      if (other < sunken.size()) {
        patches.join(own, static_cast<int>(other));
      } else {
        const bool is_snug =
            other < first_bare && cover.covered()[other - sunken.size()].cloth.along <= snug_gap * skin.reach_m();
        ++(is_snug ? rims[own].covered : rims[own].bare);
      }
    }
  }
  std::vector<Rim> totals(sunken.size());
  for (int own = 0; own < count_of(sunken); ++own) {
    totals[patches.leader(own)].covered += rims[own].covered;
    totals[patches.leader(own)].bare += rims[own].bare;
  }
  std::vector<Poke> holes;
  for (int own = 0; own < count_of(sunken); ++own) {
    const auto [covered, bare] = totals[patches.leader(own)];
    if (covered > 0 && covered >= least_rim_of_cloth * (covered + bare)) add_if_it_shows(skin, sunken[own], holes);
  }
  return holes;
}

std::vector<Poke> sunken_places(const SampledSkin& skin, const CoveredSkin& cover) {
  std::vector<Poke> pokes;
  for (const CoveredSkin::Layer& layer : cover.sunken()) add_if_it_shows(skin, layer, pokes);
  return pokes;
}

}  // namespace bakewell
