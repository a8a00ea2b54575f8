#include "geometry/roads/footprint.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "core/groups.h"
#include "geometry/roads/fillets.h"
#include "geometry/roads/meetings.h"

namespace bakewell {
namespace {

constexpr double bend_fillet_m = 2.5;
constexpr double median_break_m = 20;
constexpr double crease_step_m = 1.0;

using Rings = std::vector<Ring>;
/// The offsets of the two edges of a layer, by hand. They are equal where a road has no part in it.
using Edges = std::array<double, 2>;
using Layer = std::function<Edges(const Strand&, const Rib&)>;

Edges carriageway_edges(const Strand& /*strand*/, const Rib& rib) { return {-rib.half_width_m, rib.half_width_m}; }
Edges outline_edges(const Strand& /*strand*/, const Rib& rib) {
  return {rib.outline_m(left_hand), rib.outline_m(right_hand)};
}

/// Footways that lie behind a kerb. The carriageway hides what is between them.
Edges kerbed_edges(const Strand& strand, const Rib& rib) {
  Edges edges{};
  for (const Hand hand : both_hands) {
    const Roadside& side = strand.section.sides[hand];
    if (side.is_kerbed()) edges[hand] = roadside_offset_m(rib, strand.section, hand, side.footway_to_m);
  }
  return edges;
}

/// A footway that lies behind a verge.
Layer set_back_footway(Hand hand) {
  return [hand](const Strand& strand, const Rib& rib) {
    const Roadside& side = strand.section.sides[hand];
    if (side.footway_from_m == 0) return Edges{};
    const double near_m = roadside_offset_m(rib, strand.section, hand, side.footway_from_m);
    const double far_m = roadside_offset_m(rib, strand.section, hand, side.footway_to_m);
    return Edges{std::min(near_m, far_m), std::max(near_m, far_m)};
  };
}

int count_kerbs(const Strand& strand) {
  return int{strand.section.sides[left_hand].is_kerbed()} + int{strand.section.sides[right_hand].is_kerbed()};
}

bool has_verge(const Strand& strand) {
  return strand.section.sides[left_hand].has_verge() || strand.section.sides[right_hand].has_verge();
}

struct RoadEnd {
  const Strand* strand;
  Rib rib;
  Vec2 outward;
};

bool medians_line_up(const std::vector<RoadEnd>& ends) {
  const auto edges_of = [](const RoadEnd& end) {
    Line edges;
    for (const Band& band : end.strand->section.bands) {
      if (band.kind != StripKind::median) continue;
      for (const double offset_m : {band.left_m, band.right_m})
        edges.push_back(end.rib.across(median_offset_m(end.rib, end.strand->section, offset_m)));
    }
    return edges;
  };
  const Line first = edges_of(ends.front());
  const Line last = edges_of(ends.back());
  return std::is_permutation(first.begin(), first.end(), last.begin(), last.end(),
                             [](Vec2 a, Vec2 b) { return distance(a, b) < 0.5; });
}

Line subdivided(const Line& line) {
  Line result{line.front()};
  for (size_t i = 1; i < line.size(); ++i) {
    const int steps = std::max(1, ceil_int(distance(line[i - 1], line[i]) / crease_step_m));
    for (int step = 1; step <= steps; ++step)
      result.push_back(mix(line[i - 1], line[i], static_cast<double>(step) / steps));
  }
  return result;
}

class Draughtsman {
 public:
  Draughtsman(const PatchPlan& plan, const StrandIndex& strands) : plan_(plan), strands_(strands) {}

  Footprint draw() {
    const std::vector<std::vector<RoadEnd>> joints = joined_ends();
    for (const std::vector<RoadEnd>& ends : joints) {
      if (!medians_line_up(ends)) median_breaks_.push_back(ends.front().rib.at);
    }
    for (const PatchStrand& item : plan_.strands) add_strand(item);
    for (const std::vector<RoadEnd>& ends : joints) add_joint(ends);
    for (const PatchOverhang& overhang : plan_.overhangs) {
      creases_.push_back(overhang.area);
      creases_.back().push_back(overhang.area.front());
    }
    Rings all;
    for (const auto& layer : carriageways_) append(all, layer.second);
    for (const Fillet& fillet : fillet_corners(unite(all), [&](Vec2 corner) { return corner_radius_m(corner); }))
      add_fillet(fillet);
    Footprint footprint{.medians = unite(medians_),
                        .kerbs = footways_.empty() ? Area{} : unite(kerbs_),
                        .footways = unite(footways_),
                        .verges = unite(verges_),
                        .creases = creases_,
                        .verge_corners = verge_corners_};
    for (const auto& [surface, rings] : carriageways_) footprint.carriageways.push_back({surface, unite(rings)});
    return footprint;
  }

