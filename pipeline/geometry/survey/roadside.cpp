#include "geometry/survey/roadside.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double own_level_m = 2;
// The kerb must run on straight for this far each way.
constexpr double straight_kerb_m = 2;
constexpr double behind_kerb_m = 0.25;
constexpr double footing_clearance_m = 1;
constexpr double crossing_clearance_m = 0.5;

class RoadsideSurvey {
 public:
  RoadsideSurvey(const RoadPlan& plan, Structure structure, const std::vector<double>& centre_z, Survey& survey)
      : plan_(plan), structure_(structure), centre_z_(centre_z), survey_(survey) {}

  Vec3 beside(double chainage_m, Hand hand, double offset_m) const {
    const Frame frame = frame_at(plan_.frames, chainage_m);
    return at_height(frame.across(sign_of(hand) * (frame.half_width_m + offset_m)),
                     centre_z_[frame_from(plan_.frames, chainage_m)]);
  }

  /// The paving on the road's own level, or for a road on the ground, whatever ground is there.
  std::optional<Surface> surface_at(Vec3 point) {
    const SurfaceStack stack = survey_.stack_at(point.xy());
    for (const Surface& surface : stack) {
      if (surface.paving && std::abs(surface.z - point.z) < own_level_m) return surface;
    }
    for (const Surface& surface : stack) {
      if (structure_ == Structure::none && surface.structure == Structure::none) return surface;
    }
    return std::nullopt;
  }

  bool is_carriageway(Vec3 point) {
    const auto surface = surface_at(point);
    return surface && surface->paving == Paving::carriageway;
  }

  bool is_in_mouth(double chainage_m, Hand hand) {
    const std::array aheads_m{0.0, -straight_kerb_m, straight_kerb_m};
    return std::any_of(aheads_m.begin(), aheads_m.end(), [&](double ahead_m) {
      return is_carriageway(beside(std::clamp(chainage_m + ahead_m, 0.0, plan_.length_m()), hand, behind_kerb_m));
    });
  }

  bool is_on_crossing(double chainage_m) const {
    return std::any_of(plan_.crossings.begin(), plan_.crossings.end(), [&](const Crossing& crossing) {
      return std::abs(chainage_m - crossing.frame.chainage_m) < crossing.reach_m() + crossing_clearance_m;
    });
  }

 private:
  const RoadPlan& plan_;
  Structure structure_;
  const std::vector<double>& centre_z_;
  Survey& survey_;
};

bool is_against(const Footing& footing, Vec3 point) {
  if (point.z > footing.top_z) return false;
  const Ring& ring = footing.outline;
  for (size_t i = 0; i < ring.size(); ++i) {
    if (distance_to_segment(ring[i], ring[(i + 1) % ring.size()], point.xy()) < footing_clearance_m) return true;
  }
  return is_inside({ring}, point.xy());
}

}  // namespace

std::vector<Seat> seat_along(const RoadPlan& plan, Structure structure, const std::vector<double>& centre_z,
                             const RoadsideSpacing& spacing, const std::vector<Footing>& footings, Survey& survey) {
  RoadsideSurvey roadside(plan, structure, centre_z, survey);
  std::vector<Seat> seats;
  // Half a step in, so that the roads of one street do not each put a prop at their join.
  for (int step = 0; (step + 0.5) * spacing.every_m < plan.length_m(); ++step) {
    const double chainage_m = (step + 0.5) * spacing.every_m;
    for (const Hand hand : both_hands) {
      if (!spacing.sides[hand] || roadside.is_on_crossing(chainage_m) || roadside.is_in_mouth(chainage_m, hand))
        continue;
      if (roadside.is_carriageway(roadside.beside(chainage_m, hand, std::max(spacing.offset_m, behind_kerb_m))))
        continue;
      const Vec3 place = roadside.beside(chainage_m, hand, spacing.offset_m);
      const auto surface = roadside.surface_at(place);
      if (!surface && structure != Structure::none) continue;
      const Vec3 foot = at_height(place.xy(), surface ? surface->z : place.z);
      if (std::any_of(footings.begin(), footings.end(), [&](const Footing& own) { return is_against(own, foot); }))
        continue;
      const Vec2 facing = right_of(frame_at(plan.frames, chainage_m).heading) * -sign_of(hand);
      const double heading_deg = std::fmod(round_to(degrees(std::atan2(facing.y, facing.x)) + 360, 100), 360);
      seats.push_back({place.xy(), surface, round_to(heading_deg, 100)});
    }
  }
  return seats;
}

}  // namespace bakewell
