#include "geometry/characters/skin_patches.h"

#include <cmath>

#include "core/groups.h"
#include "geometry/characters/spot_index.h"

namespace bakewell {
namespace {

// Of the mean distance between spots.
constexpr double neighbourhood = 1.8;
// Of a patch's rim. A hem that is tucked in all round has cloth on one side, and so half.
constexpr double least_rim_of_cloth = 0.8;

// Of the reach. Cloth that is higher, as a hood is over its own rim, is not the edge of a hole.
constexpr float snug_gap = 0.5F;

// Of the reach.
constexpr float widest_tuck = 1.5F;
constexpr double least_share_beyond_a_tuck = 0.25;

/// Sunken spots that touch. Each figure is a count of spots.
struct Patch {
  double spots = 0;
  double spots_far_from_edge = 0;
  double rim_of_cloth = 0;
  double other_rim = 0;

  bool is_a_hole() const {
    return rim_of_cloth > least_rim_of_cloth * (rim_of_cloth + other_rim) ||
           spots_far_from_edge > least_share_beyond_a_tuck * spots;
  }
};

void add_if_it_shows(const SampledSkin& skin, const CoveredSkin::Layer& layer, std::vector<Poke>& pokes) {
  if (-layer.cloth.along > least_depth_that_shows_m)
    pokes.push_back({layer.spot, skin.spots()[layer.spot].place, -layer.cloth.along, layer.cloth.triangle});
}

}  // namespace

std::vector<Poke> holes_in_cloth(const SampledSkin& skin, const CoveredSkin& cover, bool has_deep_tucks) {
  const std::vector<CoveredSkin::Layer>& sunken = cover.sunken();
  std::vector<size_t> under;
  under.reserve(sunken.size());
  for (const CoveredSkin::Layer& layer : sunken) under.push_back(layer.spot);
  std::vector<size_t> snug;
  std::vector<size_t> loose;
  for (const CoveredSkin::Layer& layer : cover.covered())
    (layer.cloth.along <= snug_gap * skin.reach_m() ? snug : loose).push_back(layer.spot);
  const SpotIndex sunken_spots(skin, under);
  const SpotIndex snug_spots(skin, snug);
  const SpotIndex loose_spots(skin, loose);
  const SpotIndex bare_spots(skin, cover.bare());

  const auto radius_m = static_cast<float>(neighbourhood * std::sqrt(cover.area_a_spot_m2()));
  UnionFind sets(sunken.size());
  for (int own = 0; own < count_of(sunken); ++own) {
    for (const size_t other : sunken_spots.near(under[own], radius_m)) sets.join(own, static_cast<int>(other));
  }
  std::vector<Patch> patches(sunken.size());
  for (int own = 0; own < count_of(sunken); ++own) {
    Patch& patch = patches[sets.leader(own)];
    ++patch.spots;
    patch.rim_of_cloth += count_of(snug_spots.near(under[own], radius_m));
    patch.other_rim +=
        count_of(loose_spots.near(under[own], radius_m)) + count_of(bare_spots.near(under[own], radius_m));
    if (!has_deep_tucks)
      patch.spots_far_from_edge += int{bare_spots.near(under[own], widest_tuck * skin.reach_m()).empty()};
  }
  std::vector<Poke> holes;
  for (int own = 0; own < count_of(sunken); ++own) {
    if (patches[sets.leader(own)].is_a_hole()) add_if_it_shows(skin, sunken[own], holes);
  }
  return holes;
}

std::vector<Poke> sunken_places(const SampledSkin& skin, const CoveredSkin& cover) {
  std::vector<Poke> pokes;
  for (const CoveredSkin::Layer& layer : cover.sunken()) add_if_it_shows(skin, layer, pokes);
  return pokes;
}

}  // namespace bakewell