 private:
  Rings& carriageway(const Strand& strand) {
    const auto same = [&](const auto& layer) { return layer.first == strand.type.surface; };
    const auto found = std::find_if(carriageways_.begin(), carriageways_.end(), same);
    return found != carriageways_.end() ? found->second
                                        : carriageways_.emplace_back(strand.type.surface, Rings{}).second;
  }

  /// On both hands, or only on those that have a kerb.
  Layer kerb_line(bool only_kerbed = false) const {
    return [this, only_kerbed](const Strand& strand, const Rib& rib) {
      Edges edges{};
      for (const Hand hand : both_hands) {
        if (!only_kerbed || strand.section.sides[hand].is_kerbed())
          edges[hand] = sign_of(hand) * (rib.half_width_m + plan_.kerb_width_m);
      }
      return edges;
    };
  }

  /// From left to right. It takes in every line of the profile, so that layers and ribbons share exact vertices.
  Line cross_line(const Strand& strand, const Rib& rib, Edges edges) const {
    Line line{rib.across(edges[left_hand])};
    for (const double offset_m : profile_at(rib, strand.section, plan_.kerb_width_m).offsets_m) {
      if (offset_m > edges[left_hand] + 1e-6 && offset_m < edges[right_hand] - 1e-6)
        line.push_back(rib.across(offset_m));
    }
    line.push_back(rib.across(edges[right_hand]));
    return line;
  }

  /// Covers ribs `first` to `last` with simple rings: strips while the edges run true, and hulls where one folds.
  void sweep(const Strand& strand, int first, int last, const Layer& layer, Rings& rings) const {
    const Ribs& ribs = strand.ribs;
    const auto edges = [&](int rib) { return layer(strand, ribs[rib]); };
    if (edges(0)[left_hand] == edges(0)[right_hand]) return;
    const auto across = [&](int rib) { return cross_line(strand, ribs[rib], edges(rib)); };
    const auto folds_after = [&](int rib) {
      return folds(ribs[rib], ribs[rib + 1], std::max(-edges(rib)[left_hand], edges(rib)[right_hand]));
    };
    for (int from = first, to = first + 1; from < last; from = to++) {
      if (folds_after(from)) {
        Line points = across(from);
        append(points, across(to));
        rings.push_back(convex_hull(points));
        continue;
      }
      while (to < last && !folds_after(to) && dot(ribs[from].heading, ribs[to + 1].heading) > 0.2) ++to;
      Ring ring = across(from);
      for (int rib = from + 1; rib < to; ++rib) ring.push_back(ribs[rib].across(edges(rib)[right_hand]));
      const Line far = across(to);
      ring.insert(ring.end(), far.rbegin(), far.rend());
      for (int rib = to - 1; rib > from; --rib) ring.push_back(ribs[rib].across(edges(rib)[left_hand]));
      rings.push_back(std::move(ring));
    }
  }

  /// A median opens wherever a junction takes the road, and before a join that does not carry it on.
  void add_median(const PatchStrand& item, const Band& band) {
    const Ribs& ribs = item.strand.ribs;
    const auto edges = [&](const Strand& strand, const Rib& rib) {
      return Edges{median_offset_m(rib, strand.section, band.left_m),
                   median_offset_m(rib, strand.section, band.right_m)};
    };
    const auto is_open_after = [&](int rib) {
      const auto is_near = [&](Vec2 place) { return distance(place, ribs[rib].at) < median_break_m; };
      if (std::any_of(median_breaks_.begin(), median_breaks_.end(), is_near)) return true;
      return std::any_of(item.claims.begin(), item.claims.end(), [&](const PatchClaim& claim) {
        return ribs[rib].chainage_m >= claim.from_m && ribs[rib].chainage_m < claim.to_m;
      });
    };
    for (int from = 0, to = 0; from + 1 < count_of(ribs); from = ++to) {
      while (to + 1 < count_of(ribs) && !is_open_after(to)) ++to;
      sweep(item.strand, from, to, edges, medians_);
    }
  }

