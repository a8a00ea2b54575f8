#include "geometry/structures/lanes.h"

#include <algorithm>

namespace bakewell {
namespace {

constexpr double wall_slice_m = 0.25;
// A parapet's face lies on the edge of its own carriageway.
constexpr double inside_wall_m = 0.008;
constexpr double harmless_height_m = 0.1;

WallSection section_between(const WallSection& near, const WallSection& far, double share) {
  return {mix(near.left, far.left, share), mix(near.right, far.right, share), mix(near.low_z, far.low_z, share),
          mix(near.high_z, far.high_z, share)};
}

bool stands_in_lane(const WallSection& section, const Site& site) {
  const double inset = std::min(0.5, inside_wall_m / distance(section.left, section.right));
  for (const double share : {inset, 0.5, 1 - inset}) {
    const Vec2 place = mix(section.left, section.right, share);
    for (const SiteFace* face : site.faces_in({place})) {
      const double z = face->z_at(place);
      if (face->paving == Paving::carriageway && z > section.low_z && z < section.high_z - harmless_height_m)
        return true;
    }
  }
  return false;
}

}  // namespace

std::vector<Wall> clear_of_lanes(const Wall& wall, const Site& site) {
  std::vector<Wall> walls;
  bool is_open = false;
  for (size_t i = 1; i < wall.sections.size(); ++i) {
    const WallSection& near = wall.sections[i - 1];
    const WallSection& far = wall.sections[i];
    const int slices = std::max(1, ceil_int(distance(near.right, far.right) / wall_slice_m));
    const auto at = [&](double slice) { return section_between(near, far, slice / slices); };
    for (int slice = 0; slice < slices; ++slice) {
      const bool is_clear = !stands_in_lane(at(slice + 0.5), site);
      if (is_clear && !is_open) walls.push_back({wall.member, {at(slice)}});
      if (!is_clear && is_open && slice > 0) walls.back().sections.push_back(at(slice));
      is_open = is_clear;
    }
    if (is_open) walls.back().sections.push_back(far);
  }
  return walls;
}

}  // namespace bakewell
