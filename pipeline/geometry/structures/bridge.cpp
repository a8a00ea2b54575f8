#include "geometry/structures/bridge.h"

#include <algorithm>

#include "core/groups.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/structures/lanes.h"
#include "geometry/structures/piers.h"

namespace bakewell {
namespace {

constexpr double abeam_slack_m = 0.05;
constexpr double abutment_m = 0.8;
constexpr double abutment_face_m = 0.02;

/// Whether an edge is the side of the bridge's own road, where a junction on the ground has taken part of that.
bool runs_along(const StructurePlan& plan, const OutlineEdge& edge) {
  const Vec3 middle = mix(edge.from, edge.to, 0.5);
  const Foot foot = nearest_foot(plan.frames, middle.xy());
  if (foot.chainage_m <= 0 || foot.chainage_m >= plan.frames.back().chainage_m) return false;
  const Frame frame = frame_at(plan.frames, foot.chainage_m);
  const double rise_m = middle.z - plan.centre_z[frame_from(plan.frames, foot.chainage_m)];
  return std::abs(foot.distance_m - std::abs(frame.outline_m(frame.hand_towards(middle.xy())))) < abeam_slack_m &&
         std::abs(rise_m) < 2;
}

void add_parapets(const StructurePlan& plan, const std::vector<Piece>& around, const Site& site, StructureForm& form) {
  std::vector<OutlineEdge> sides;
  for (const Piece& piece : plan.pieces) append(sides, site.sides_of(piece));
  for (const Piece& piece : around) {
    if (piece.structure != Structure::none) continue;
    for (const OutlineEdge& side : site.sides_of(piece)) {
      if (runs_along(plan, side)) sides.push_back(side);
    }
  }
  for (const Outline& outline : site.outlines_of(std::move(sides), plan.rules.parapet_width_m)) {
    Wall wall{Member::parapet};
    for (const auto& [at, outward, is_raised] : outline) {
      const double top_z = at.z + (is_raised ? plan.limits.kerb_height_m : 0) + plan.rules.parapet_height_m;
      wall.sections.push_back({at.xy() + outward, at.xy(), at.z - plan.limits.skirt_m, top_z});
    }
    append(form.walls, clear_of_lanes(wall, site));
  }
}

/// It stands under the end of the deck, or behind the approach's own wall where a road below is too near for that.
void add_abutment(const StructurePlan& plan, const Site& site, const Outline& mouth, StructureForm& form) {
  const auto crowds_a_road = [&](const OutlinePoint& point) {
    const double reach_m = abutment_m + plan.rules.pier_clearance_m;
    const std::vector<const SiteFace*> faces = site.faces_in(rectangle_about(point.at.xy(), {1, 0}, reach_m, reach_m));
    return std::any_of(faces.begin(), faces.end(), [&](const SiteFace* face) {
      return face->paving != Paving::verge && face->lowest_z() < point.at.z - 2;
    });
  };
  const double under_deck_m = std::any_of(mouth.begin(), mouth.end(), crowds_a_road) ? abutment_face_m : abutment_m;
  Wall wall{Member::abutment};
  double low_z = infinity;
  for (const OutlinePoint& point : mouth) {
    const Vec2 face = point.at.xy() - point.outward * under_deck_m;
    const double top_z = point.at.z - plan.limits.skirt_m / 2;
    const auto ground_z = site.lowest_ground_z(rectangle_about(point.at.xy(), {1, 0}, abutment_m, abutment_m));
    low_z = std::min({low_z, ground_z.value_or(infinity), point.at.z - plan.limits.skirt_m});
    wall.sections.push_back({face + point.outward * abutment_m, face, 0, top_z});
  }
  for (WallSection& section : wall.sections) section.low_z = low_z - buried_m;
  append(form.walls, clear_of_lanes(wall, site));
}

}  // namespace

BuiltStructure build_bridge(const StructurePlan& plan, const std::vector<Piece>& around, const Site& site) {
  BuiltStructure built;
  for (const bool is_loose : {false, true}) {
    for (const Outline& mouth : mouths_of(plan.pieces, is_loose)) add_abutment(plan, site, mouth, built.form);
  }
  add_piers(plan, site, built);
  for (const Wall& wall : built.form.walls) {
    for (size_t i = 1; i < wall.sections.size(); ++i) {
      const WallSection& near = wall.sections[i - 1];
      const WallSection& far = wall.sections[i];
      built.facts.footings.push_back({{near.left, far.left, far.right, near.right}, std::min(near.high_z, far.high_z)});
    }
  }
  add_parapets(plan, around, site, built.form);
  return built;
}

}  // namespace bakewell
