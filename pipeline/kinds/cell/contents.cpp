#include "kinds/cell/contents.h"

#include <fmt/format.h>

#include <algorithm>

namespace bakewell {

bool CellPlace::has_group() const {
  constexpr int most_ungrouped = group_fan * group_fan;
  const int count = layout().count().x * layout().count().y;
  return count > (span == 1 ? 1 : most_ungrouped);
}

AssetId CellPlace::id() const {
  if (span == 1) return cell_id(landscape + "/" + tile_suffix(at));
  return proxy_id(fmt::format("{}/{}/{}", landscape, span, tile_suffix(at)));
}

std::string CellPlace::name() const {
  return fmt::format("{}{}_{}", landscape, span == 1 ? "" : fmt::format("_group{}", span), tile_suffix(at));
}

std::string CellPlace::path() const {
  return world_folder + std::string(span == 1 ? "cells/" : "groups/") + id().name();
}

std::vector<double> paving_distances_m() {
  std::vector<double> distances_m{0};
  for (const Leeway& leeway : paving_leeways) distances_m.push_back(distance_hiding_m(leeway.aside_m));
  return distances_m;
}

CellPlace cell_under(const Terrain& terrain, const CellSpec& spec, Vec2 place) {
  const std::vector<Landscape>& all = terrain.landscapes();
  const auto nearest = std::min_element(all.begin(), all.end(), [&](const Landscape& a, const Landscape& b) {
    return gap_between(a.layout.bounds(), box_of(place)) < gap_between(b.layout.bounds(), box_of(place));
  });
  const CellLayout cells = CellLayout::of(nearest->layout, spec.size_m);
  return {nearest->name, cells, cells.cell_at(place)};
}

}  // namespace bakewell