  void add_strand(const PatchStrand& item) {
    const Strand& strand = item.strand;
    const int last = count_of(strand.ribs) - 1;
    sweep(strand, 0, last, carriageway_edges, carriageway(strand));
    sweep(strand, 0, last, kerbed_edges, footways_);
    for (const Hand hand : both_hands) sweep(strand, 0, last, set_back_footway(hand), footways_);
    if (has_verge(strand)) sweep(strand, 0, last, outline_edges, verges_);
    sweep(strand, 0, last, kerb_line(true), kerbs_);
    // A lane needs a kerb line only where it cuts a footway, and its ribbons have no vertex for one.
    if (count_kerbs(strand) < 2)
      sweep(strand, int{!strand.starts_road}, last - int{!strand.ends_road}, kerb_line(), kerbs_);
    for (const Band& band : strand.section.bands) {
      if (band.kind == StripKind::median) add_median(item, band);
    }

    Line crown;
    for (const Rib& rib : strand.ribs) crown.push_back(rib.at);
    creases_.push_back(subdivided(crown));
    for (int number = 1; number < last; ++number) {
      const Rib& rib = strand.ribs[number];
      const auto borders = [&](const PatchClaim& claim) {
        return claim.from_m == rib.chainage_m || claim.to_m == rib.chainage_m;
      };
      if (std::any_of(item.claims.begin(), item.claims.end(), borders))
        creases_.push_back(subdivided(cross_line(strand, rib, outline_edges(strand, rib))));
    }
  }

  std::vector<std::vector<RoadEnd>> joined_ends() const {
    std::vector<RoadEnd> ends;
    for (const PatchStrand& item : plan_.strands) {
      const Ribs& ribs = item.strand.ribs;
      if (item.strand.starts_road) ends.push_back({&item.strand, ribs.front(), ribs.front().heading * -1});
      if (item.strand.ends_road) ends.push_back({&item.strand, ribs.back(), ribs.back().heading});
    }
    UnionFind groups(ends.size());
    for (int a = 0; a < count_of(ends); ++a) {
      for (int b = 0; b < a; ++b) {
        if (distance(ends[a].rib.at, ends[b].rib.at) <= joined_ends_m) groups.join(a, b);
      }
    }
    std::vector<std::vector<RoadEnd>> joints(ends.size());
    for (int i = 0; i < count_of(ends); ++i) joints[groups.leader(i)].push_back(ends[i]);
    std::erase_if(joints, [](const auto& joint) { return joint.size() < 2; });
    return joints;
  }

  /// Fills the wedges between ends that meet, and rounds the outside of a corner.
  static void fill(const std::vector<RoadEnd>& ends, const Layer& layer, Rings& rings) {
    if (ends.size() < 2) return;
    Line points;
    double radius_m = infinity;
    bool runs_through = false;
    for (const RoadEnd& end : ends) {
      const Edges edges = layer(*end.strand, end.rib);
      for (const double offset_m : edges) points.push_back(end.rib.across(offset_m));
      points.push_back(end.rib.at - end.outward * 0.05);
      radius_m = std::min({radius_m, -edges[left_hand], edges[right_hand]});
      for (const RoadEnd& other : ends)
        runs_through |= std::abs(turn_rad(end.outward * -1, other.outward)) < butt_turn_rad;
    }
    constexpr int circle_points = 36;
    for (int i = 0; i < circle_points && !runs_through && radius_m > 0; ++i)
      points.push_back(ends.front().rib.at +
                       turned(ends.front().outward, 2 * pi * (i + 0.5) / circle_points) * radius_m);
    rings.push_back(convex_hull(points));
  }

  /// The footways of one end, on the sides of whichever end meets it.
  static Layer carried_on(const RoadEnd& paved) {
    return [&paved](const Strand& /*strand*/, const Rib& rib) {
      const Edges own = kerbed_edges(*paved.strand, paved.rib);
      Edges edges{};
      for (const Hand hand : both_hands) {
        const Hand there = hand_of(sign_of(hand) * dot(rib.heading, paved.rib.heading));
        if (own[hand] != 0)
          edges[there] = sign_of(there) * (rib.half_width_m + std::abs(own[hand]) - paved.rib.half_width_m);
      }
      return edges;
    };
  }

