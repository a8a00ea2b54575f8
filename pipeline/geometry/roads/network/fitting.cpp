#include "geometry/roads/network/fitting.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/network/abreast.h"
#include "geometry/roads/network/overlaps.h"
#include "geometry/roads/network/storeys.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// In storeys. Sides give way to a wall sooner than lanes do, so that no road narrows just where a ramp leaves it.
constexpr double walled_apart = 0.15;
constexpr double narrowed_apart = 0.3;
constexpr double least_footway_m = 0.8;
constexpr double least_verge_m = 0.2;
constexpr double reservation_m = 0.6;
// Metres along for each metre that an edge moves.
constexpr double fitting_taper = 15;
constexpr double fork_reach_m = 70;
constexpr double fork_cosine = 0.7;

/// How far a carriageway may narrow.
struct Squeeze {
  double lane_m = 0;
  double carriageway_m = 0;
};

constexpr Squeeze for_reservation{2.6, 3.2};
// It is tighter, as with no wall one of the two roads could not be built.
constexpr Squeeze for_wall{2.4, 2.8};

/// What one hand of a frame can give up.
struct Slack {
  double outline_m = 0;
  double side_m = 0;
  double carriageway_m = 0;
};

Slack slack_of(const Frame& frame, const CrossSection& section, Hand hand, Squeeze least = for_wall) {
  const Roadside& side = section.sides[hand];
  const double least_side_m =
      side.has_footway() ? least_footway_m * side.width_m / (side.footway_to_m - side.footway_from_m) : least_verge_m;
  const Band& lane = section.lane(1, 0);
  const double least_width_m = section.width_m * least.lane_m / (lane.right_m - lane.left_m);
  return {std::abs(frame.outline_m(hand)), std::max(0.0, frame.sides_m[hand] - least_side_m),
          std::max(0.0, frame.half_width_m - std::max(least_width_m, least.carriageway_m) / 2)};
}

/// The part of `lack_m` that falls to the first of two, which share it by their slack.
double share_of_m(double lack_m, double own_slack_m, double other_slack_m) {
  if (lack_m <= 0 || own_slack_m == 0) return 0;
  return own_slack_m * std::min(1.0, lack_m / (own_slack_m + other_slack_m));
}

/// Widens each figure's reach, so that an edge tapers. The ends stay as they are, since the road that carries on from
/// one finds the same figure there and knows nothing of the rest.
std::vector<double> tapered(const RoadFrames& frames, const std::vector<double>& wanted_m) {
  std::vector<double> result = wanted_m;
  const auto fall_m = [&](size_t from, size_t to) {
    return std::abs(frames[to].chainage_m - frames[from].chainage_m) / fitting_taper;
  };
  const size_t last = frames.size() - 1;
  for (size_t i = 1; i <= last; ++i) result[i] = std::max(result[i], result[i - 1] - fall_m(i - 1, i));
  for (size_t i = last; i > 0; --i) result[i - 1] = std::max(result[i - 1], result[i] - fall_m(i - 1, i));
  for (size_t i = 0; i <= last; ++i) {
    const double most_m = std::min(wanted_m[0] + 2 * fall_m(0, i), wanted_m[last] + 2 * fall_m(i, last));
    result[i] = std::max(wanted_m[i], std::min(result[i], most_m));
  }
  return result;
}

class RoadFitter {
 public:
  RoadFitter(const Network& network, int road)
      : network_(network),
        number_(road),
        road_(network.road(road)),
        frames_(road_.plan.frames),
        off_carriageway_m_(frames_.size()),
        off_sides_m_{off_carriageway_m_, off_carriageway_m_} {}

  std::optional<RoadFrames> fit(const std::vector<Flanks>& flanks) && {
    Stations stations;
    for_each_flank(flanks, [&](size_t i, Hand /*hand*/, const Abreast& other) {
      append(stations, Stations{station_of(i), other.station});
    });
    if (stations.empty()) return std::nullopt;
    sort_unique(stations);
    const Storeys storeys(network_, stations);
    for_each_flank(flanks, [&](size_t i, Hand hand, const Abreast& other) {
      const double apart = storeys.between(station_of(i), other.station);
      if (apart < walled_apart || !make_wall(i, hand, other, apart >= narrowed_apart)) make_reservation(i, hand, other);
    });
    narrow();
    return std::move(frames_);
  }

