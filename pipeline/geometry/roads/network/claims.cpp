#include "geometry/roads/network/claims.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

// Carriageways that overlap for longer than this, as at a very acute fork, stay their roads' own beyond it.
constexpr double longest_arm_m = 20;

struct Claim {
  Span span;
  std::vector<NamedIntersection> intersections;
  double corner_radius_m = 0;
};

class ClaimFinder {
 public:
  ClaimFinder(const Network& network, int road, const Overlaps& overlaps)
      : network_(network), road_(network.road(road)), whole_(network.whole(road)), overlaps_(overlaps) {}

  std::vector<JunctionClaim> find() const {
    const std::vector<Claim> claims = merged(claims_of_intersections());
    std::vector<JunctionClaim> found;
    for (int i = 0; i < count_of(claims); ++i) {
      const Span span = clear_of_separations(with_corners(claims, i), claims[i].intersections.front());
      found.push_back({span.first - whole_.first, span.last - whole_.first, claims[i].intersections});
    }
    return found;
  }

 private:
  const RoadDesign& design_at(const NamedIntersection::Side& side) const {
    return network_.road(network_.number_of(side.road)).design;
  }

  /// The stations round a chainage whose carriageway overlaps that of the road which is met there.
  Span overlap_around(double chainage_m, int other_road) const {
    const auto overlaps = [&](int station) {
      const Frame& frame = network_.frame(station);
      if (std::abs(frame.chainage_m - chainage_m) >= longest_arm_m) return false;
      const Stations contacts = network_.paired(overlaps_.contacts, station);
      return std::any_of(contacts.begin(), contacts.end(), [&](int other) {
        return network_.road_at(other) == other_road &&
               network_.gap_m(station, other) < frame.half_width_m + network_.frame(other).half_width_m;
      });
    };
    const int middle = network_.station_at(Touch{whole_.road, chainage_m});
    Span span{whole_.road, middle, middle};
    while (span.first > whole_.first && overlaps(span.first - 1)) --span.first;
    while (span.last < whole_.last && overlaps(span.last + 1)) ++span.last;
    return span;
  }

  std::vector<Claim> claims_of_intersections() const {
    std::vector<Claim> claims;
    for (const NamedIntersection& intersection : network_.intersections(whole_.road)) {
      if (intersection.kind == Intersection::Kind::butt || !intersection.is_at_grade()) continue;
      const double radius_m = std::min(design_at(intersection.first).type.corner_radius_m,
                                       design_at(intersection.second).type.corner_radius_m);
      const auto claim = [&](const NamedIntersection::Side& own, const NamedIntersection::Side& other) {
        if (own.road != road_.name) return;
        const Span span = overlap_around(own.chainage_m, network_.number_of(other.road));
        claims.push_back({span, {intersection}, radius_m});
        // On a ring, it goes on beyond the seam.
        if (!road_.design.closed || (span.first > whole_.first && span.last < whole_.last)) return;
        const double seam_m = span.first == whole_.first ? road_.plan.length_m() : 0;
        claims.push_back({overlap_around(seam_m, network_.number_of(other.road)), {intersection}, radius_m});
      };
      claim(intersection.first, intersection.second);
      claim(intersection.second, intersection.first);
    }
    std::stable_sort(claims.begin(), claims.end(), [](const Claim& a, const Claim& b) { return a.span < b.span; });
    return claims;
  }

  static std::vector<Claim> merged(const std::vector<Claim>& claims) {
    std::vector<Claim> all;
    for (const Claim& claim : claims) {
      if (all.empty() || claim.span.first > all.back().span.last + 1) {
        all.push_back(claim);
        continue;
      }
      append(all.back().intersections, claim.intersections);
      all.back().span.last = std::max(all.back().span.last, claim.span.last);
      all.back().corner_radius_m = std::max(all.back().corner_radius_m, claim.corner_radius_m);
    }
    return all;
  }

  /// Makes room for the rounded corners, up to half way to the next junction.
  Span with_corners(const std::vector<Claim>& claims, int index) const {
    const Span span = claims[index].span;
    Span room = whole_;
    if (index > 0) room.first = claims[index - 1].span.last + (span.first - claims[index - 1].span.last) / 2 + 1;
    if (index + 1 < count_of(claims)) room.last = span.last + (claims[index + 1].span.first - span.last) / 2;
    const int margin = ceil_int(claims[index].corner_radius_m / 2.5);
    return {span.road, std::max(room.first, span.first - margin), std::min(room.last, span.last + margin)};
  }

  /// A junction stands on the ground, with walls down to it. So it leaves a bridge's deck to the bridge wherever a road
  /// lies below, and a tunnel to the tunnel under a road.
  Span clear_of_separations(Span span, const NamedIntersection& intersection) const {
    const bool is_shared = design_at(intersection.first).structure == design_at(intersection.second).structure;
    if (is_shared || road_.design.is_on_ground()) return span;
    const auto is_separated = [&](int station) {
      return !network_.paired(overlaps_.below, station).empty() || !network_.paired(overlaps_.above, station).empty();
    };
    const int met_at =
        network_.station_at(intersection.first.road == road_.name ? intersection.first : intersection.second);
    Span clear{span.road, std::clamp(met_at, span.first, span.last), std::clamp(met_at, span.first, span.last)};
    while (clear.first > span.first && !is_separated(clear.first - 1)) --clear.first;
    while (clear.last < span.last && !is_separated(clear.last + 1)) ++clear.last;
    return clear;
  }

  const Network& network_;
  const Road& road_;
  Span whole_;
  const Overlaps& overlaps_;
};

}  // namespace

std::vector<JunctionClaim> find_claims(const Network& network, int road, const Overlaps& overlaps) {
  return ClaimFinder(network, road, overlaps).find();
}

}  // namespace bakewell