  void add_joint(const std::vector<RoadEnd>& ends) {
    const auto only = [&](const auto& keep) {
      std::vector<RoadEnd> kept;
      std::copy_if(ends.begin(), ends.end(), std::back_inserter(kept),
                   [&](const RoadEnd& end) { return keep(*end.strand); });
      return kept;
    };
    const std::vector<RoadEnd> paved = only([](const Strand& strand) { return count_kerbs(strand) > 0; });
    const std::vector<RoadEnd> like_first =
        only([&](const Strand& strand) { return strand.type.surface == ends.front().strand->type.surface; });
    fill(like_first, carriageway_edges, carriageway(*ends.front().strand));
    if (like_first.size() < ends.size()) fill(ends, carriageway_edges, carriageway(*ends.back().strand));
    fill(ends, kerb_line(), kerbs_);
    fill(paved, kerbed_edges, footways_);
    // Where a street runs on as a lane, its footway takes the wedge between them.
    if (ends.size() == 2 && paved.size() == 1) fill(ends, carried_on(paved.front()), footways_);
    if (!only(has_verge).empty()) fill(ends, outline_edges, verges_);
    if (ends.size() == 2 && std::abs(turn_rad(ends[0].outward * -1, ends[1].outward)) < butt_turn_rad) {
      creases_.push_back(cross_line(*ends[0].strand, ends[0].rib, outline_edges(*ends[0].strand, ends[0].rib)));
    }
  }

  double corner_radius_m(Vec2 corner) const {
    const StrandIndex::Hit hit = strands_.nearest(corner);
    if (!plan_.owners[strands_.owner_of(hit)].junction_at) return bend_fillet_m;
    double radius_m = infinity;
    for (const PatchStrand& item : plan_.strands) {
      if (nearest_foot(item.strand.ribs, corner).distance_m < item.strand.section.width_m)
        radius_m = std::min(radius_m, item.strand.type.corner_radius_m);
    }
    return std::min(radius_m, plan_.strands[hit.strand].strand.type.corner_radius_m);
  }

  /// On the side of a point, and as wide as it is there.
  static Roadside roadside_at(const Strand& strand, double chainage_m, Vec2 point) {
    const Rib rib = rib_at(strand.ribs, chainage_m);
    const Hand hand = rib.hand_towards(point);
    const Roadside& side = strand.section.sides[hand];
    const auto flared_m = [&](double out_m) { return out_m == 0 ? 0 : rib.sides_m[hand] * (out_m / side.width_m); };
    return {flared_m(side.width_m), flared_m(side.footway_from_m), flared_m(side.footway_to_m)};
  }

  void add_fillet(const Fillet& fillet) {
    const StrandIndex::Hit start = strands_.nearest(fillet.arc.front());
    const StrandIndex::Hit end = strands_.nearest(fillet.arc.back());
    const Strand& first = plan_.strands[start.strand].strand;
    const Strand& second = plan_.strands[end.strand].strand;
    Roadside from = roadside_at(first, start.chainage_m, fillet.arc.front());
    Roadside to = roadside_at(second, end.chainage_m, fillet.arc.back());
    // A footway goes round the corner into a lane at its full width, and ends square there.
    if (from.has_footway() != to.has_footway()) from = to = from.has_footway() ? from : to;
    carriageway(start.strand > end.strand ? first : second).push_back(fillet.ring);
    if (from.has_footway())
      footways_.push_back(fillet.band(from.footway_to_m, to.footway_to_m, from.footway_from_m, to.footway_from_m));
    if (from.has_verge() || to.has_verge()) verges_.push_back(fillet.band(from.width_m, to.width_m));
    if (!from.is_kerbed() || !to.is_kerbed()) verge_corners_.push_back(fillet.arc);
    kerbs_.push_back(fillet.band(plan_.kerb_width_m, plan_.kerb_width_m));
  }

  const PatchPlan& plan_;
  const StrandIndex& strands_;
  std::vector<std::pair<std::string, Rings>> carriageways_;
  std::vector<Vec2> median_breaks_;
  Rings medians_;
  Rings kerbs_;
  Rings footways_;
  Rings verges_;
  std::vector<Line> creases_;
  std::vector<Line> verge_corners_;
};

}  // namespace

Footprint draw_footprint(const PatchPlan& plan, const StrandIndex& strands) {
  return Draughtsman(plan, strands).draw();
}

}  // namespace bakewell
