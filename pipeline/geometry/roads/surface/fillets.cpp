#include "geometry/roads/surface/fillets.h"

#include <optional>

#include "core/box_index.h"

namespace bakewell {
namespace {

constexpr double corner_rad = radians(12);
constexpr double stop_rad = radians(40);
constexpr double longest_tangent_m = 13;
constexpr double arc_step_rad = radians(9);

/// The outline from a corner, forwards or backwards, until it turns sharply away or is long enough.
Line chain_from(const Ring& ring, int corner, int direction) {
  const int count = count_of(ring);
  const auto at = [&](int step) { return ring[((corner + direction * step) % count + count) % count]; };
  Line chain{at(0)};
  double left_m = longest_tangent_m;
  for (int step = 1; step < count; ++step) {
    const double length_m = distance(at(step - 1), at(step));
    const bool stops =
        direction * turn_rad(at(step) - at(step - 1), at(step + 1) - at(step)) > stop_rad && length_m > 0.02;
    // Short of a convex corner, so that a road's end stays as it is.
    const double usable_m = std::min(left_m, stops ? length_m - 0.3 : length_m);
    if (usable_m > 0)
      chain.push_back(usable_m < length_m ? mix(at(step - 1), at(step), usable_m / length_m) : at(step));
    if (usable_m < length_m) break;
    left_m -= length_m;
  }
  return chain;
}

Line offset_outwards(const Line& chain, int direction, double radius_m) {
  Line offset;
  for (size_t i = 1; i < chain.size(); ++i) {
    // Rounding leaves the shortest edges pointing anywhere.
    if (distance(chain[i - 1], chain[i]) < 0.05) continue;
    const Vec2 outward = right_of(unit(chain[i] - chain[i - 1])) * (-direction * radius_m);
    offset.insert(offset.end(), {chain[i - 1] + outward, chain[i] + outward});
  }
  return offset;
}

/// The chain from its corner to where it comes nearest to `centre`.
Line up_to_tangent(Line chain, Vec2 centre) {
  size_t nearest = 1;
  for (size_t i = 2; i < chain.size(); ++i) {
    if (distance_to_segment(chain[i - 1], chain[i], centre) <
        distance_to_segment(chain[nearest - 1], chain[nearest], centre))
      nearest = i;
  }
  chain.resize(nearest + 1);
  const Vec2 tangent =
      mix(chain[nearest - 1], chain[nearest], nearest_share(chain[nearest - 1], chain[nearest], centre));
  // A vertex that is close enough serves, and leaves no sliver.
  if (distance(tangent, chain[nearest - 1]) < 0.1) {
    chain.pop_back();
  } else if (distance(tangent, chain[nearest]) > 0.1) {
    chain.back() = round_mm(tangent);
  }
  return chain;
}

/// Nobody turns round the nose of a fork, and a long one would join two roads where their heights have parted.
double most_nose_radius_m(const Line& behind, const Line& ahead) {
  constexpr double widest_fork_rad = radians(32);
  constexpr double nose_tangent_m = 3.5;
  constexpr double least_nose_radius_m = 0.2;
  if (behind.size() < 2 || ahead.size() < 2) return infinity;
  const double opening_rad = std::abs(turn_rad(behind.back() - behind.front(), ahead.back() - ahead.front()));
  if (opening_rad > widest_fork_rad) return infinity;
  return std::max(least_nose_radius_m, round_mm(nose_tangent_m * std::tan(opening_rad / 2)));
}

class Rounder {
 public:
  explicit Rounder(const Area& outline) {
    for (const Ring& ring : outline) {
      for (size_t i = 0; i < ring.size(); ++i) {
        edges_.emplace_back(ring[i], ring[(i + 1) % ring.size()]);
        index_.add(box_of(edges_.back().first, edges_.back().second));
      }
    }
  }

