#include "geometry/structures/track.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"
#include "geometry/survey/survey.h"

namespace bakewell {
namespace {

constexpr double sleeper_height_m = 0.04;
constexpr double buried_m = 0.08;
constexpr double flush_rail_m = 0.012;
constexpr double sinking_gradient = 0.02;
constexpr double same_level_m = 1;
// A rail bends at every few sleepers, which is about as often as the surface under it does.
constexpr size_t sleepers_a_section = 3;

/// The paving under a track.
class TrackBed {
 public:
  struct Ground {
    double z = 0;
    bool is_road = false;
  };

  explicit TrackBed(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
      index_.add(piece.bounds());
      rays_.emplace_back(piece, 0);
    }
  }

  /// On about the level of the point, which stands for it where there is none.
  Ground under(Vec3 point) const {
    Ground found{point.z};
    double least_m = same_level_m;
    index_.for_each_overlapping(box_of(point.xy()), [&](int piece) {
      rays_[piece].for_each_hit(point.xy(), [&](const PieceRays::Hit& hit) {
        if (std::abs(hit.z - point.z) >= least_m) return;
        least_m = std::abs(hit.z - point.z);
        found = {hit.z, hit.face->surface != ballast};
      });
    });
    return found;
  }

 private:
  BoxIndex index_{32};
  std::vector<PieceRays> rays_;
};

/// The track at one sleeper.
struct Tie {
  Frame frame;
  std::array<TrackBed::Ground, 2> under_rails;  ///< By hand.
  double rail_height_m = 0;

  bool is_on_road() const { return under_rails[left_hand].is_road || under_rails[right_hand].is_road; }
};

double rail_offset_m(Hand hand, const TrackRules& rules) {
  return sign_of(hand) * (rules.gauge_m + rules.rail_width_m) / 2;
}

/// In step with the chainage, and with one more at the end.
std::vector<Tie> ties_along(const RoadFrames& frames, const std::vector<double>& centre_z, const TrackBed& bed,
                            const TrackRules& rules) {
  const double length_m = frames.back().chainage_m;
  std::vector<Tie> ties;
  for (int number = 0; number <= ceil_int(length_m / rules.sleeper_spacing_m); ++number) {
    Tie& tie = ties.emplace_back(Tie{frame_at(frames, std::min(length_m, number * rules.sleeper_spacing_m))});
    const double z = height_at(frames, centre_z, tie.frame.chainage_m);
    for (const Hand hand : both_hands)
      tie.under_rails[hand] = bed.under(at_height(tie.frame.across(rail_offset_m(hand, rules)), z));
    tie.rail_height_m = tie.is_on_road() ? flush_rail_m : rules.rail_height_m;
  }
  const auto ease_towards = [&](Tie& tie, const Tie& neighbour) {
    const double most_m = neighbour.rail_height_m + sinking_gradient * rules.sleeper_spacing_m;
    tie.rail_height_m = std::min(tie.rail_height_m, most_m);
  };
  for (size_t i = 1; i < ties.size(); ++i) ease_towards(ties[i], ties[i - 1]);
  for (size_t i = ties.size() - 1; i > 0; --i) ease_towards(ties[i - 1], ties[i]);
  return ties;
}

Wall rail_on(const std::vector<Tie>& ties, Hand hand, const TrackRules& rules) {
  Wall rail{Member::rail};
  const double offset_m = rail_offset_m(hand, rules);
  for (size_t i = 0; i < ties.size(); ++i) {
    const Tie& tie = ties[i];
    if (i % sleepers_a_section != 0 && i + 1 < ties.size() && tie.rail_height_m == rules.rail_height_m) continue;
    const double z = tie.under_rails[hand].z;
    rail.sections.push_back({tie.frame.across(offset_m - rules.rail_width_m / 2),
                             tie.frame.across(offset_m + rules.rail_width_m / 2), round_mm(z - buried_m),
                             round_mm(z + tie.rail_height_m)});
  }
  return rail;
}

/// It is swept across the track, so that it tilts with the bed.
Wall sleeper_at(const Tie& tie, const TrackRules& rules) {
  Wall sleeper{Member::sleeper};
  const Vec2 half_width = tie.frame.heading * (rules.sleeper_width_m / 2);
  const double height_m = std::min(sleeper_height_m, tie.rail_height_m / 2);
  for (const Hand hand : both_hands) {
    const double offset_m = sign_of(hand) * rules.sleeper_length_m / 2;
    const double share = 0.5 + offset_m / (2 * rail_offset_m(right_hand, rules));
    const double z = mix(tie.under_rails[left_hand].z, tie.under_rails[right_hand].z, share);
    const Vec2 end = tie.frame.across(offset_m);
    sleeper.sections.push_back(
        {round_mm(end + half_width), round_mm(end - half_width), round_mm(z - buried_m), round_mm(z + height_m)});
  }
  return sleeper;
}

}  // namespace

std::vector<Wall> lay_track(const RoadFrames& frames, const std::vector<double>& centre_z,
                            const std::vector<Piece>& around, const TrackRules& rules) {
  const std::vector<Tie> ties = ties_along(frames, centre_z, TrackBed(around), rules);
  std::vector<Wall> walls{rail_on(ties, left_hand, rules), rail_on(ties, right_hand, rules)};
  // The last place is left to the track that carries this one on.
  for (size_t i = 0; i + 1 < ties.size(); ++i) {
    if (!ties[i].is_on_road()) walls.push_back(sleeper_at(ties[i], rules));
  }
  return walls;
}

}  // namespace bakewell
