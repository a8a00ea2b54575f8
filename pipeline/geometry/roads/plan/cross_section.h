#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/roads/plan/standards.h"

namespace bakewell {

/// Of a road, as seen along its points.
enum Hand : uint8_t { left_hand, right_hand };
inline constexpr std::array<Hand, 2> both_hands{left_hand, right_hand};

/// Offsets are positive to the right.
constexpr double sign_of(Hand hand) { return hand == right_hand ? 1 : -1; }
constexpr Hand hand_of(double offset_m) { return offset_m > 0 ? right_hand : left_hand; }

inline constexpr int most_lanes = 12;
inline constexpr double least_width_m = 1;
inline constexpr double most_width_m = 60;
inline constexpr double least_narrowed_lane_m = 1.5;

struct LaneCounts {
  int forward = 0;
  int backward = 0;
};

/// The strips between the lanes and one edge of the carriageway.
struct Kerbside {
  bool has_cycle_lane = false;
  bool has_parking = false;
};

/// What one road changes of its type's strips.
struct SectionChanges {
  std::optional<int> lane_total;  ///< In both directions together.
  std::optional<LaneCounts> lanes;
  std::optional<double> width_m;
  std::array<std::optional<bool>, 2> footways;  ///< By hand.
  bool is_in_town = false;                      ///< It has footways, unless `footways` says otherwise.
  bool has_turning_lane = false;                ///< In its middle, for both directions. It is not among `lanes`.
  std::array<Kerbside, 2> kerbsides;            ///< By hand.
  bool has_cycle_lanes = false;                 ///< One for each direction, whichever hand that is on.
  std::optional<std::string> surface;           ///< Empty for asphalt.
  bool is_unpainted = false;

  /// Whether it gives both lanes and a width, and no vehicle would fit.
  bool is_too_narrow() const {
    const int count = lanes ? lanes->forward + lanes->backward : lane_total.value_or(0);
    return width_m && *width_m < count * least_narrowed_lane_m;
  }
};

/// One strip of the carriageway, placed by its offsets from the centreline.
struct Band {
  StripKind kind = StripKind::lane;
  double left_m = 0;
  double right_m = 0;
  int flow = 0;  ///< Of a lane: 1 along the road's points, and -1 against them.

  double middle_m() const { return (left_m + right_m) / 2; }
};

/// What lies beyond one edge of the carriageway, in metres from that edge. All that is no footway is verge.
struct Roadside {
  double width_m = 0;
  double footway_from_m = 0;
  double footway_to_m = 0;

  bool has_footway() const { return footway_to_m > 0; }
  bool is_kerbed() const { return has_footway() && footway_from_m == 0; }
  bool has_verge() const { return width_m > footway_to_m - footway_from_m; }
};

/// The strips of one road. Its centreline is the middle of the carriageway, which takes in any median.
struct CrossSection {
  double width_m = 0;
  std::vector<Band> bands;  ///< From left to right.
  std::array<Roadside, 2> sides;
  Hand kerb_hand = left_hand;  ///< For traffic that goes forward.

  int lane_count(int flow) const;
  /// Lanes are counted from the kerb.
  const Band& lane(int flow, int number) const;
  bool drives_on_right() const { return kerb_hand == right_hand; }
  /// The outer edge of the lanes on that hand.
  double lanes_edge_m(Hand hand) const;
  /// Where an offset moves to when the carriageway is flared or narrowed to that half width.
  double flared_m(double offset_m, double half_width_m) const;
  /// As `flared_m`, for an offset that keeps its distance from the nearer edge.
  double from_edge_m(double offset_m, double half_width_m) const;
};

CrossSection resolve_section(const RoadType& type, const SectionChanges& changes, bool one_way, bool drive_on_right);

/// From the first strip that is no footway or verge to the last.
double carriageway_width_m(const Strips& strips);
/// Widens or narrows the lanes alike. Lanes that would be too narrow take the room of the other strips too.
void set_carriageway_width(Strips& strips, double width_m);
/// What lies beyond the carriageway on one hand, from its edge outwards.
Strips side_strips(const Strips& strips, Hand hand);
void set_side_strips(Strips& strips, Hand hand, const Strips& outwards);

}  // namespace bakewell