  std::optional<Fillet> round(const Line& behind, const Line& ahead, double radius_m) const {
    const auto centre = find_centre(behind, ahead, radius_m);
    if (!centre) return std::nullopt;
    const Line first = up_to_tangent(behind, *centre);
    const Line second = up_to_tangent(ahead, *centre);
    const Vec2 start = first.back() - *centre;
    double sweep_rad = turn_rad(start, second.back() - *centre);
    if (sweep_rad > 0) sweep_rad -= 2 * pi;
    if (first.size() < 2 || second.size() < 2 || sweep_rad < -1.5 * pi) return std::nullopt;
    Fillet fillet{*centre, radius_m, {first.back()}};
    const int steps = std::max(2, ceil_int(-sweep_rad / arc_step_rad));
    for (int step = 1; step < steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      fillet.arc.push_back(round_mm(*centre + turned(unit(start), sweep_rad * share) *
                                                  mix(length(start), distance(second.back(), *centre), share)));
    }
    fillet.arc.push_back(second.back());
    fillet.ring = fillet.arc;
    fillet.ring.insert(fillet.ring.end(), second.rbegin() + 1, second.rend());
    fillet.ring.insert(fillet.ring.end(), first.begin() + 1, first.end() - 1);
    return fillet;
  }

 private:
  bool is_clear(Vec2 centre, double radius_m) const {
    const std::vector<int> near = index_.overlapping(Box::around(centre, radius_m));
    return std::all_of(near.begin(), near.end(), [&](int edge) {
      return distance_to_segment(edges_[edge].first, edges_[edge].second, centre) > radius_m * 0.99 - 0.005;
    });
  }

  std::optional<Vec2> find_centre(const Line& behind, const Line& ahead, double radius_m) const {
    const Line first = offset_outwards(behind, -1, radius_m);
    const Line second = offset_outwards(ahead, 1, radius_m);
    for (size_t i = 1; i < first.size(); ++i) {
      for (size_t j = 1; j < second.size(); ++j) {
        const SegmentCrossing crossing = cross_segments(first[i - 1], first[i], second[j - 1], second[j]);
        const Vec2 centre = mix(first[i - 1], first[i], crossing.first_share);
        if (crossing.found && is_clear(centre, radius_m)) return centre;
      }
    }
    return std::nullopt;
  }

  std::vector<std::pair<Vec2, Vec2>> edges_;
  BoxIndex index_{8};
};

}  // namespace

Ring Fillet::band(double start_width_m, double end_width_m, double start_gap_m, double end_gap_m) const {
  Ring result;
  Line inner;
  for (size_t i = 0; i < arc.size(); ++i) {
    const double share = ease(static_cast<double>(i) / static_cast<double>(arc.size() - 1));
    const auto behind = [&](double back_m) {
      return mix(arc[i], centre, std::min(1.0, back_m / distance(arc[i], centre)));
    };
    const double gap_m = mix(start_gap_m, end_gap_m, share);
    // It starts a little under the carriageway, so that rounding can open no crack.
    result.push_back(behind(gap_m > 0 ? gap_m : -0.1));
    inner.push_back(behind(mix(start_width_m, end_width_m, share)));
  }
  result.insert(result.end(), inner.rbegin(), inner.rend());
  return result;
}

std::vector<Fillet> fillet_corners(const Area& outline, const std::function<double(Vec2)>& most_radius_m) {
  const Rounder rounder(outline);
  std::vector<Fillet> fillets;
  for (const Ring& ring : outline) {
    const int count = count_of(ring);
    for (int corner = 0; corner < count; ++corner) {
      if (turn_rad(ring[corner] - ring[(corner + count - 1) % count], ring[(corner + 1) % count] - ring[corner]) >
          -corner_rad)
        continue;
      const auto rounds_it = [&](const Fillet& fillet) {
        return std::find(fillet.ring.begin(), fillet.ring.end(), ring[corner]) != fillet.ring.end();
      };
      if (std::any_of(fillets.begin(), fillets.end(), rounds_it)) continue;
      const Line behind = chain_from(ring, corner, -1);
      const Line ahead = chain_from(ring, corner, 1);
      const double most_m = std::min(most_radius_m(ring[corner]), most_nose_radius_m(behind, ahead));
      for (const double radius_m : {most_m, 6.0, 4.0, 2.5, 1.5, 0.8, 0.4}) {
        const auto fillet = radius_m <= most_m ? rounder.round(behind, ahead, radius_m) : std::nullopt;
        if (!fillet) continue;
        fillets.push_back(*fillet);
        break;
      }
    }
  }
  return fillets;
}

}  // namespace bakewell
