#include "geometry/roads/plan/driving_side.h"

#include <algorithm>
#include <map>

#include "core/box_index.h"

namespace bakewell {
namespace {

constexpr double least_evidence = 0.4;
// An avenue's service roads and busways may run either way.
constexpr double least_winning_share = 0.7;
constexpr double dual_m_a_vote = 200;
constexpr double widest_median_m = 40;
constexpr double opposed_cosine = -0.9;

/// Traffic that keeps left goes round to the right.
double turns_to_right(const RoadSpec& road) {
  double sum_rad = 0;
  for (size_t i = 2; i < road.points.size(); ++i)
    sum_rad += turn_rad(road.points[i - 1].at - road.points[i - 2].at, road.points[i].at - road.points[i - 1].at);
  return sum_rad / (2 * pi);
}

struct OneWayChord {
  Vec2 from;
  Vec2 to;
};

/// Traffic that keeps left has the other carriageway on its right.
void weigh_street(const std::vector<OneWayChord>& chords, SideEvidence& evidence) {
  BoxIndex index(4 * widest_median_m);
  for (const auto& [from, to] : chords) index.add(box_of(from, to));
  for (const auto& [from, to] : chords) {
    const Vec2 middle = mix(from, to, 0.5);
    const Vec2 heading = unit(to - from);
    double nearest_m = widest_median_m;
    double aside_m = 0;
    for (const int number : index.overlapping(Box::around(middle, widest_median_m))) {
      const OneWayChord& other = chords[number];
      const double share = nearest_share(other.from, other.to, middle);
      const Vec2 way = mix(other.from, other.to, share) - middle;
      if (share <= 0 || share >= 1 || dot(unit(other.to - other.from), heading) > opposed_cosine ||
          length(way) >= nearest_m)
        continue;
      nearest_m = length(way);
      aside_m = cross(heading, way);
    }
    if (aside_m != 0) (aside_m > 0 ? evidence.left : evidence.right) += distance(from, to) / dual_m_a_vote;
  }
}

}  // namespace

std::optional<bool> SideEvidence::drives_on_right() const {
  const double most = std::max(left, right);
  if (most < least_evidence || most < least_winning_share * (left + right)) return std::nullopt;
  return right > left;
}

SideEvidence weigh_driving_side(const std::vector<const RoadSpec*>& roads) {
  constexpr double longest_chord_m = 5000;
  SideEvidence evidence;
  // By street, or by type where the map gives no name.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<OneWayChord>> streets;
  for (const RoadSpec* road : roads) {
    if (!road->is_mapped) continue;
    if (road->roundabout) {
      const double turns = turns_to_right(*road);
      (turns > 0 ? evidence.left : evidence.right) += std::abs(turns);
    } else if (road->one_way) {
      std::vector<OneWayChord>& chords = streets[{road->street, road->type}];
      for (size_t i = 1; i < road->points.size(); ++i) {
        const double length_m = distance(road->points[i - 1].at, road->points[i].at);
        if (length_m > 0 && length_m < longest_chord_m) chords.push_back({road->points[i - 1].at, road->points[i].at});
      }
    }
  }
  for (const auto& [street, chords] : streets) weigh_street(chords, evidence);
  return evidence;
}

}  // namespace bakewell