 private:
  template <class Visit>
  static void for_each_flank(const std::vector<Flanks>& flanks, const Visit& visit) {
    for (size_t i = 0; i < flanks.size(); ++i) {
      for (const Hand hand : both_hands) {
        if (const auto& other = flanks[i][hand]) visit(i, hand, *other);
      }
    }
  }

  int station_of(size_t frame) const { return network_.station_at(Touch{number_, frames_[frame].chainage_m}); }
  Slack slack_of_other(const Abreast& other, Squeeze least) const {
    return slack_of(other.frame, network_.road_of(other.station).design.section, other.hand, least);
  }

  /// Returns false if there is no room for one.
  bool make_wall(size_t i, Hand hand, const Abreast& other, bool may_narrow_lanes) {
    const Slack own = slack_of(frames_[i], road_.design.section, hand);
    const Slack theirs = slack_of_other(other, for_wall);
    const double lack_m = own.outline_m + theirs.outline_m + 2 * least_wall_room_m - other.gap_m;
    const double lanes_lack_m = lack_m - own.side_m - theirs.side_m;
    const bool are_mapped = road_.design.is_mapped && network_.road_of(other.station).design.is_mapped;
    if (lanes_lack_m > (may_narrow_lanes && are_mapped ? own.carriageway_m + theirs.carriageway_m : 0)) return false;
    off_sides_m_[hand][i] = share_of_m(lack_m, own.side_m, theirs.side_m);
    take_off_carriageway(i, share_of_m(lanes_lack_m, own.carriageway_m, theirs.carriageway_m));
    frames_[i].wall_room_m[hand] = round_mm(least_wall_room_m + std::max(0.0, -lack_m) / 2);
    return true;
  }

  void make_reservation(size_t i, Hand hand, const Abreast& other) {
    const double lack_m = frames_[i].half_width_m + other.frame.half_width_m + reservation_m - other.gap_m;
    if (lack_m <= 0 || !may_be_narrowed(station_of(i)) || !may_be_narrowed(other.station)) return;
    const Slack own = slack_of(frames_[i], road_.design.section, hand, for_reservation);
    take_off_carriageway(i,
                         share_of_m(lack_m, own.carriageway_m, slack_of_other(other, for_reservation).carriageway_m));
  }

  /// Not where it forks, as two roads are then meant to overlap.
  bool may_be_narrowed(int station) const {
    const Road& road = network_.road_of(station);
    const auto is_fork_nearby = [&](const NamedIntersection& intersection) {
      if (intersection.runs_on || !intersection.is_at_grade()) return false;
      if (distance(intersection.at, network_.frame(station).at) > fork_reach_m) return false;
      const auto heading = [&](const auto& side) { return network_.frame(network_.station_at(side)).heading; };
      return std::abs(dot(heading(intersection.first), heading(intersection.second))) > fork_cosine;
    };
    const auto& intersections = network_.intersections(network_.road_at(station));
    return road.design.is_mapped && !road.design.type.merges && !road.design.roundabout &&
           std::none_of(intersections.begin(), intersections.end(), is_fork_nearby);
  }

  void take_off_carriageway(size_t i, double metres) {
    off_carriageway_m_[i] = std::max(off_carriageway_m_[i], metres);
  }

  void narrow() {
    const CrossSection& section = road_.design.section;
    const std::vector<double> off_carriageway_m = tapered(frames_, off_carriageway_m_);
    const std::array off_sides_m{tapered(frames_, off_sides_m_[left_hand]), tapered(frames_, off_sides_m_[right_hand])};
    for (size_t i = 0; i < frames_.size(); ++i) {
      Frame& frame = frames_[i];
      for (const Hand hand : both_hands)
        frame.sides_m[hand] -= round_mm(std::min(off_sides_m[hand][i], slack_of(frame, section, hand).side_m));
      frame.half_width_m -= round_mm(std::min(off_carriageway_m[i], slack_of(frame, section, left_hand).carriageway_m));
    }
  }

  const Network& network_;
  int number_;
  const Road& road_;
  RoadFrames frames_;
  // For each frame: what it must give up.
  std::vector<double> off_carriageway_m_;
  std::array<std::vector<double>, 2> off_sides_m_;
};

}  // namespace

std::optional<RoadFrames> fit_road(const Network& network, int road, const Names& near_roads) {
  return RoadFitter(network, road).fit(find_flanks(network, road, near_roads, 2 * junction_reach_m + contact_margin_m));
}

}  // namespace bakewell
